"""How a board looks in chat: one public message if it is shared, and a private pad for each member who plays."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import accumulate
from typing import Any

from bot.chat import Key, Later, Message, Painter, Response, Row, Update, bold, bullet, code, lines, plain, small
from bot.commands.core.context import Context, Services, duration
from bot.commands.puzzles.buttons import afterwards, is_typed, pad_rows, public_rows, ways_to_look
from bot.commands.puzzles.open_pads import KEYS, Screen, open_pads
from bot.commands.puzzles.sitting import Sitting
from bot.render.boards import Scene, draw_board
from solvers.catalogue import puzzle_of
from solvers.pad import Pad, View
from solvers.puzzle import Marks, Puzzle, PuzzleError, Remark
from solvers.wording import NOTHING, Markup, Template, Text, joined, listed

_Contents = tuple[Text, Painter | None, tuple[Row, ...]]

_NO_MARKS = Marks()
_AT_A_GLANCE = Scene(labels_all=False)
_ROOM_FOR_CLUES = 1200  # characters
UNSHOWN = {
    "replaced": Text("Nobody had moved, so a new board took this one's place."),
    "closed": Text("This board was closed, to make room for a new one."),
    "removed": Text("A moderator removed this board."),
}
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
    paint, scene = services.workers.paint_board, replace(scene, in_chat=True)
    return Painter(lambda language: paint(partial(draw_board, kind, board, replace(scene, language=language))))


def has_pictures(services: Services, member: int) -> bool:
    return services.preferences.of(member).pictures


def board_in_words(kind: str, board: object, marks: Marks = _NO_MARKS, view: View | None = None) -> Text:
    """In place of its picture. Put it last, since a large board's is cut to fit the message."""
    return lines(*puzzle_of(kind).in_words(board, view, marks))


def picture_of(sitting: Sitting, scene: Scene = _AT_A_GLANCE) -> Painter:
    """Adds to the scene what follows from the sitting."""
    state = sitting.state
    scene = replace(scene, part=scene.part or (sitting.puzzle.part(state.board) if scene.view is None else None))
    if state.outcome == "given up":
        scene = replace(scene, marks=state.marks)
    else:
        names = tuple(sitting.name_of(number) for number in range(len(state.solvers)))
        scene = replace(scene, names=names, clues_apart=sitting.game.is_open)
    return board_painter(sitting.services, sitting.game.kind, state.board, scene)


def public_board(sitting: Sitting) -> Message:
    game, outcome = sitting.game, sitting.state.outcome
    picture = None if outcome in UNSHOWN else picture_of(sitting)
    heading = None if outcome == "removed" else bold(title(sitting))
    text = lines(heading, _ending(sitting) if outcome else lines(_standing(sitting), _all_clues(sitting)))
    return Message(game.place, text, picture, public_rows(sitting), key=Key(game.id), revision=game.revision)


def _all_clues(sitting: Sitting) -> Text:
    clues = sitting.puzzle.clues(sitting.state.board)
    if len(clues) == 1:
        return clues[0]
    fitting = sum(length <= _ROOM_FOR_CLUES for length in accumulate(len(plain(clue)) + 3 for clue in clues))
    more = Text.plural("and {count} more", "and {count} more", count=len(clues) - fitting)
    return lines(*map(bullet, clues[:fitting]), bullet(more) if clues[fitting:] else None)


def solved_news(sitting: Sitting) -> Message:
    """An edit notifies nobody, so the channel is told afresh."""
    news = with_time_and_hints(_NEWS, sitting, title=title(sitting))
    return Message(sitting.game.place, lines(news, _contributors(sitting)))


def panel(context: Context, sitting: Sitting, screen: Screen | Text = KEYS) -> Message:
    """The member's pad, where they are typing, so that on a phone they need not scroll back to the board."""
    screen = screen if isinstance(screen, Screen) else Screen(remark=screen)
    if sitting.is_shared:
        open_pads(context.services).screens[sitting.game.id, sitting.game.number_of(context.member.id)] = screen
    return replace(pad_of(sitting, context.member.id, screen), place=context.place)


def on_pad(context: Context, sitting: Sitting, screen: Screen | Text = KEYS, *updates: Update) -> Response:
    """Answers with the member's pad, in the place of the private message that they clicked."""
    return Response(panel(context, sitting, screen), updates, in_place=context.on_private)


def pad_of(sitting: Sitting, member: int, screen: Screen = KEYS) -> Message:
    game, number = sitting.game, sitting.game.number_of(member)
    sees = has_pictures(sitting.services, member)
    text, picture, rows = (
        _open_pad(sitting, number, screen, sees) if game.is_open else _ended_pad(sitting, screen, sees)
    )
    revision = game.revision + sitting.seat(number).changes
    return Message(game.place, text, picture, rows, member, _pad_key(sitting, member), revision)


