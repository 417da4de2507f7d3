"""The questions of the antimagic course, and why each wrong number is wrong."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from operator import or_

from solvers.antimagic import explain
from solvers.antimagic.ladder import EASY, HARD, Step, steps_from
from solvers.antimagic.notes import Notes
from solvers.antimagic.puzzle import PUZZLE
from solvers.antimagic.rules import Square, finished_sums, lines_of_order, unused_numbers
from solvers.antimagic.sentences import cell_names, line_name, spans
from solvers.bits import greatest, least, members
from solvers.grid import parse_cell
from solvers.lessons import Exercise, Workshop
from solvers.numbers.questions import plain_position, which_number
from solvers.puzzle import Marks, Remark
from solvers.wording import Template, Text, joined

_OF_LINES = ("claimed sum", "reserved line", "twin lines", "shared total")
_MADE_ALREADY = Template("With {number} in {cell}, {line} would make {sum}, but {other} already makes that.")
_TOO_HIGH = Template("With {number} in {cell}, {line} would make {sum}. That is above {limit}, the highest sum wanted.")
_TOO_LOW = Template("With {number} in {cell}, {line} would make {sum}. That is below {limit}, the lowest sum wanted.")
_STAYS_HIGH = Template(
    "With {number} in {cell}, {line} would make at least {sum}, even with the smallest numbers in its other cells. "
    "The highest sum wanted is {limit}."
)
_STAYS_LOW = Template(
    "With {number} in {cell}, {line} would make at most {sum}, even with the largest numbers in its other cells. "
    "The lowest sum wanted is {limit}."
)
_NO_PARTNER = Template(
    "With {number} in {cell}, {line} would have {sum} so far, and nothing that fits {partner} would "
    "bring it to a sum that it may still make."
)
_RULED_OUT = Template("With {number} in {cell}, {line} would make {sum}, so that is ruled out.")
_SUM_UNMADE = Template("With {number} in {cell}, {line} would make {sum}, and no line would be left to make {wanted}.")
_NUMBER_UNPLACED = Template("With {number} in {cell}, one of the other unused numbers would have nowhere to go.")


def marked(board: Square, name: str, *lines: int) -> Marks:
    return Marks(focus=(name,), context=_along(lines, board.order))


def _along(lines: Iterable[int], order: int) -> tuple[str, ...]:
    return cell_names([cell for line in lines for cell in lines_of_order(order)[line]], order)


def pencilled(board: Square, in_full: bool) -> dict[str, tuple[int, ...]]:
    """What each empty cell can hold, by all of its lines or only by those in which it is the last."""
    notes = Notes(board.numbers)
    return {notes.name_of(cell): members(mask) for cell, mask in (notes.candidates if in_full else notes.marks).items()}


def guided(board: Square, moves: Sequence[tuple[str, int, tuple[int, ...], Text, Text]], _: Workshop) -> Exercise:
    """Each move is a cell, its number, the lines to look at, what is said before, and what is said after."""
    questions, keys = [], unused_numbers(board.numbers)
    for name, number, lines, before, after in moves:
        row, col = parse_cell(name, board.order, board.order)
        step = Step("last cell", row * board.order + col, number, lines, Notes(board.numbers))
        lead, why_not = Remark(before, marked(board, name, *lines)), partial(_why_not, step)
        questions.append(which_number(PUZZLE, board, lead, number, after, why_not, keys, {}, used=board.numbers))
        board = PUZZLE.play(board, f"{name} {number}", 0).board
    return tuple(questions)


def practice(technique: str, workshop: Workshop) -> Exercise:
    board, _ = plain_position(PUZZLE, technique, workshop, lambda board: _is_typical(_next_step(board)))
    step, base = _next_step(board), Notes(board.numbers)
    lines = [line for insight in step.insights for line in insight.lines]
    if step.technique != "only place":  # whose lines are those of the other cells
        lines += step.lines
    lead = Remark(joined([_where(step), *_reaches(step, base)], "\n"), marked(board, step.name, *lines))
    is_plain = step.level == EASY or technique == "diagonal total"
    notes = {} if is_plain else pencilled(board, in_full=technique in ("only place", "twin cells"))
    why = joined([explain.why(step, ()), explain.answer(step)])
    return (which_number(PUZZLE, board, lead, step.number, why, partial(_why_not, step), base.unused, notes),)


def _next_step(board: Square) -> Step:
    return next(steps_from(board.numbers, HARD))


def _is_typical(step: Step) -> bool:
    """Whether the technique is used as its lesson shows it, and not as an easier lesson would do."""
    if not step.insights:
        return True
    (insight,) = step.insights
    if insight.technique == "diagonal total":
        return step.lines == insight.lines[1:] and step.technique == "last cell"
    if insight.technique == "reserved line":
        return len(step.notes.gaps[insight.lines[0]]) > 1
    return True


def _where(step: Step) -> Text:
    """As a hint opens, unless that would name the number or the sum."""
    order = step.notes.order
    if not step.insights and step.technique == "only place":
        return Text("One of the unused numbers fits no cell but {cell}.", cell=step.name)
    if not step.insights and step.technique == "only line":
        return Text(
            "One of the wanted sums is out of reach of every line but {line}.", line=line_name(step.lines[0], order)
        )
    totals = [insight.totals for insight in step.insights if insight.totals]
    return joined(
        [explain.where(step, ()), *(Text("Those two lines add up to {totals}.", totals=spans(each)) for each in totals)]
    )


def _reaches(step: Step, notes: Notes) -> Iterator[Text]:
    """The sums that a technique about lines compares, which pencil marks cannot show."""
    lines = [line for insight in step.insights if insight.technique in _OF_LINES for line in insight.lines]
    if lines or step.technique == "only line":
        lines += step.lines if step.technique != "only place" else ()
    for line in dict.fromkeys(lines):
        name = line_name(line, notes.order, opening=True)
        sums = members(notes.reach(line))
        sentence = Template("{Line} can make {sums}.") if sums[1:] else Template("{Line} can make only {sums}.")
        yield sentence.fill(Line=name, sums=spans(sums))
    others = reduce(or_, (notes.reach(line) for line in notes.gaps if line not in lines), 0)
    if others and {step.technique, step.named_for} & {"only line", "reserved line"}:
        yield Text("The other lines can make {sums}.", sums=spans(members(others)))


def _why_not(step: Step, number: int) -> Remark:
    text, line = next(_objections(step, number))
    return Remark(text, Marks(context=_along(() if line is None else [line], step.notes.order)))


def _objections(step: Step, number: int) -> Iterator[tuple[Text, int | None]]:
    """Each with the line that it is about. What anyone can see comes before what the technique shows."""
    base, notes, cell = Notes(step.notes.numbers), step.notes, step.cell
    lines = sorted(base.through[cell], key=lambda line: (line not in step.lines, len(base.gaps[line])))
    for line in lines:
        if not base.fits(line, cell) >> number & 1:
            yield _against_line(base, line, cell, number), line
    insights = [explain.insight(insight, base.order) for insight in step.insights]
    if not notes.allowed[cell] >> number & 1:
        yield joined([*insights, Text("So {cell} cannot be {digits}.", cell=step.name, digits=number)]), None
    for line in lines:
        if not notes.fits(line, cell) >> number & 1:
            yield joined([*insights, _against_line(notes, line, cell, number)]), line
    if step.technique == "only line":
        (line,) = step.lines
        total, name = base.totals[line], line_name(line, base.order)
        unmade = _SUM_UNMADE.fill(
            number=number, cell=step.name, line=name, sum=total + number, wanted=total + step.number
        )
        yield joined([*insights, unmade]), line
    if step.technique == "only place":
        yield joined([*insights, _NUMBER_UNPLACED.fill(number=number, cell=step.name)]), None


def _against_line(notes: Notes, line: int, cell: int, number: int) -> Text:
    total, others = notes.totals[line] + number, [gap for gap in notes.gaps[line] if gap != cell]
    values = {"number": number, "cell": notes.name_of(cell), "line": line_name(line, notes.order)}
    lowest, highest = least(notes.targets[line]), greatest(notes.targets[line])
    if len(others) == 1:
        return _NO_PARTNER.fill(sum=total, partner=notes.name_of(others[0]), **values)
    if others:
        unused = [other for other in notes.unused if other != number]
        if (at_least := total + sum(unused[: len(others)])) > highest:
            return _STAYS_HIGH.fill(sum=at_least, limit=highest, **values)
        return _STAYS_LOW.fill(sum=total + sum(unused[-len(others) :]), limit=lowest, **values)
    if makers := [other for other, made in finished_sums(notes.numbers).items() if made == total]:
        return _MADE_ALREADY.fill(sum=total, other=line_name(makers[0], notes.order), **values)
    if Notes(notes.numbers).wanted >> total & 1:
        return _RULED_OUT.fill(sum=total, **values)
    if total > highest:
        return _TOO_HIGH.fill(sum=total, limit=highest, **values)
    return _TOO_LOW.fill(sum=total, limit=lowest, **values)
