"""For a server that makes every answer private, where nobody else could see a game to join it."""

from bot.chat import Button, Message, Place, Response
from bot.commands.core.context import Context
from solvers.wording import Text

ONLY_PRIVATE = Text(
    "This server shows my answers only to you, so nobody else could see a game or join it. "
    "You can play alone here, or with friends in a group chat."
)


def offer_to_play_alone(place: Place, member: int, control: str) -> Message:
    return Message(place, ONLY_PRIVATE, rows=((Button(control, Text("Play alone"), "primary"),),), viewer=member)


def alone_instead(context: Context, control: str) -> Response:
    """Answer with this, before anything is saved, when `place.forces_private` and the game would be public."""
    return Response(offer_to_play_alone(context.place, context.member.id, control))
