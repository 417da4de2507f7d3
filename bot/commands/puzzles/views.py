"""How a board looks in chat: one public message if it is shared, and a private pad for each member who plays."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from bot.chat import Key, Later, Message, Painter, Response, Update, bold, bullet, code, lines, small
from bot.commands.core.context import Context, Services, duration
from bot.commands.puzzles.buttons import afterwards, is_typed, pad_rows, public_rows
from bot.commands.puzzles.open_pads import KEYS, OpenPads, Screen
from bot.commands.puzzles.sitting import Sitting
from bot.render.boards import Scene, draw_board
from solvers.pad import Pad, View
from solvers.puzzle import Puzzle
from solvers.wording import NOTHING, Markup, Template, Text, joined, listed

_SOLVED = (
    Template("🎉 **Solved** in {time} with no hints."),
    Template("🎉 **Solved** in {time} with {count} hint.", "🎉 **Solved** in {time} with {count} hints."),
)
_NEWS = (
    Template("🎉 **{title}** is solved, in {time} with no hints."),
    Template(
        "🎉 **{title}** is solved, in {time} with {count} hint.",
        "🎉 **{title}** is solved, in {time} with {count} hints.",
    ),
)


def board_painter(services: Services, kind: str, board: object, scene: Scene) -> Painter:
    paint = services.workers.paint_board
    return Painter(lambda language: paint(partial(draw_board, kind, board, replace(scene, language=language))))


def _painter(sitting: Sitting, screen: Screen = KEYS, view: View | None = None) -> Painter:
    state = sitting.state
    if state.outcome == "given up":
        scene = Scene((), state.marks)
    else:
        scene = Scene(tuple(sitting.name_of(number) for number in range(len(state.solvers))), screen.marks, view=view)
    return board_painter(sitting.services, sitting.game.kind, state.board, scene)


def public_board(sitting: Sitting) -> Message:
    game = sitting.game
    picture = None if sitting.state.outcome == "replaced" else _painter(sitting)
    text = lines(bold(title(sitting)), _ending(sitting) if sitting.state.outcome else _standing(sitting))
    return Message(game.place, text, picture, public_rows(sitting), key=Key(game.id), revision=game.revision)


def solved_news(sitting: Sitting) -> Message:
    """An edit notifies nobody, so the channel is told afresh."""
    news = with_time_and_hints(_NEWS, sitting, title=title(sitting))
    return Message(sitting.game.place, lines(news, _contributors(sitting)))


def panel(context: Context, sitting: Sitting, screen: Screen | Text = KEYS) -> Message:
    """The member's pad, where they are typing, so that on a phone they need not scroll back to the board."""
    screen = screen if isinstance(screen, Screen) else Screen(remark=screen)
    if sitting.is_shared:
        context.services.memory(OpenPads).note(sitting.game.id, context.member.id, screen, context.services.clock.now())
    return replace(pad_of(sitting, context.member.id, screen), place=context.place)


def on_pad(context: Context, sitting: Sitting, screen: Screen | Text = KEYS, *updates: Update) -> Response:
    """Answers with the member's pad, in the place of the private message that they clicked."""
    return Response(panel(context, sitting, screen), updates, in_place=context.on_private)


def pad_of(sitting: Sitting, member: int, screen: Screen = KEYS) -> Message:
    game, number = sitting.game, sitting.game.number_of(member)
    seat = sitting.seat(number)
    if game.is_open:
        pad = sitting.puzzle.pad(sitting.state.board, seat.view)
        text, picture = _pad_text(sitting, number, pad, screen), _painter(sitting, screen, seat.view)
        rows = pad_rows(sitting, pad, screen)
    else:
        text, picture = lines(board_name(sitting), screen.remark, _ending(sitting)), _painter(sitting)
        text, rows = lines(text, sitting.ending.text), sitting.ending.rows or afterwards(sitting)
    return Message(game.place, text, picture, rows, member, _pad_key(sitting, member), game.revision + seat.changes)


def _pad_key(sitting: Sitting, member: int) -> Key:
    return Key(sitting.game.id, f"panel {member}")


def refreshed(sitting: Sitting, but: int | None = None) -> list[Later]:
    """A shared board's open pads as they should now stand, still showing whatever their members were reading."""
    services, pads = sitting.services, []
    for number, player in sitting.game.players.items():
        screen = services.memory(OpenPads).screen(sitting.game.id, player.member, services.clock.now())
        if screen and player.member != but:
            screen = screen if sitting.game.is_open and screen.page != "keys" else KEYS
            revision = sitting.game.revision + sitting.seat(number).changes
            pads.append(
                Later(_pad_key(sitting, player.member), revision, partial(pad_of, sitting, player.member, screen))
            )
    return pads


def present_state(context: Context, sitting: Sitting, why: Text) -> Response:
    """The answer to a click that came too late to do anything."""
    updates = (public_board(sitting),) if context.on_public and sitting.is_shared else ()
    return on_pad(context, sitting, why, *updates)


def after_change(context: Context, sitting: Sitting, *announcements: Update, remark: Text = NOTHING) -> Response:
    if context.on_public and sitting.is_shared:
        return Response(public_board(sitting), (*announcements, *refreshed(sitting)), in_place=True)
    if sitting.is_shared:
        announcements = (public_board(sitting), *announcements, *refreshed(sitting, but=context.member.id))
    return on_pad(context, sitting, remark, *announcements, *sitting.news)


