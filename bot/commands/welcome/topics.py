"""The help on all that is not one game's rules.

An example of a command is a value and not part of its sentence, so that it can be copied as it stands in any language.
"""

from bot.chat import code
from bot.commands.core.controls import control_id
from bot.commands.races.race import FEWEST_RACERS, MOST_RACERS
from bot.commands.welcome.pages import Chapter, Page, games_picture, illustration
from bot.render.welcome import keys_strip, podium_strip, sliders_strip, week_strip
from solvers.catalogue import KINDS
from solvers.wording import Markup, Text, verbatim

_MENU = control_id("play.menu")
_KEYS = illustration(keys_strip, Text("A kakuro with one cell chosen, beside the keys 1 to 9."))
_PODIUM = illustration(podium_strip, Text("A podium, with the times of three racers."))
_WEEK = illustration(week_strip, Text("A week of puzzles, with the first five ticked."))
_SLIDERS = illustration(sliders_strip, Text("Three sliders."))

_OVERVIEW = Markup(
    "`/play` starts any game with one tap: UNO against computers or with friends, a puzzle, or a race.\n"
    "- `/daily` is the same puzzle for everyone, against the clock.\n"
    "- `/learn` teaches each puzzle, from its rules to its hardest trick.\n"
    "- `/stats` and `/leaderboard` keep the records.\n"
    "Each game's rules are in the menu below."
)
_PAD = Markup(
    "A pad is a board with keys under its picture, which only you see. Tap as fast as you like: every tap counts, in "
    "order.\n"
    "- **Hint** says where to look, and can go on to say why and to play it. That counts as one hint.\n"
    "- **Undo** takes back what you did last.\n"
    "- **More** has the rules, **Check** for mistakes, and **Give up**."
)
_BOARDS = Markup(
    "{command} posts a board for the whole channel, and **Play** opens your pad for it. Its options choose the size "
    "and the grade.\n"
    "`/answer`, `/hint` and `/solve` act on the board that you last touched. If a pad has scrolled away, "
    "`/puzzle show` brings it back.",
    command=code(f"/puzzle {KINDS[0]}"),
)
_RACES = Markup(
    "From {fewest} to {most} members get the same puzzle in private. The clock runs once the host presses **Start**, "
    "and latecomers may still join.\n"
    "- Finishers rank by fewest hints, then time. A check that shows a mistake counts as a hint.\n"
    "- It ends with a podium, when everyone is done or the time is up.\n"
    "{command} sets a race's length.",
    command=code(f"/puzzle race kind:{KINDS[0]} minutes:10"),
    fewest=FEWEST_RACERS,
    most=MOST_RACERS,
)
_DAILY = Markup(
    "Each day everyone here gets the same puzzle of each kind, from an easy Monday to a hard Sunday.\n"
    "- {ranking} ranks by fewest hints, then time. Giving up or seeing the solution keeps you off it.\n"
    "- Solve one a day for a streak, which outlives one missed day a week.\n"
    "- {command} opens one that you missed, unranked.",
    command=code("/daily day:yesterday"),
    ranking=code("/leaderboard game:daily"),
)
_OWN_PUZZLES = Markup(
    "`/solve` solves a puzzle from a picture, a file or text, and `/puzzle import` lets you play it. For one in a "
    "message, hold the message and choose Apps, then **{helper}**.\n"
    "For a class, `/theme save` keeps a word list, and `/puzzle print` makes a PDF of sheets with answer keys.",
    helper=Text("Help me with this"),
)
_OWN_SETTINGS = Markup(
    "For yourself:\n"
    "- `/language` chooses the language of your private messages.\n"
    "- {pictures} makes your boards and hands text, for a screen reader.\n"
    "- {pings} stops pings.\n"
    "- `/forgetme` erases your data.",
    pictures=code("/pictures enabled:False"),
    pings=code("/pings enabled:False"),
)
_SERVER_SETTINGS = Markup(
    "For whoever runs the server:\n"
    "- {panel} posts the menu of games, to pin.\n"
    "- `/settings` chooses the game channels, the language, the daily post, UNO's house rules, and whose own words "
    "may be shown.\n"
    "- {zone} sets when the day begins.\n"
    "- `/usage` shows how much is played.",
    panel=code("/play post:True"),
    zone=code("/settings time_zone:Jakarta"),
)

OVERVIEW = Chapter("start", verbatim("Tekateki"), "👋", _MENU, (Page(_OVERVIEW, games_picture()),))
CHAPTERS = (
    Chapter("pad", Text("The pad"), "👆", _MENU, (Page(_PAD, _KEYS), Page(_BOARDS, _KEYS))),
    Chapter("daily", Text.meaning("the daily puzzle", "Daily"), "📅", control_id("daily.menu"), (Page(_DAILY, _WEEK),)),
    Chapter("races", Text("Races"), "🏁", control_id("race.new"), (Page(_RACES, _PODIUM),)),
    Chapter("own", Text("Your own puzzles"), "📷", _MENU, (Page(_OWN_PUZZLES, games_picture()),)),
    Chapter(
        "settings", Text("Settings"), "⚙️", _MENU, (Page(_OWN_SETTINGS, _SLIDERS), Page(_SERVER_SETTINGS, _SLIDERS))
    ),
)
