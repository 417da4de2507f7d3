"""/help: the commands, each game's rules, and how the pad, races, the daily and settings work.

Commands are values and not part of a sentence, so that every example can be copied as it stands in any language.
"""

from functools import cache
from itertools import islice

from bot.chat import Button, Response, code, code_block, in_rows, lines
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import control_id, unknown_control
from bot.commands.races.race import FEWEST_RACERS, MOST_RACERS
from solvers.catalogue import GAMES, KINDS, puzzle_of
from solvers.puzzle import Budget, Option
from solvers.wording import Markup, Text, listed, verbatim

_OVERVIEW = Markup(
    "### Tekateki\n"
    "**UNO:** `/uno new` opens a table for people and computers.\n\n"
    "**Puzzles:** {kinds} posts a board for everyone, and **Play** opens your pad of keys. Add `private:True` for a "
    "board of your own.\n"
    "- `/hint` says where to look; ask again for why, then the answer.\n"
    "- `/puzzle show` finds your boards again.\n"
    "- `/puzzle race` gives everyone the same puzzle, and a podium.\n"
    "- `/solve` and `/puzzle import` take a puzzle of your own. For one in a message, hold the message and choose "
    "Apps, then `Help me with this`.\n\n"
    "**Every day:** `/daily` is the same puzzle for the whole server, against the clock. `/stats` and "
    "`/leaderboard` keep the records.\n\n"
    "**For a class:** `/theme save` keeps a word list for this server, and `/puzzle print` makes a PDF of sheets "
    "with answer keys.\n\n"
    "**And:** `/settings` for admins, `/language` and `/pings` for you; `/forgetme` erases your data.\n"
    "-# Pick a game or a topic to learn more.",
    kinds=listed((code(f"/puzzle {kind}") for kind in KINDS), "or"),
)
_PAD = Markup(
    "### The pad\n"
    "A pad is your own copy of a board, with keys under the picture. A private board is one from the start; on a "
    "shared board, press **Play**. Tap as fast as you like: every tap counts, in order, and the picture catches up.\n"
    "- **Hint** points to the next step, and can go on to say why and to play it. That counts as one hint.\n"
    "- **Undo** takes back your latest move.\n"
    "- **More** has **Answer** for typing moves, **Check** for mistakes, and **Give up**.\n\n"
    "`/answer`, `/hint` and `/solve` act on the board that you last touched. If a pad has scrolled away or you have "
    "several, `/puzzle show` brings back the one that you choose."
)
_RACES = Markup(
    "### Races\n"
    "{command} opens a lobby for {fewest} to {most} members. When the host presses **Start** the clock runs, and "
    "**Play** gives each racer the same puzzle in private. Latecomers may press it too.\n"
    "- Finishers rank by fewest hints, then time. A check that shows a mistake counts as a hint.\n"
    "- Giving up retires you. The solution comes with the results.\n"
    "- The race ends when everyone is done or the time is up, with a podium and a **Rematch**.",
    command=code(f"/puzzle race kind:{KINDS[0]} minutes:10"),
    fewest=FEWEST_RACERS,
    most=MOST_RACERS,
)
_DAILY = Markup(
    "### The daily puzzle\n"
    "Each day the server gets one puzzle of each kind. `/daily` opens the featured one, and {command} another. Your "
    "clock starts when you first open it, and the same command brings it back.\n"
    "- {ranking} ranks by fewest hints, then time.\n"
    "- Giving up or seeing the solution keeps you off the ranking.\n"
    "- Solve one every day to build a streak, which `/stats` shows.",
    command=code(f"/daily kind:{KINDS[0]}"),
    ranking=code("/leaderboard game:daily"),
)
_SETTINGS = Markup(
    "### Settings\n"
    "With Manage Server, `/settings` shows them all, and its options change them:\n"
    "- {zone} sets when the day begins.\n"
    "- `daily_channel` and `daily_time` post the daily puzzle.\n"
    "- `add_channel` keeps games to some channels.\n"
    "- {uno} shapes new UNO tables.\n"
    "- {language} sets the language that I speak.\n\n"
    "For yourself, {own_language} chooses a language, and {pings} stops turn pings.",
    zone=code("/settings time_zone:Asia/Jakarta"),
    uno=code("/settings house_rules:stacking turn_seconds:60"),
    language=code("/settings bot_language:english"),
    own_language=code("/language choice:auto"),
    pings=code("/pings enabled:False"),
)
_UNO = Markup(
    "### UNO\n"
    "Be the first to get rid of your cards. On your turn play a card that matches the top card's **colour, number or "
    "symbol**, or a wild, or draw one. After drawing, play the drawn card or press **Pass**.\n"
    "*Example:* on a Red 7 you can play any red card, a Blue 7 or a Wild.\n"
    "- **Skip** skips the next player. **Reverse** turns play round; with two players it skips.\n"
    "- **Draw Two** makes the next player draw 2 and miss a turn.\n"
    "- **Wild** lets you name the colour. **Wild Draw Four** also makes the next player draw 4 and miss a turn, but is "
    "honest only if you hold no card of the current colour. They may **challenge**: if you bluffed you draw the 4, and "
    "if not they draw 6.\n"
    "- Press **UNO!** just before or after you play your next-to-last card. If you forget, anyone can **Catch** you "
    "after 3 seconds, until the next player acts, and you draw 2. Computers wait longer.\n"
    "- The winner scores everyone else's cards: face value, 20 for an action card, 50 for a wild.\n\n"
    "**To play:** {command}, then press **Start**. **My hand** shows your cards at any time, and `/uno hint` suggests "
    "a move. `target:500` makes it a match, `thread:True` gives the table a thread of its own, and the lobby's menu "
    "has the house rules.\n"
    "-# You are pinged if you have not moved after 5 seconds. Miss a turn's deadline and you draw and pass. After "
    "three in a row a computer minds your hand until you come back.",
    command=code("/uno new computers:2"),
)
_TOPICS = {
    "pad": (Text("The pad"), _PAD),
    "races": (Text("Races"), _RACES),
    "daily": (Text.meaning("the daily puzzle", "Daily"), _DAILY),
    "settings": (Text("Settings"), _SETTINGS),
}


