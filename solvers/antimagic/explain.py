"""A hint's sentences: where to look, why, and the answer. A value with a capital is a name that opens a sentence."""

from collections.abc import Sequence

from solvers.antimagic.insights import Insight
from solvers.antimagic.ladder import Step
from solvers.antimagic.notes import Notes
from solvers.antimagic.review import Review
from solvers.antimagic.sentences import cell_names, clash, line_name, line_names, spans
from solvers.bits import greatest, least, members
from solvers.wording import Template, Text, joined, listed

# Each as it opens a hint, and as it follows "Start with ...".
_LOOK = {
    "only place": (
        Template("Look for a cell that can take {number}."),
        Template("Then look for a cell that can take {number}."),
    ),
    "only line": (
        Template("Look at {lines}, and at which wanted sums the other lines can reach."),
        Template("Then look at {lines}, and at which wanted sums the other lines can reach."),
    ),
    "last cell": (
        Template("Look at {cell}, the last empty cell of {lines}."),
        Template("Then look at {cell}, the last empty cell of {lines}."),
    ),
    "pair": (
        Template("Look at {cell}, and at what {lines} can still take."),
        Template("Then look at {cell}, and at what {lines} can still take."),
    ),
    "no line": (
        Template("Look at {cell}, and at what it can still take."),
        Template("Then look at {cell}, and at what it can still take."),
    ),
}
_LOOK |= {"crossing lines": _LOOK["last cell"], "bounds": _LOOK["pair"]}

_INSIGHTS = {
    "claimed sum": Template(
        "However it is filled, {lines} can make no wanted sum but {values}, so no other line may take that."
    ),
    "reserved line": Template("Some line must make {values}, and only {lines} can reach it, so that is its sum."),
    "twin cells": Template("{cells} can each hold only {values}, so no other cell can have either."),
    "twin lines": Template("{Lines} can each make only {values}, so no other line can have either sum."),
    "narrowed cell": Template("To give {lines} a wanted sum, {cells} must be {values}."),
}
_SHARED_TOTAL = Template(
    "{Lines} must add up to {totals}. From what each can reach, {first} makes {sums}, and {second} makes {other_sums}."
)
_DIAGONAL_TOTAL = Template(
    "The two diagonals always add up to {totals}. {First} makes {sums}, so {second} must make {other_sums}."
)
_DIAGONAL_RANGE = Template(
    "The two diagonals always add up to {totals}. {First} makes {sums}, so {second} must make {other_sums}, "
    "and the sums run from {low} to {high}."
)

_ONLY_LINE = Template(
    "Some line must make {sum}, and with the numbers that fit their cells no other line can. "
    "{Line} has {total} so far, and {cell} must make up the difference."
)
_ONLY_EMPTY_CELL = Template(
    "{number} must go somewhere. In any empty cell but {cell}, it would leave {lines} unable to make a wanted sum."
)
_ONLY_OPEN_CELL = Template(
    "{number} must go somewhere. In any cell still open to it but {cell}, it would leave {lines} unable to make a "
    "wanted sum."
)

_CAN_BE = Template("{Line} has {total} so far, so {cell} can be {numbers} (making {sums}).")
_DIFFERENCE = Template("{Line} has {total} so far and must make {sums}, so {cell} makes up the difference.")
_MUST_BE = Template("{Line} has {total} so far. To make {sums}, {cell} must be {numbers}.")
_ADD_UP = Template("{Line} has {total} so far, so {cell} and {partner} must add up to {sums}.")
_BOUNDS = Template(
    "{Line} has {total} so far and must make {least} to {most}. Its other {others} empty cells add {low} to {high}, "
    "so {cell} can be {numbers}."
)
_BROUGHT = Template("{Line} then adds up to {sum}.")

