"""The controls under a hand, which keep to Discord's five rows and a phone's screen however large it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.chat import Button, Menu, MenuOption, Row, Style, in_rows
from bot.commands.core.controls import control_id
from bot.commands.uno import buttons
from bot.commands.uno.session import Session
from bot.render.uno import COLOUR_EMOJI
from solvers.pad import ROW_LENGTH
from solvers.uno.cards import COLOUR_LABELS, Card, Face
from solvers.uno.legal import objection, playable_cards
from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, PASS, Round
from solvers.wording import Markup, Text, joined, shortened

REFRESH = Text("Refresh hand")
_HINT, _DRAW = Text("Hint"), Text.meaning("take a card", "Draw")
_PHONE_WIDTH, _PADDING, _EMOJI_WIDTH = 42, 4, 3  # in characters of an English label
_MOST_CARD_ROWS = 4


def hand_rows(session: Session, round: Round, seat: int) -> tuple[Row, ...]:
    table = session.table
    if table.is_put_away:
        return ((buttons.resume_button(session),),)
    if table.chairs[seat].is_away:
        return ((buttons.hand_button(session, Text("Take my seat back")),),)
    actions = tuple(_actions(session, round, seat))[:ROW_LENGTH]
    if round.turn == seat and round.phase == "colour":
        return tuple(_colour_buttons(session, round, "colour")), *in_rows(actions)
    return *_card_rows(session, round, seat), *in_rows(actions)


def _move_id(session: Session, *move: object) -> str:
    return control_id("uno.move", session.game.id, session.table.step, *move)


def _move_button(
    session: Session, label: Text, *move: object, style: Style = "secondary", emoji: str | None = None
) -> Button:
    return Button(_move_id(session, *move), label, style, emoji)


def _emoji(face: Face) -> str:
    return "🌈" if face.is_wild else COLOUR_EMOJI[face.colour]


def _card_rows(session: Session, round: Round, seat: int) -> Sequence[Row]:
    """Many cards lose their emoji. With more still, the last row is a menu that has them all."""
    faces = {card: round.deck.faces[card] for card in playable_cards(round, seat)}
    cards = []
    for card, face in faces.items():
        label = face.name if round.turn == seat else Text("{card}: jump in", card=face.name)
        cards.append(_move_button(session, label, "play", card, emoji=_emoji(face)))
    if len(rows := _packed(cards)) < _MOST_CARD_ROWS:
        return rows
    if len(rows := _packed([replace(button, emoji=None) for button in cards])) <= _MOST_CARD_ROWS:
        return rows
    options = tuple(MenuOption(str(card), face.name, emoji=_emoji(face)) for card, face in faces.items())
    menu = Menu(_move_id(session, "pick"), Text("All {count} cards that fit", count=len(faces)), options)
    return [*rows[: _MOST_CARD_ROWS - 1], menu]


def _packed(cards: Sequence[Button]) -> list[tuple[Button, ...]]:
    """In rows that a phone shows on one line each."""
    rows: list[tuple[Button, ...]] = []
    for card in cards:
        if rows and sum(map(_width, (*rows[-1], card))) <= _PHONE_WIDTH:
            rows[-1] += (card,)
        else:
            rows.append((card,))
    return rows


def _width(button: Button) -> int:
    return len(button.label) + _PADDING + _EMOJI_WIDTH * bool(button.emoji)


def _colour_buttons(session: Session, round: Round, *move: object) -> list[Button]:
    return [_move_button(session, COLOUR_LABELS[c], *move, c, emoji=COLOUR_EMOJI[c]) for c in round.colours]


def _actions(session: Session, round: Round, seat: int) -> Iterator[Button]:
    """The least needed last, since a row has room for five."""
    if round.turn == seat and round.phase != "colour":
        label = Text("Draw {count}", count=round.penalty) if round.penalty else _DRAW
        # Once used it keeps its place, so that a second tap does not land on Pass.
        yield replace(_move_button(session, label, "draw", style="primary"), disabled=round.phase in ("drawn", "more"))
    if not objection(round, seat, PASS):
        yield _move_button(session, Text.meaning("end the turn", "Pass"), "pass", style="primary")
    if not objection(round, seat, CHALLENGE):
        yield _move_button(session, Text.meaning("accuse of bluffing", "Challenge"), "challenge", style="danger")
    if not objection(round, seat, CALL_UNO):
        yield buttons.call_button(session)
    if seat in session.table.would_catch and not objection(round, seat, CATCH):
        yield buttons.catch_button(session)
    if round.turn != seat:
        yield buttons.hand_button(session, REFRESH, "secondary")
    elif not round.rules.no_hints:
        yield Button(control_id("uno.hint", session.game.id), _HINT)
    if session.table.is_private:
        yield buttons.end_button(session)


def choice(session: Session, round: Round, seat: int, card: Card) -> tuple[Text, tuple[Row, ...]]:
    """For a wild that still needs its colour, or a 7 that still needs someone to swap with."""
    if round.deck.faces[card].names_colour:
        question = Markup("**{card}.** Choose the colour.", card=round.deck.name_of(card))
        offers = _colour_buttons(session, round, "play", card)
    else:
        question, offers = Markup("**{card}.** Choose whom to swap hands with.", card=round.deck.name_of(card)), []
        for other in round.still_in:
            player, held = session.table.chairs[other].player, len(round.hands[other])
            label = joined([Text("Swap with {name}", name=shortened(session.name_of(player), 32)), f"({held})"])
            if other != seat:
                offers.append(_move_button(session, label, "play", card, player))
    return question, (*in_rows(offers), (buttons.hand_button(session, Text("Back to hand"), "secondary"),))
