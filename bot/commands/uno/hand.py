"""A player's private panel, which is enough to play from."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.chat import Button, Key, Later, Message, Painter, Row, Style, in_rows, lines, small
from bot.commands.core.controls import control_id
from bot.commands.uno import public
from bot.commands.uno.log import recent_moves
from bot.commands.uno.session import Session
from bot.render.uno import COLOUR_EMOJI, HandView, draw_hand
from solvers.uno.cards import COLOUR_LABELS, COLOUR_NAMES, Card
from solvers.uno.legal import objection, playable_cards, ways_out
from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, PASS, Round
from solvers.uno.table import Table
from solvers.wording import Markup, Text, clipped, joined, verbatim

_REFRESH, _HINT, _DRAW = Text("Refresh hand"), Text("Hint"), Text.meaning("take a card", "Draw")


def panel(session: Session, player: int, note: Text | None = None) -> Message:
    table, game = session.table, session.game
    seat, picture = table.seat_of(player), None
    if seat is not None and table.round:
        picture = _painter(table.round, seat)
        card = table.chairs[seat].choosing_for
        if card is not None and card in playable_cards(table.round, seat):
            text, rows = _choice(session, table.round, seat, card)
        else:
            text, rows = _text(session, table.round, seat), _rows(session, table.round, seat)
    else:
        text, rows = _without_a_hand(session, seat)
    member = game.players[player].member
    text = lines(text, note) if note else text
    return Message(game.place, text, picture, rows, member, _key(session, player), game.revision)


def panel_for_later(session: Session, player: int) -> Later:
    return Later(_key(session, player), session.game.revision, partial(panel, session, player))


def _key(session: Session, player: int) -> Key:
    return Key(session.game.id, f"panel {session.game.players[player].member}")


def can_wait(before: Table, after: Table, player: int) -> bool:
    """Whether a panel that showed the table `before` still has the right cards and offers the right moves."""
    return _essentials(before, player) == _essentials(after, player) is not None


def _essentials(table: Table, player: int) -> object:
    seat, round = table.seat_of(player), table.round
    if seat is None or not round:
        return None
    # Only a move's button holds the step, and out of turn the only such move is jumping in.
    step = (table.step, len(table.chairs)) if round.turn == seat or playable_cards(round, seat) else None
    calls = [objection(round, seat, move) is None for move in (CALL_UNO, CATCH)]
    return round.hands[seat], table.chairs[seat].is_away, table.is_paused, round.turn == seat, step, calls


def _without_a_hand(session: Session, seat: int | None) -> tuple[Text, tuple[Row, ...]]:
    table = session.table
    if seat is None:
        return Text("You are no longer at this table."), ()
    if table.outcome and table.outcome != "finished":
        return Markup("This game has ended. Open a new table with `/uno new`."), ()
    if not table.finish:
        return Text("The cards have not been dealt yet."), ((public.hand_button(session, _REFRESH),),)
    again = Button(control_id("uno.rematch", session.game.id), Text("Play again"), "primary")
    button = again if table.outcome else public.deal_button(session, public.NEXT_ROUND)
    return public.finish_text(session, table.finish), ((button,),)


def _painter(round: Round, seat: int) -> Painter:
    mine = round.turn == seat
    view = HandView(
        cards=tuple(round.hands[seat]),
        playable=frozenset(playable_cards(round, seat)),
        top=round.top,
        colour=round.colour,
        your_turn=mine,
        drawn=round.drawn if mine else None,
        penalty=round.penalty if mine else 0,
        deck=round.deck,
    )
    return public.on_the_spot(partial(draw_hand, view))


def _text(session: Session, round: Round, seat: int) -> Text:
    table, seats = session.table, len(round.hands)
    others = ((seat + step * round.direction) % seats for step in range(1, seats))
    counts = public.card_counts(session, round, (other for other in others if round.hands[other]))
    if table.chairs[seat].is_away and not table.is_paused:
        prompt: Text = Markup("**A computer is playing your hand** until you come back.")
    elif place := table.place_of(table.chairs[seat].player):
        done = Markup("**You are out, in place {number}.**", number=place)
        prompt = lines(done, public.turn_line(session, round))
    elif round.turn == seat and not table.is_paused:
        prompt = public.against_the_clock(session, _task(round, seat))
    else:
        prompt = public.turn_line(session, round)
    warning = Markup("**One card left: call UNO before you are caught!**") if round.catchable == seat else None
    footer = small(Markup("After you, with cards held: {players}", players=counts))
    return lines(recent_moves(session), prompt, warning, footer)


def _task(round: Round, seat: int) -> Text:
    playable, top = playable_cards(round, seat), public.top_card(round)
    if round.phase == "colour":
        return Markup("**Your turn.** The first card is a Wild: name the colour.")
    if round.drawn is not None:
        if not playable:
            return Markup("**You drew {card}.** It cannot be played, so pass.", card=round.deck.name_of(round.drawn))
        if objection(round, seat, PASS):
            return Markup("**You drew {card}.** Play it.", card=round.deck.name_of(round.drawn))
        return Markup("**You drew {card}.** Play it, or pass.", card=round.deck.name_of(round.drawn))
    if round.phase == "penalty":
        ways, terms = ways_out(round.penalty, bool(playable), round.evidence is not None), None
        if round.evidence:
            colour = COLOUR_NAMES[round.evidence.colour]
            terms = Text("If they held a {colour} card they draw 4 instead; if not, you draw 6.", colour=colour)
        return joined([Markup("**You face {card}.**", card=top), ways, terms])
    return joined(
        [Markup("**Your turn** on **{card}**.", card=top), None if playable else Text("Nothing fits, so draw.")]
    )


def _move_button(
    session: Session, label: Text, *move: object, style: Style = "secondary", emoji: str | None = None
) -> Button:
    return Button(control_id("uno.move", session.game.id, session.table.step, *move), label, style, emoji)


def _colour_buttons(session: Session, round: Round, *move: object) -> list[Button]:
    return [_move_button(session, COLOUR_LABELS[c], *move, c, emoji=COLOUR_EMOJI[c]) for c in round.colours]


def _rows(session: Session, round: Round, seat: int) -> tuple[Row, ...]:
    """At most 18 different cards can be playable, however large the hand, so four rows always hold them."""
    if session.table.chairs[seat].is_away:
        return ((public.hand_button(session, Text("Take my seat back")),),)
    mine, cards = round.turn == seat, []
    for card in dict.fromkeys(playable_cards(round, seat)):
        label = round.deck.name_of(card) if mine else Text("Jump in: {card}", card=round.deck.name_of(card))
        emoji = "🌈" if card in round.deck.wilds else COLOUR_EMOJI[round.deck.colour_of[card]]
        cards.append(_move_button(session, label, "play", card, emoji=emoji))
    if mine and round.phase == "colour":
        cards = _colour_buttons(session, round, "colour")
    if mine:
        last = Button(control_id("uno.hint", session.game.id), _HINT)
    else:
        last = public.hand_button(session, _REFRESH, "secondary")
    return (*in_rows(cards), (*_action_buttons(session, round, seat), last))


def _action_buttons(session: Session, round: Round, seat: int) -> Iterator[Button]:
    if round.turn == seat and round.phase != "colour":
        label = Text("Draw {count}", count=round.penalty) if round.penalty else _DRAW
        # Once used it keeps its place, so that a second tap does not land on Pass.
        yield replace(_move_button(session, label, "draw", style="primary"), disabled=round.phase == "drawn")
    if not objection(round, seat, PASS):
        yield _move_button(session, Text.meaning("end the turn", "Pass"), "pass", style="primary")
    if not objection(round, seat, CHALLENGE):
        yield _move_button(session, Text.meaning("accuse of bluffing", "Challenge"), "challenge", style="danger")
    if not objection(round, seat, CALL_UNO):
        yield public.call_button(session)
    if not objection(round, seat, CATCH):
        yield public.catch_button(session)


def _choice(session: Session, round: Round, seat: int, card: Card) -> tuple[Text, tuple[Row, ...]]:
    """For a wild that still needs its colour, or a 7 that still needs someone to swap with."""
    if round.deck.faces[card].names_colour:
        question = Markup("**{card}.** Choose the colour.", card=round.deck.name_of(card))
        buttons = _colour_buttons(session, round, "play", card)
    else:
        question, buttons = Markup("**{card}.** Choose whom to swap hands with.", card=round.deck.name_of(card)), []
        for other in round.still_in:
            player, held = session.table.chairs[other].player, len(round.hands[other])
            label = joined([clipped(verbatim(session.name_of(player)), 40), f"({held})"])
            if other != seat:
                buttons.append(_move_button(session, label, "play", card, player))
    return question, (*in_rows(buttons), (public.hand_button(session, Text("Back to hand"), "secondary"),))