def title(sitting: Sitting) -> Text:
    return title_of(sitting.puzzle, sitting.state.board, sitting.state.difficulty)


def title_of(puzzle: Puzzle[Any], board: object, difficulty: str) -> Text:
    """For a kind whose boards have no size, the heading already gives the grade."""
    shows_grade = puzzle.size(board) or difficulty == "imported"
    return joined([puzzle.heading(board), puzzle.grade(difficulty) if shows_grade else None], " · ")


def whose(sitting: Sitting) -> Text:
    """What tells a board from a member's others."""
    game = sitting.game
    if game.day:
        return Text("Daily puzzle, {day}", day=date.fromisoformat(game.day))
    if game.role == "private":
        return Text("Private board {number}", number=f"#{game.id}")
    return Text("Shared board") if sitting.is_shared else Text.meaning("noun", "Race")


def board_name(sitting: Sitting) -> Text:
    return joined([bold(title(sitting)), whose(sitting)], " · ")


def _pad_text(sitting: Sitting, reader: int | None, pad: Pad, screen: Screen) -> Text:
    state, cursor = sitting.state, bold(pad.cursor) if pad.cursor else None
    if screen.page == "reading":
        return lines(small(title(sitting), whose(sitting), cursor), screen.remark)
    if is_typed(sitting, pad):
        return lines(board_name(sitting), screen.remark, _standing(sitting, reader))
    is_timed = sitting.game.role in ("daily", "racer")
    return lines(
        bold(title(sitting)),
        small(whose(sitting), sitting.puzzle.progress(state.board), _clock(sitting) if is_timed else None),
        screen.remark or _latest(sitting, reader),
        *_notices(sitting),
        joined([cursor, *pad.lines[:1]], " · "),
        *pad.lines[1:],
    )


def _latest(sitting: Sitting, reader: int | None) -> Text:
    if not sitting.state.latest:
        return sitting.note
    number, event = sitting.state.latest
    if isinstance(event, str):
        return joined([sitting.name_of(number), f"{event}."])
    return sitting.puzzle.tell(event, None if number == reader else sitting.name_of(number))


def _standing(sitting: Sitting, reader: int | None = None) -> Text:
    state, puzzle = sitting.state, sitting.puzzle
    rules = Markup("rules: {command}", command=code(f"/help game:{puzzle.kind}"))
    return lines(
        _latest(sitting, reader),
        None if state.latest else _first_steps(sitting),
        *_notices(sitting),
        small(puzzle.progress(state.board), _clock(sitting), rules),
    )


def _first_steps(sitting: Sitting) -> Text:
    move = code(sitting.puzzle.example_move(sitting.state.board))
    if sitting.is_shared:
        return Markup("Press **Play** for a pad of your own. For `/answer`, a move looks like {move}.", move=move)
    return Markup("Press **Answer** or use `/answer`. A move looks like {move}.", move=move)


def _notices(sitting: Sitting) -> list[Text]:
    notices = [bold(action.reason) for action in sitting.puzzle.actions(sitting.state.board)]
    if quitters := [sitting.name_of(number) for number, solver in enumerate(sitting.state.solvers) if solver.gives_up]:
        notices.append(Text("Voting to give up: {names}.", names=listed(quitters, most=5)))
    return notices


def _clock(sitting: Sitting) -> Text:
    if sitting.state.ends:
        return Markup("ends {when}", when=sitting.services.timestamp(sitting.state.ends))
    return Markup("started {when}", when=sitting.services.timestamp(sitting.state.started))


def _ending(sitting: Sitting) -> Text:
    if sitting.state.outcome == "replaced":
        return Text("Nobody had moved, so a new board took this one's place.")
    if sitting.state.outcome == "given up":
        if sitting.game.role == "racer":
            return Text("You have retired. The solution comes with the race's results.")
        if sitting.state.marks.pairs or sitting.puzzle.is_solved(sitting.state.board):
            return Text("Given up. Here is the solution.")
        return Text("Given up. I could not find the solution either.")
    if sitting.state.outcome == "out of time":
        return Text("The race is over.")
    solved = with_time_and_hints(_SOLVED, sitting)
    return lines(solved, _contributors(sitting) if sitting.is_shared else None)


def hint_count(hints: int) -> Text:
    return Text.plural("{count} hint", "{count} hints", count=hints) if hints else Text("no hints")


def with_time_and_hints(sentences: tuple[Template, Template], sitting: Sitting, **values: object) -> Text:
    """The first sentence is for a board solved without hints, and the second counts them."""
    hints = sitting.hints_used
    return Markup.of(sentences[bool(hints)], {"time": duration(sitting.state.seconds), "count": hints, **values})


def _contributors(sitting: Sitting) -> Text:
    def line(number: int, score: int) -> Text:
        name, made = sitting.name_of(number), sitting.puzzle.tally(score)
        if sitting.state.solvers[number].score_at_peek is None:
            return joined([name, made], ": ")
        return Text("{name}: {made} before seeing the solution", name=name, made=made)

    people = [line(number, score) for number, score in sitting.scores().items()]
    if len(people) > 12:
        people[11:] = [Text.plural("and {count} more", "and {count} more", count=len(people) - 11)]
    return lines(*map(bullet, people))