_BREAKS_NO_RULE = Template(
    "The number in {cells} breaks no rule yet, but a search shows that the puzzle's only solution differs there.",
    "The numbers in {cells} break no rule yet, but a search shows that the puzzle's only solution differs there.",
)
_WRONG = Template("The number in {cells} is wrong.", "The numbers in {cells} are wrong.")
_NO_SQUARE_HOLDS = Text("A search shows that no antimagic square holds all of these numbers together.")
_MAY_BE_FINE = Template(
    "The search gave up before it could tell whether these numbers can all stay, so they may be fine. "
    "The square can certainly be finished if you clear {cells}."
)
_SEARCH_WHERE = Template(
    "Look at {cell} in {line}, which has {total} so far and {count} empty cell.",
    "Look at {cell} in {line}, which has {total} so far and {count} empty cells.",
)
_SEARCH_ANSWER = Template(
    "A search found a finished square that keeps every number on the board and has {number} in {cell}."
)


def where(step: Step, earlier: Sequence[Step]) -> Text:
    order = step.notes.order
    if earlier:
        first = listed((other.name for other in earlier), most=6)
        return Text("{cell} is hard to settle yet. It opens up after {cells}.", cell=step.name, cells=first)
    if step.technique == "last number":
        return Text("Only {cell} is still empty.", cell=step.name)
    first_look, next_look = _LOOK[step.technique if step.lines or step.technique == "only place" else "no line"]
    values = {"cell": step.name, "number": step.number, "lines": line_names(step.lines, order)}
    if not step.insights:
        return first_look.fill(**values)
    lead = step.insights[0]
    places = listed(cell_names(lead.cells, order)) if lead.cells else line_names(lead.lines, order)
    return joined([Text("Start with {places}.", places=places), next_look.fill(**values)])


def why(step: Step, earlier: Sequence[Step]) -> Text:
    moves = [Text("{number} in {cell}", number=other.number, cell=other.name) for other in earlier]
    before = Text("Other steps first put {numbers}.", numbers=listed(moves, most=16)) if earlier else None
    return joined([before, *(insight(found, step.notes.order) for found in step.insights), _conclusion(step)])


def answer(step: Step) -> Text:
    notes = step.notes
    sums = [
        _BROUGHT.fill(Line=line_name(line, notes.order, opening=True), sum=notes.totals[line] + step.number)
        for line in notes.lines_ended_by(step.cell)
    ]
    return joined([Text("So {cell} is {number}.", cell=step.name, number=step.number), *sums])


def insight(found: Insight, order: int) -> Text:
    opening = line_names(found.lines, order, opening=True)
    if sentence := _INSIGHTS.get(found.technique):
        lines, cells = line_names(found.lines, order), listed(cell_names(found.cells, order))
        return sentence.fill(Lines=opening, lines=lines, cells=cells, values=listed(found.values, "or"))
    (first, second), (sums, others) = found.lines, map(spans, found.options)
    values = {"totals": spans(found.totals), "sums": sums, "second": line_name(second, order), "other_sums": others}
    if found.technique == "shared total":
        return _SHARED_TOTAL.fill(Lines=opening, first=line_name(first, order), **values)
    values["First"] = line_name(first, order, opening=True)
    if found.values:
        return _DIAGONAL_RANGE.fill(low=found.values[0], high=found.values[1], **values)
    return _DIAGONAL_TOTAL.fill(**values)


def _conclusion(step: Step) -> Text:
    notes, number = step.notes, step.number
    match step.technique, step.lines:
        case "last number", _:
            return Text("Every number is used once, and only one is left for {cell}.", cell=step.name)
        case "only line", [line]:
            name, total = line_name(line, notes.order, opening=True), notes.totals[line]
            return _ONLY_LINE.fill(sum=total + number, Line=name, total=total, cell=step.name)
        case "only place", []:
            return Text("{number} must go somewhere, and that leaves only {cell}.", number=number, cell=step.name)
        case "only place", lines:
            everywhere = all(mask >> number & 1 for mask in notes.allowed.values())
            sentence = _ONLY_EMPTY_CELL if everywhere else _ONLY_OPEN_CELL
            return sentence.fill(number=number, cell=step.name, lines=line_names(lines, notes.order, "or"))
        case _, []:
            return Text("That leaves one unused number for {cell}.", cell=step.name)
        case _, [line]:
            return _line_limit(step, line)
    suits = Text("Only one number suits both.") if len(step.lines) == 2 else Text("Only one number suits them all.")
    return joined([*(_line_limit(step, line) for line in step.lines), suits])