def _open_pad(sitting: Sitting, number: int | None, screen: Screen, sees: bool) -> _Contents:
    puzzle, board, view = sitting.puzzle, sitting.state.board, sitting.seat(number).view
    pad = puzzle.pad(board, view) if sees else puzzle.pad_in_words(board, view)
    hint = _kept_hint(sitting, number) if screen.page == "keys" else None
    marks = hint.marks if hint and screen.marks == _NO_MARKS else screen.marks
    text = _pad_text(sitting, number, pad, screen, hint)
    rows = pad_rows(sitting, pad, screen, has_voted=number is not None and sitting.state.solvers[number].gives_up)
    if sees and screen.page == "more":  # it has room for the whole board, where the keys' picture may be only a part
        return text, picture_of(sitting, Scene(labels_all=True)), (*ways_to_look(sitting), *rows)
    if sees:
        keys_away = screen.page == "reading" and marks != _NO_MARKS
        return text, picture_of(sitting, Scene(marks=marks, view=view, keys_away=keys_away)), rows
    return (
        lines(text, board_in_words(sitting.game.kind, board, _NO_MARKS, view) if screen.page == "keys" else None),
        None,
        rows,
    )


def _ended_pad(sitting: Sitting, screen: Screen, sees: bool) -> _Contents:
    state, rows = sitting.state, sitting.ending.rows or afterwards(sitting)
    name = None if state.outcome == "removed" else board_name(sitting)
    text = lines(name, screen.remark, _ending(sitting), sitting.ending.text)
    if sees and state.outcome not in UNSHOWN:
        return text, picture_of(sitting), (*ways_to_look(sitting), *rows)
    solution = board_in_words(sitting.game.kind, state.board, state.marks) if state.outcome == "given up" else None
    return lines(text, solution), None, rows


def _kept_hint(sitting: Sitting, number: int | None) -> Remark | None:
    hints, key = open_pads(sitting.services).hints, (sitting.game.id, number)
    if not (kept := hints.get(key)):
        return None
    if kept.moves == sitting.state.moves:
        return kept.stage
    for move in kept.move.split(",") if kept.move else ():
        with suppress(PuzzleError):
            sitting.puzzle.play(sitting.state.board, move, 0)
            return kept.stage
    del hints[key]
    return None


def _pad_key(sitting: Sitting, member: int) -> Key:
    return Key(sitting.game.id, f"panel {member}")


def refreshed(sitting: Sitting, but: int | None = None) -> list[Later]:
    """A shared board's open pads as they should now stand, still showing whatever their members were reading."""
    services, pads = sitting.services, []
    for number, player in sitting.game.players.items():
        screen = open_pads(services).screens.get((sitting.game.id, number))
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


def after_change(context: Context, sitting: Sitting, *announcements: Update, screen: Screen | Text = KEYS) -> Response:
    if context.on_public and sitting.is_shared:
        return Response(public_board(sitting), (*announcements, *refreshed(sitting)), in_place=True)
    if sitting.is_shared:
        announcements = (public_board(sitting), *announcements, *refreshed(sitting, but=context.member.id))
    return on_pad(context, sitting, screen, *announcements, *sitting.news)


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


def _pad_text(sitting: Sitting, reader: int | None, pad: Pad, screen: Screen, hint: Remark | None) -> Text:
    state, cursor = sitting.state, bold(pad.cursor) if pad.cursor else None
    if screen.page == "reading":
        return lines(small(title(sitting), whose(sitting), cursor), screen.remark)
    tip = joined(["💡", hint.text]) if hint else None
    if is_typed(sitting, pad):
        return lines(board_name(sitting), screen.remark, tip, _standing(sitting, reader))
    has_moved = reader is not None and state.solvers[reader].last_move
    is_timed = sitting.game.role in ("daily", "racer")
    return lines(
        bold(title(sitting)),
        small(whose(sitting), sitting.puzzle.progress(state.board), _clock(sitting) if is_timed else None),
        tip or (None if has_moved or screen.remark else sitting.puzzle.goal),
        screen.remark or (None if tip else _latest(sitting, reader)),
        *_notices(sitting),
        *map(bullet, pad.clues),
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
    return lines(
        _latest(sitting, reader),
        None if state.latest else lines(puzzle.goal, _first_steps(sitting)),
        *_notices(sitting),
        small(puzzle.progress(state.board), _clock(sitting)),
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
    """To the end of a race, or else from the start."""
    return sitting.services.timestamp(sitting.state.ends or sitting.state.started)


def _ending(sitting: Sitting) -> Text:
    state = sitting.state
    if state.outcome in UNSHOWN:
        return UNSHOWN[state.outcome]
    if state.outcome == "given up":
        if sitting.game.role == "racer":
            return Text("You have retired. The solution comes with the race's results.")
        if state.marks.pairs or sitting.puzzle.is_solved(state.board):
            return lines(_effort(sitting), Text("Given up. Here is the solution."))
        return lines(_effort(sitting), Text("Given up. I could not find the solution either."))
    if state.outcome == "out of time":
        return Text("The race is over.")
    solved = with_time_and_hints(_SOLVED, sitting)
    return lines(solved, _contributors(sitting) if sitting.is_shared else against_best(sitting, state.earlier_best))


def _effort(sitting: Sitting) -> Text | None:
    if not (reached := sitting.state.reached):
        return None
    return small(sitting.puzzle.tally(reached), duration(sitting.state.seconds))


def against_best(sitting: Sitting, best: int | None) -> Text:
    if best is None:
        return NOTHING
    if sitting.state.seconds < best and not sitting.hints_used and not sitting.was_peeked_at:
        return Text("A new best! It was {time}.", time=duration(best))
    return Text("Your best is {time}.", time=duration(best))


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
