"""What this feature adds to the bot."""

from bot.commands.core.context import Spec
from bot.commands.core.feature import Feature
from bot.commands.uno import changes, closing, lobby, opening, options, pausing, play
from bot.commands.uno.finding import at_table
from bot.commands.uno.rematch import rematch
from bot.commands.uno.reviewing import review
from solvers.puzzle import Option
from solvers.wording import Text

_WHOM_TO_REMOVE = Option("member", Text("Whom to remove; a computer if left out"), "member")
_NEW_HOST = Option("member", Text("The new host"), "member", required=True)

FEATURE = Feature(
    groups={"uno": Text("Play UNO")},
    commands={
        "uno new": Spec(
            opening.new_table, Text("Open an UNO table in this channel"), options.TABLE_OPTIONS, options.suggest
        ),
        "uno hand": Spec(at_table(play.show_hand, own_first=True), Text("See your cards and play")),
        "uno table": Spec(at_table(lobby.show_table), Text("Bring the table to the foot of the channel")),
        "uno hint": Spec(at_table(play.hint, own_first=True), Text("Get advice on your move, with the reason")),
        "uno leave": Spec(at_table(lobby.leave), Text("Leave the table")),
        "uno kick": Spec(at_table(lobby.kick), Text("Remove a player (host or moderator)"), (_WHOM_TO_REMOVE,)),
        "uno host": Spec(at_table(lobby.pass_host), Text("Pass the table to a new host"), (_NEW_HOST,)),
        "uno pause": Spec(at_table(pausing.pause), Text("Put the game away for later, and free the channel")),
        "uno resume": Spec(pausing.resume_any, Text("Bring back a game that was paused")),
        "uno end": Spec(at_table(closing.end), Text("End the game (host or moderator)")),
        "uno remove": Spec(
            closing.ask_to_take_down, Text("Take this channel's latest table off the screen (moderators)")
        ),
    },
    controls={
        "uno.quick": opening.against_computers,
        "uno.friends": opening.with_friends,
        "uno.accept": at_table(opening.sit_down),
        "uno.join": at_table(lobby.join),
        "uno.switch": at_table(lobby.switch_side),
        "uno.leave": at_table(lobby.leave),
        "uno.add": at_table(lobby.add_computer),
        "uno.remove": at_table(lobby.remove_computer),
        "uno.rules": at_table(lobby.choose_rules),
        "uno.set": at_table(lobby.choose_setting),
        "uno.deal": at_table(lobby.deal),
        "uno.resume": at_table(pausing.resume),
        "uno.ask": at_table(closing.ask_first),
        "uno.cancel": closing.cancel,
        "uno.end": at_table(closing.end),
        "uno.takedown": at_table(closing.take_down, finished_too=True),
        "uno.rematch": at_table(rematch, finished_too=True),
        "uno.review": at_table(review, finished_too=True),
        **play.CONTROLS,
    },
    timers=changes.TIMERS,
    standing={"table": changes.standing, "paused": changes.standing},
)
