"""The pictures in words: alt text, and plain text for a channel that allows no files."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from bot.chat import MAX_ALT_TEXT, Picture
from bot.render.boards import stand_in_name
from bot.render.canvas import Canvas
from bot.render.uno.views import HandView, SeatView, TableView
from solvers.uno.cards import COLOUR_NAMES, NO_COLOUR
from solvers.wording import Template, Text, joined, shortened

CARD_COUNT = Template("{count} card", "{count} cards")
TO_DRAW = Template("+{count} to draw", "+{count} to draw")
PLACE = Template("Place {number}", context="rank at the finish")
NO_COLOUR_YET = Text("No colour yet")
WAITING = Template("Waiting to be drawn: {count} card", "Waiting to be drawn: {count} cards")
_CLOCKWISE, _ANTICLOCKWISE = Text("Play runs clockwise, down this list"), Text("Play runs anticlockwise, up this list")
_LONGEST_NAME = 32


def described(canvas: Canvas, lines: Iterable[str]) -> Picture:
    words = [canvas.word(line).removesuffix(".") for line in lines]
    alt = " ".join(line if line.endswith("!") else line + "." for line in words)
    return Picture(canvas.png(), shortened(alt, MAX_ALT_TEXT), "\n".join(words))


def table_lines(view: TableView) -> Iterator[Text]:
    names = [tidied(seat.name) or stand_in_name(number) for number, seat in enumerate(view.seats)]
    yield top_line(view)
    if view.winner is not None:
        team = view.seats[view.winner].team
        for number, seat in enumerate(view.seats):
            if number == view.winner or (team is not None and seat.team == team):
                yield Text("Winner: {name}", name=names[number])
    else:
        if view.turn is not None:
            yield Text("Turn: {name}", name=names[view.turn])
        if view.penalty:
            yield WAITING.fill(count=view.penalty)
        yield _CLOCKWISE if view.clockwise else _ANTICLOCKWISE
    yield from map(seat_line, view.seats, names)


def top_line(view: TableView | HandView) -> Text:
    if view.top not in view.deck.wilds:
        return Text("Top card: {card}", card=view.deck.name_of(view.top))
    if view.colour == NO_COLOUR:
        return Text("Top card: {card}, colour not yet named", card=view.deck.name_of(view.top))
    return Text("Top card: {card}, colour {colour}", card=view.deck.name_of(view.top), colour=COLOUR_NAMES[view.colour])


def tidied(name: str) -> str:
    visible = name if name.isprintable() else "".join(c for c in name if c.isprintable() or c.isspace())
    return shortened(" ".join(visible.split()), _LONGEST_NAME)


def seat_line(seat: SeatView, name: str) -> Text:
    who = Text("{name} (computer)", name=name) if seat.computer else name
    return joined([who, _facts(replace(seat, name="", faces=(), backs=()))], ": ")


@lru_cache(maxsize=256)
def _facts(seat: SeatView) -> Text:
    facts = [PLACE.fill(number=seat.place) if seat.place else CARD_COUNT.fill(count=seat.cards)]
    if seat.is_put_out:
        facts = [Text("out of the round")]
    if seat.called_uno and seat.cards:
        facts.append(Text.meaning("this player has", "called UNO"))
    if seat.team is not None:
        facts.append(Text("Team {number}", number=seat.team + 1))
    if seat.score is not None:
        facts.append(Text.plural("{count} point", "{count} points", count=seat.score))
    return joined(facts, ", ")
