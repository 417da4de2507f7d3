"""What more than one of a table's messages says."""

from collections.abc import Iterable

from bot.chat import heading
from bot.commands.uno.session import Session
from bot.storage.erasure import ABANDONED_GAME_DAYS
from solvers.uno.cards import COLOUR_NAMES, NO_COLOUR
from solvers.uno.decks import CLASSIC
from solvers.uno.sentences import house_rule_names
from solvers.uno.setup import Rules
from solvers.uno.state import Round
from solvers.uno.table import Table
from solvers.wording import Markup, Raw, Text, joined, listed

PUT_AWAY = Markup("**Paused.** Any of its players can resume it for {days} days.", days=ABANDONED_GAME_DAYS)
_EVERYONE_AWAY = Markup("**Paused:** everyone is away.")
_CLASSIC_RULES = Text("Classic rules")


def title(table: Table, *details: Text) -> Text:
    deck = table.rules.deck
    return heading(joined(["UNO", None if deck is CLASSIC else deck.title, *details], " · "))


def progress(table: Table) -> list[Text]:
    """Of a match."""
    return [Text("round {number}", number=table.round_number), length_of_game(table.target)] if table.target else []


def length_of_game(target: int | None) -> Text:
    if not target:
        return Text("one round")
    return Text.plural("first to {count} point", "first to {count} points", count=target)


def rules_line(rules: Rules) -> Text | None:
    if names := house_rule_names(rules):
        return Text("House rules: {rules}", rules=listed(names))
    return _CLASSIC_RULES if rules.deck is CLASSIC else None


def card_counts(session: Session, round: Round, seats: Iterable[int]) -> Text:
    names = session.seat_names()
    return joined((joined([names[seat], Raw(f"({len(round.hands[seat])})")], "\u00a0") for seat in seats), ", ")


def top_card(round: Round) -> Text:
    top = round.deck.faces[round.top]
    if not top.is_wild or round.colour == NO_COLOUR:
        return top.name
    return Text("{card} ({colour})", card=top.name, colour=COLOUR_NAMES[round.colour])


def turn_line(session: Session, round: Round) -> Text:
    table = session.table
    name = session.shown_name(table.chairs[round.turn].player)
    if table.is_paused:
        return PUT_AWAY if table.is_put_away else _EVERYONE_AWAY
    if table.person_to_move is None:
        return Markup("**{name}** is about to move…", name=name)
    return against_the_clock(session, _task(name, round))


def _task(name: str, round: Round) -> Text:
    if round.phase == "colour":
        return Markup("**{name}** to name the colour.", name=name)
    if round.penalty:
        return Markup.plural(
            "**{name}** faces {count} card.", "**{name}** faces {count} cards.", count=round.penalty, name=name
        )
    return Markup("**{name}** to play on **{card}**.", name=name, card=top_card(round))


def against_the_clock(session: Session, task: Text) -> Text:
    deadline = session.table.turn_deadline
    return task if deadline is None else joined([task, session.services.timestamp(deadline)])