async def help_command(context: Context) -> Response:
    page = context.control.word(0) if context.control else context.option("game", str)
    games = {name: verbatim("UNO") if name == "uno" else puzzle_of(name).title for name in GAMES}
    topics = {name: label for name, (label, _) in _TOPICS.items()}
    rows = (*in_rows(_buttons(games, page)), *in_rows(_buttons(topics, page)))
    return Response(context.tell(_text_of(page), *rows), in_place=context.on_private)


def _buttons(labels: dict[str, Text], shown: str | None) -> list[Button]:
    return [Button(control_id("help", 0, name), label, disabled=name == shown) for name, label in labels.items()]


def _text_of(page: str | None) -> Text:
    if page is None:
        return _OVERVIEW
    if page in _TOPICS:
        return _TOPICS[page][1]
    if page not in GAMES:
        raise unknown_control()
    return _UNO if page == "uno" else _puzzle_rules(page)


@cache
def _puzzle_rules(kind: str) -> Text:
    """The sample moves are for the sample puzzle, since no move fits every board."""
    puzzle = puzzle_of(kind)
    one_line = " / ".join(puzzle.text_example.splitlines()).replace("  /", " /")
    first_steps = islice(puzzle.walkthrough(puzzle.read(puzzle.text_example), Budget()), 2)
    rules = Markup(
        "### {title}\n{rules}\n\n"
        "**To play:** {command}, then press **Play** and tap the keys. `/hint` teaches the next step.\n\n"
        "**Your own puzzle** is written like this:",
        title=puzzle.title,
        rules=puzzle.rules,
        command=code(f"/puzzle {kind} {puzzle.starter}".strip()),
    )
    examples = Markup(
        "- Have it solved: {solve}\n- Or play it: {play}\n- Moves can be typed too, one or several: {answer}",
        solve=code(f"/solve kind:{kind} text:{one_line}"),
        play=code(f"/puzzle import kind:{kind} private:True text:{one_line}"),
        answer=code(f"/answer move:{', '.join(step.move for step in first_steps if step.move)}"),
    )
    return lines(rules, code_block(puzzle.text_example), examples)


_GAME = Option("game", Text("Which game"), choices=GAMES)
COMMANDS = {"help": Spec(help_command, Text("Learn a game, or see all the commands"), (_GAME,))}
CONTROLS: dict[str, Handler] = {"help": help_command}
