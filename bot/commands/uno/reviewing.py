"""Review: in private, the turns of the last round where Hard would have played otherwise."""

from msgspec.structs import replace

from bot.chat import Button, Response, bold, lines, small
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal, control_id, unknown_control
from bot.commands.uno import buttons, pictures
from bot.commands.uno.hand import illustrated
from bot.commands.uno.session import Session
from solvers.uno.review import lessons, verdict
from solvers.wording import Text


async def review(context: Context, session: Session) -> Response:
    """A page at a time. Opened from a hand it takes the hand's place, and otherwise it is a message of its own."""
    table, player, clicked = session.table, session.player, context.clicked
    if clicked.number(0) != table.rounds_over:
        raise Refusal(Text("Only the last round that was finished can be reviewed."))
    if player is None or player not in table.reviews:
        raise Refusal(Text("You took no turn in that round, so there is nothing to review."))
    notes = table.reviews[player]
    found, page = lessons(notes, session.shown_name), clicked.number(1) if clicked.arguments[1:] else 0
    if page >= max(1, len(found)):
        raise unknown_control()
    text, picture, keys = verdict(notes), None, []
    if found:
        lesson = found[page]
        view = pictures.past_hand_view(session, lesson.round, lesson.seat, lesson.players)
        view = replace(view, played=lesson.played.card, better=lesson.better.card)
        text = lines(small(text), bold(Text("Turn {number}", number=lesson.turn)), lesson.words)
        text, picture = illustrated(session, player, text, view)
    for index, lesson in enumerate(found if len(found) > 1 else ()):
        control = control_id("uno.review", session.game.id, table.rounds_over, index)
        keys.append(Button(control, Text("Turn {number}", number=lesson.turn), disabled=index == page))
    back = buttons.hand_button(session, Text("Back to the game")) if session.is_seated else buttons.ALL_GAMES
    return Response(context.tell(text, (*keys, back), picture=picture), in_place=context.on_private)
