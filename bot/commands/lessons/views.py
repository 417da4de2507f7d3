"""How a lesson looks in chat: its explanation, a question, and the verdict on an answer."""

from zlib import crc32

from bot.chat import Button, Message, Row, Style, bold, lines, small
from bot.commands.core.context import Context
from bot.commands.core.controls import control_id
from bot.commands.lessons.bookmark import Bookmark
from bot.commands.lessons.courses import COURSES, NEXT_LESSON, slug
from bot.commands.lessons.progress import Progress
from bot.commands.puzzles.views import board_in_words, board_painter, has_pictures
from bot.render.boards import Scene
from solvers.catalogue import puzzle_of
from solvers.lessons import Exercise, Figure, Page, Question
from solvers.pad import chunks
from solvers.wording import NOTHING, Text, joined, listed

COURSE_DONE = Text("You have finished the whole course!")
_READY = {
    "easy": (Text("You now know all that an easy board needs."), Text("Play an easy board")),
    "medium": (Text("You are ready for a medium board."), Text("Play a medium board")),
    "hard": (Text("You are ready for a hard board."), Text("Play a hard board")),
}


def play_button(kind: str, grade: str) -> Button:
    return Button(control_id("board.new", 0, kind, grade), _READY[grade][1], "success")


def explanation(context: Context, mark: Bookmark, number: int) -> Message:
    pages, buttons = mark.lesson.pages, []
    if number + 1 < len(pages):
        buttons.append(Button(mark.control("learn.page", number + 1), Text.meaning("a lesson", "Go on"), "primary"))
    else:
        buttons.append(Button(mark.control("learn.ask"), Text("Try it"), "primary"))
    if number:
        buttons.append(Button(mark.control("learn.page", number - 1), Text.meaning("button", "Back")))
    page = pages[number]
    if mark.lesson.rounds and page is pages[-1]:
        aim = Text.plural(
            "To finish, get {count} position right at the first try.",
            "To finish, get {count} positions right at the first try.",
            count=mark.lesson.rounds,
        )
        page = page._replace(text=lines(page.text, small(aim)))
    place = Text("Page {page} of {pages}", page=number + 1, pages=len(pages)) if pages[1:] else NOTHING
    return _message(context, mark, place, page, (*buttons, _lessons(mark)))


def asking(
    context: Context, mark: Bookmark, exercise: Exercise, news: Text = NOTHING, figure: Figure | None = None
) -> Message:
    """`news` is of the last answer, and `figure` shows it."""
    question = exercise[mark.step]
    text = joined([news, lines(question.page.text, bold(question.ask))], "\n\n")
    helps = (
        Button(mark.control("learn.page", 0), Text("Explain again")),
        Button(mark.control("learn.show", fingerprint(question)), Text("Show me")),
        _lessons(mark),
    )
    page = Page(text, figure or question.page.figure)
    return _message(
        context, mark, _standing(mark, exercise), page, *_keys(mark, question), helps, as_asked=question.page.figure
    )


def answered(context: Context, mark: Bookmark, exercise: Exercise, verdict: Page, is_counted: bool) -> Message:
    aside = None if is_counted else small(Text("An answer counts when you find it at the first try."))
    another = Button(mark.next_exercise().control("learn.ask"), Text("Next position"), "primary")
    keys = _keys(mark, exercise[mark.step], is_over=True)
    page = verdict._replace(text=lines(verdict.text, aside))
    return _message(context, mark, _standing(mark, exercise), page, *keys, (another, _lessons(mark)))


def finished(context: Context, mark: Bookmark, exercise: Exercise, verdict: Page, progress: Progress) -> Message:
    """At the last lesson of a grade, it offers a board of that grade."""
    lesson, course, following = mark.lesson, progress.course, progress.next_lesson()
    onward, done = [], Text("Lesson finished!") if following else COURSE_DONE
    if following:
        onward.append(Button(control_id("learn.next", 0, mark.kind, slug(following)), NEXT_LESSON, "primary"))
    ready = None
    if not following or lesson == [each for each in course if each.grade == lesson.grade][-1]:
        grade = lesson.grade if following else course[-1].grade
        ready = _READY[grade][0] if all(progress.has(each) for each in course if each.grade == grade) else None
        onward.append(play_button(mark.kind, grade))
    more = Button(mark.next_exercise().control("learn.ask"), Text("Practise more"))
    coming = small(Text("Next: {title}", title=following.title)) if following else None
    page = verdict._replace(
        text=joined([verdict.text, lines(joined(["🎉", bold(done), ready]), lesson.parting, coming)], "\n\n")
    )
    keys = _keys(mark, exercise[mark.step], is_over=True)
    rows = (tuple(onward), (more, _lessons(mark))) if lesson.rounds else ((*onward, _lessons(mark)),)
    return _message(context, mark, _standing(mark, exercise), page, *keys, *rows, is_own=True)


def fingerprint(question: Question) -> int:
    """Tells a button of a position that another release made from the same seed."""
    return crc32(repr(question.page.figure.board).encode())


def _keys(mark: Bookmark, question: Question, is_over: bool = False) -> list[Row]:
    """They stay once it is answered, so that a second tap lands on nothing new."""
    stamp, keys = fingerprint(question), []
    for index, choice in enumerate(question.choices):
        was_wrong = bool(mark.tried >> index & 1)
        style: Style = (
            "danger" if was_wrong else "primary" if not is_over else "success" if choice.is_right else "secondary"
        )
        is_spent = is_over or was_wrong or not choice.verdict
        keys.append(Button(mark.control("learn.pick", stamp, index), choice.label, style, disabled=is_spent))
    return list(chunks(keys, question.row_length))


def _lessons(mark: Bookmark) -> Button:
    return Button(control_id("learn.course", 0, mark.kind), Text("Lessons"))


def _standing(mark: Bookmark, exercise: Exercise) -> Text:
    if not mark.lesson.rounds:
        return Text("Move {number} of {moves}", number=mark.step + 1, moves=len(exercise))
    if mark.score > mark.lesson.rounds:
        return Text("{score} right", score=mark.score)
    return Text("{score} of {rounds} right", score=mark.score, rounds=mark.lesson.rounds)


def _message(
    context: Context,
    mark: Bookmark,
    standing: Text,
    page: Page,
    *rows: Row,
    as_asked: Figure | None = None,
    is_own: bool = False,
) -> Message:
    """In words, a wrong answer is not written into the board, where nothing would mark it as wrong."""
    puzzle, course, figure = puzzle_of(mark.kind), COURSES[mark.kind], page.figure
    place = Text("Lesson {number} of {lessons}", number=course.index(mark.lesson) + 1, lessons=len(course))
    text = lines(joined([puzzle.emoji, bold(mark.lesson.title)]), small(place, standing), page.text)
    if not has_pictures(context.services, context.member.id):
        return context.tell(joined([text, _in_words(mark.kind, as_asked or figure)], "\n\n"), *rows)
    if figure.notes and as_asked:
        text = lines(text, small(Text("Small numbers show what a cell can still be.")))
    is_won = is_own and puzzle.is_solved(figure.board)
    scene = Scene((context.member.name,)) if is_won else Scene((), figure.marks, notes=figure.notes)
    return context.tell(text, *rows, picture=board_painter(context.services, mark.kind, figure.board, scene))


def _in_words(kind: str, figure: Figure) -> Text:
    notes = [
        Text("{cell} can be {numbers}.", cell=cell, numbers=listed(noted, "or")) for cell, noted in figure.notes.items()
    ]
    return lines(figure.unseen, joined(notes), board_in_words(kind, figure.board, figure.marks))