def _line_limit(step: Step, line: int) -> Text:
    """What one line allows in the cell, with the arithmetic."""
    notes, alone = step.notes, len(step.lines) == 1
    total, targets, fits = notes.totals[line], notes.targets[line], members(notes.fits(line, step.cell))
    others = [gap for gap in notes.gaps[line] if gap != step.cell]
    values = {"Line": line_name(line, notes.order, opening=True), "total": total, "cell": step.name}
    if len(others) > 1:
        low, high = notes.spread(len(others))
        values |= {"least": least(targets), "most": greatest(targets), "others": len(others)}
        return _BOUNDS.fill(low=low, high=high, numbers=spans(fits), **values)
    if others:
        pair = _ADD_UP.fill(partner=notes.name_of(others[0]), sums=spans(members(targets >> total & ~7)), **values)
        if alone:
            leaves = Text("That leaves one unused number for {cell}.", cell=step.name)
        else:
            leaves = Text("That leaves {numbers} for {cell}.", numbers=spans(fits), cell=step.name)
        return joined([pair, _partner_limit(notes, others[0]), leaves])
    if not alone:
        return _CAN_BE.fill(numbers=spans(fits), sums=spans([total + number for number in fits]), **values)
    if targets.bit_count() == 1:
        return _DIFFERENCE.fill(sums=greatest(targets), **values)
    must_be = _MUST_BE.fill(sums=spans(members(targets)), numbers=spans(members(targets >> total & ~1)), **values)
    if notes.allowed[step.cell].bit_count() == len(notes.unused):
        return joined([must_be, Text("Only one of those is unused.")])
    return joined([must_be, Text("Only one of those is left for it.")])


def _partner_limit(notes: Notes, cell: int) -> Text | None:
    if notes.marks[cell].bit_count() >= len(notes.unused):
        return None
    name, numbers = notes.name_of(cell), spans(members(notes.marks[cell]))
    if crossing := notes.lines_ended_by(cell):
        lines = line_names(crossing, notes.order)
        return Text("{cell} can only be {numbers}, to suit {lines}.", cell=name, numbers=numbers, lines=lines)
    return Text("{cell} can only be {numbers}.", cell=name, numbers=numbers)


def search_stages(notes: Notes, cell: int, line: int, number: int) -> tuple[Text, Text, Text]:
    name, candidates = notes.name_of(cell), members(notes.candidates[cell])
    if len(candidates) == len(notes.unused):
        room = Template("No simple step settles {cell}: its lines still allow any unused number.")
    elif len(candidates) <= 20:
        room = Template("No simple step settles {cell}: its lines still allow {numbers}.")
    else:
        room = Template("No simple step settles {cell}: its lines still allow {many} of the unused numbers.")
    reason = room.fill(cell=name, numbers=spans(candidates), many=len(candidates))
    gaps = len(notes.gaps[line])
    return (
        _SEARCH_WHERE.fill(cell=name, line=line_name(line, notes.order), total=notes.totals[line], count=gaps),
        joined([reason, Text("This hint comes from a search instead.")]),
        _SEARCH_ANSWER.fill(number=number, cell=name),
    )


def mistake_where(review: Review, rows: Sequence[int]) -> Text:
    numbers = listed(row + 1 for row in rows)
    look = Text.plural("Look again at row {rows}.", "Look again at rows {rows}.", count=len(rows), rows=numbers)
    if review.verdict == "unknown":
        return joined([Text("It is hard to see a way on from here."), look])
    return joined([Text("Something must change first."), look])


def fault(review: Review) -> Text:
    cells = listed(cell_names(review.clear, review.order), most=12)
    seen = clash(review.clash, review.order) if review.clash else None
    if review.verdict == "wrong":
        return joined([seen, (_WRONG if seen else _BREAKS_NO_RULE).fill(count=len(review.clear), cells=cells)])
    if review.verdict == "conflict":
        return joined([seen or _NO_SQUARE_HOLDS, Text("The square can be finished if you clear {cells}.", cells=cells)])
    return _MAY_BE_FINE.fill(cells=cells)
