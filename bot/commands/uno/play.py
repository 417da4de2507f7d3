"""Looking at a hand, and playing from it."""

from dataclasses import replace
from functools import partial

from bot.chat import Response, bold
from bot.commands.core.context import Context, Handler
from bot.commands.core.controls import Refusal, number_in, unknown_control
from bot.commands.uno.changes import commit, commit_and_answer
from bot.commands.uno.finding import at_table
from bot.commands.uno.hand import panel
from bot.commands.uno.phrases import turn_line
from bot.commands.uno.session import Session
from solvers.uno.advice import advise
from solvers.uno.cards import Card
from solvers.uno.legal import playable_cards, swaps_hands
from solvers.uno.sentences import reveal_sentence
from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, DRAW, PASS, IllegalMove, Move, PrivateReveal, Round
from solvers.uno.view import view_of
from solvers.wording import Text, joined

_SIMPLE_MOVES = {"draw": DRAW, "pass": PASS, "challenge": CHALLENGE}


async def _own_panel(
    context: Context, session: Session, note: Text | None = None, choosing_for: Card | None = None
) -> Response:
    """An open chooser is stored, so that it stays open when someone else's doing refreshes the panel."""
    chair = session.table.chairs[session.own_seat()]
    if session.table.round and chair.choosing_for != choosing_for:
        chair.choosing_for = choosing_for
        await session.save()
    return Response(panel(session, chair.player, note), in_place=context.on_private)


async def _refuse(context: Context, session: Session, why: Text) -> Response:
    return await _own_panel(context, session, joined(["⚠️", why])) if context.on_private else context.reply(why)


async def show_hand(context: Context, session: Session) -> Response:
    """Asking for one's hand is also the way back to a seat that a computer has been minding."""
    table = session.table
    if not (table.chairs[session.own_seat()].is_away and table.round) or table.is_put_away:
        return await _own_panel(context, session)
    session.do("come_back")
    updates = await commit(session)
    return replace(await _own_panel(context, session), updates=tuple(updates))


async def hint(context: Context, session: Session) -> Response:
    seat, round = session.own_seat(), session.table.round
    if not round:
        return await _refuse(context, session, Text("No round is in play, so there is no move to advise on."))
    if round.rules.no_hints:
        return await _refuse(context, session, Text("Hints are off at this table."))
    try:
        advice = advise(view_of(round, seat), session.seat_names())
    except IllegalMove as error:
        return await _refuse(context, session, error.text)
    return await _own_panel(context, session, joined(["💡", bold(advice.action), advice.reason]))


async def move(context: Context, session: Session) -> Response:
    seat, table = session.own_seat(), session.table
    if not table.round or context.clicked.number(0) != table.step:
        return await _refuse(context, session, Text("The game had moved on before that click, so nothing changed."))
    if table.is_paused:
        return await _own_panel(context, session)
    chosen = _move_of(context, session)
    if _needs_a_choice(table.round, seat, chosen):
        return await _own_panel(context, session, choosing_for=chosen.card)
    return await _play(chosen, context, session)


def _move_of(context: Context, session: Session) -> Move:
    control = context.clicked
    kind, faces = control.word(1), session.table.rules.deck.faces
    if kind == "pick" and len(context.values) == 1:
        return Move("play", number_in(context.values[0]))
    if kind in _SIMPLE_MOVES:
        return _SIMPLE_MOVES[kind]
    if kind == "colour":
        return Move("colour", colour=control.number(2))
    if kind != "play" or (card := control.number(2)) not in range(len(faces)):
        raise unknown_control()
    if len(control.arguments) == 3:
        return Move("play", card)
    if faces[card].names_colour:
        return Move("play", card, colour=control.number(3))
    # The other player is named by number, because seats shift when someone leaves.
    seats = {str(chair.player): seat for seat, chair in enumerate(session.table.chairs)}
    return Move("play", card, target=seats.get(control.word(3)))


def _needs_a_choice(round: Round, seat: int, chosen: Move) -> bool:
    if chosen.card is None or chosen != Move("play", chosen.card) or chosen.card not in playable_cards(round, seat):
        return False
    return round.deck.faces[chosen.card].names_colour or swaps_hands(chosen.card, round.hands[seat], round.rules)


async def _play(chosen: Move, context: Context, session: Session) -> Response:
    if not session.table.round:
        raise Refusal(Text("No round is in play."))
    session.own_seat()  # refuses an onlooker
    if session.table.is_paused:
        raise Refusal(turn_line(session, session.table.round))
    try:
        events = session.do("play", chosen)
    except IllegalMove as error:
        return await _refuse(context, session, error.text)
    response = await commit_and_answer(context, session)
    reveals = [event for event in events if isinstance(event, PrivateReveal) and event.to == session.player]
    evidence = [
        context.tell(reveal_sentence(reveal, session.table.rules.deck, session.shown_name)) for reveal in reveals
    ]
    return replace(response, updates=(*response.updates, *evidence))


CONTROLS: dict[str, Handler] = {
    "uno.hand": at_table(show_hand, finished_too=True),
    "uno.hint": at_table(hint, finished_too=True),
    "uno.move": at_table(move, finished_too=True),
    "uno.call": at_table(partial(_play, CALL_UNO), finished_too=True),
    "uno.catch": at_table(partial(_play, CATCH), finished_too=True),
}
