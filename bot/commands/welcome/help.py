"""/help: turning the pages of its chapters."""

from functools import cache, partial
from itertools import islice

from bot.chat import Button, Menu, MenuOption, Response, Row, code, code_block, heading, lines
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import control_id, unknown_control
from bot.commands.lessons.courses import course_link
from bot.commands.puzzles.buttons import PLAY
from bot.commands.puzzles.rules import example_of, goal_of, rules_page
from bot.commands.welcome import topics, uno_help
from bot.commands.welcome.pages import Chapter, Page, games_picture
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, Option
from solvers.wording import Markup, Text, joined


async def help_command(context: Context) -> Response:
    return _show(context, context.option("game", str) or topics.OVERVIEW.name)


async def turn_page(context: Context) -> Response:
    clicked = context.clicked
    return _show(context, clicked.word(0), clicked.number(1) if clicked.arguments[1:] else 0)


async def choose_chapter(context: Context) -> Response:
    if len(context.values) != 1:
        raise unknown_control()
    return _show(context, context.values[0])


def _show(context: Context, name: str, number: int = 0) -> Response:
    chapter = _chapters().get(name)
    if not chapter or number >= len(chapter.pages):
        raise unknown_control()
    page, count = chapter.pages[number], len(chapter.pages)
    title = heading(joined([chapter.title, f"{number + 1}/{count}" if count > 1 else None], " · "))
    has_pictures = context.services.preferences.of(context.member.id).pictures
    picture = page.picture(context.services) if has_pictures else None
    is_example = name in KINDS and number == 0  # without its picture, the rules page spells it out
    text = rules_page(context, name).text if is_example and not has_pictures else lines(title, page.text)
    message = context.tell(text, *_rows(chapter, number), picture=picture)
    return Response(message, in_place=context.on_private)


def _rows(chapter: Chapter, number: int) -> tuple[Row, ...]:
    """Back and Next keep their places on every page."""
    last = len(chapter.pages) - 1
    earlier, later = (control_id("help", 0, chapter.name, page) for page in (max(number - 1, 0), min(number + 1, last)))
    turns = (
        Button(earlier, Text.meaning("button", "Back"), disabled=number == 0),
        Button(later, Text.meaning("page", "Next"), disabled=number == last),
    )
    others = tuple(MenuOption(c.name, c.title, c.tagline, c.emoji) for c in _chapters().values() if c is not chapter)
    return (
        (Button(chapter.play, PLAY, "primary"), *course_link(chapter.name), *(turns if last else ())),
        Menu(control_id("help.chapter"), Text("Games and topics"), others),
    )


@cache
def _chapters() -> dict[str, Chapter]:
    chapters = (topics.OVERVIEW, *uno_help.CHAPTERS, *map(_puzzle_chapter, KINDS), *topics.CHAPTERS)
    return {chapter.name: chapter for chapter in chapters}


def _puzzle_chapter(kind: str) -> Chapter:
    puzzle = puzzle_of(kind)
    pages = (
        Page(lines(goal_of(kind), puzzle.example_note), partial(example_of, kind=kind)),
        Page(puzzle.rules, games_picture(kind)),
        Page(_how_it_is_written(kind), games_picture(kind)),
    )
    return Chapter(kind, puzzle.title, puzzle.emoji, control_id("board.new", 0, kind), pages, puzzle.tagline or None)


def _how_it_is_written(kind: str) -> Text:
    """The sample moves are for the sample puzzle, since no move fits every board."""
    puzzle = puzzle_of(kind)
    first_steps = islice(puzzle.walkthrough(puzzle.read(puzzle.text_example), Budget()), 2)
    return Markup(
        "A puzzle of your own is written like this:\n{example}\n"
        "Paste it into {solve} to have it solved, or into {play} to play it. Moves can be typed too: {answer}",
        example=code_block(puzzle.text_example),
        solve=code(f"/solve kind:{kind}"),
        play=code(f"/puzzle import kind:{kind}"),
        answer=code(f"/answer move:{', '.join(step.move for step in first_steps if step.move)}"),
    )


_GAME = Option("game", Text("Which game"), choices=(*(chapter.name for chapter in uno_help.CHAPTERS), *KINDS))
COMMANDS = {"help": Spec(help_command, Text("See a game's rules, or what else I can do"), (_GAME,))}
CONTROLS: dict[str, Handler] = {"help": turn_page, "help.chapter": choose_chapter}
