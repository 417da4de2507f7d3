"""Why a channel refuses the bot's messages, and what to do about it."""

from enum import StrEnum, auto

from solvers.wording import Text


class Obstacle(StrEnum):
    """Stored with the post that it stopped."""

    GONE = auto()
    NO_BOT = auto()
    NOT_A_MEMBER = auto()
    CANNOT_VIEW = auto()
    NOT_IN_THREAD = auto()
    CANNOT_SEND = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    UNKNOWN = auto()

    @property
    def text(self) -> Text:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Obstacle.GONE: Text("The channel no longer exists."),
    Obstacle.NO_BOT: Text("This server has my commands, but I have not been added to it as a bot."),
    Obstacle.NOT_A_MEMBER: Text("I am not a member here, so I can post only after someone taps or uses a command."),
    Obstacle.CANNOT_VIEW: Text("I need the View Channel permission in the channel."),
    Obstacle.NOT_IN_THREAD: Text("I am not a member of the private thread. Mention me in it to add me."),
    Obstacle.CANNOT_SEND: Text(
        "I need the Send Messages permission in the channel (for a thread, Send Messages in Threads)."
    ),
    Obstacle.ARCHIVED: Text("The thread is archived."),
    Obstacle.LOCKED: Text("The thread is locked."),
    Obstacle.UNKNOWN: Text("Discord refused the message. Whoever hosts this bot can find the reason in its log."),
}
