"""A hint's sentences: where to look, why, and the answer. A value with a capital is a name that opens a sentence."""

from collections.abc import Sequence

from solvers.antimagic.exclusions import lines_barred, places_barred
from solvers.antimagic.insights import Insight
from solvers.antimagic.ladder import EASY, Step
from solvers.antimagic.narrowing import narrowing
from solvers.antimagic.notes import Notes
from solvers.antimagic.review import Review
from solvers.antimagic.sentences import cell_names, clash, line_name, line_names, spans
from solvers.bits import members
from solvers.wording import Template, Text, joined, listed

# Counted in English, so that a hint gives the same reasons in every language.
_MOST_WORDS = 110  # in all of a hint's stages

_LOOK = {
    "only place": Template("Look for a cell that can take {number}."),
    "only line": Template("Look for a line that can make {sum}."),
    "last cell": Template("Look at {cell}, the last empty cell of {lines}."),
    **dict.fromkeys(("crossing lines", "pair", "bounds"), Template("Look at {cell}, in {lines}.")),
}

_INSIGHTS = {
    "claimed sum": Template("{Lines} must make {values}, so no other line can."),
    "reserved line": Template("Some line must make {values}, and only {lines} can."),
    "twin cells": Template("To suit {lines}, {cells} each hold {values}, so no other cell can."),
    "twin lines": Template("{Lines} each make {values}, so no other line can."),
    "narrowed cell": Template("To give {lines} a wanted sum, {cells} must be {values}."),
}
_REACH = Template("{Line} can make {sums}.")
_ADDS = Template("{Line} has {total}, and can add only {amounts}.")
_SHARED_TOTAL = Template("{Lines} must add up to {totals}, so {first} makes {sums}, and {second} makes {other_sums}.")
_DIAGONAL_TOTAL = Template(
    "The two diagonals always add up to {totals}. {First} makes {sums}, so {second} must make {other_sums}."
)
_DIAGONAL_RANGE = Template(
    "The two diagonals always add up to {totals}. {First} makes {sums}, so {second} must make {other_sums}, "
    "and the sums run from {low} to {high}."
)

_ONLY_LINE = Template("Some line must make {sum}, and with the numbers that fit their cells only {line} can.")
_LINE_LEFT = Template("That leaves {line}, which has {total}.")
_ONLY_PLACE = Template(
    "{number} must go somewhere. In any cell still open to it but {cell}, it would leave {lines} unable to make a "
    "wanted sum."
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
    if step.insights:
        lead = step.insights[0]
        places = listed(cell_names(lead.cells, order)) if lead.cells else line_names(lead.lines, order)
        return Text("Start with {places}, then {cell}.", places=places, cell=step.name)
    total = step.notes.totals[step.lines[0]] + step.number if step.lines else 0
    lines = line_names(step.lines, order)
    return _LOOK[step.technique].fill(cell=step.name, number=step.number, lines=lines, sum=total)


def why(step: Step, earlier: Sequence[Step]) -> Text:
    """With the evidence for each claim about other lines, as far as there is room for it."""
    moves = [Text("{number} in {cell}", number=other.number, cell=other.name) for other in earlier]
    before = Text("Other steps first put {numbers}.", numbers=listed(moves, most=16)) if earlier else None
    room = _MOST_WORDS - len(f"{where(step, earlier)} {answer(step)}".split())
    insights = [insight(found, step.notes.order) for found in step.insights]
    shown = [_with_evidence(step.insights[0], Notes(step.notes.numbers)), *insights[1:]] if insights else []
    for leads, in_full in ((shown, True), (insights, True), (insights, False)):
        text = joined([before, *leads, _conclusion(step, in_full)])
        if len(text.split()) <= room:
            break
    return text


def answer(step: Step) -> Text:
    notes = step.notes
    sums = [
        _BROUGHT.fill(Line=line_name(line, notes.order, opening=True), sum=notes.totals[line] + step.number)
        for line in notes.lines_ended_by(step.cell)
        if step.level == EASY and step.lines in ((line,), ())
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


def _with_evidence(found: Insight, notes: Notes) -> Text:
    """The insight, and the arithmetic behind it. The notes are as they were before it."""
    claim = insight(found, notes.order)
    if found.technique == "reserved line":
        return joined([claim, *lines_barred(notes, found.values[0], found.lines[0])])
    facts = []
    if found.technique in ("claimed sum", "twin lines", "shared total"):
        for line in found.lines:
            name, total, sums = line_name(line, notes.order, opening=True), notes.totals[line], notes.reach(line)
            sentence = _REACH if found.technique == "shared total" else _ADDS
            facts += [
                sentence.fill(Line=name, total=total, sums=spans(members(sums)), amounts=spans(members(sums >> total)))
            ]
    return joined([*facts, claim])


def _conclusion(step: Step, in_full: bool) -> Text:
    notes, number = step.notes, step.number
    match step.technique, step.lines:
        case "last number", _:
            return Text("Every number is used once, and only one is left for {cell}.", cell=step.name)
        case "only line", [line]:
            name, total = line_name(line, notes.order), notes.totals[line]
            if not in_full:
                return _ONLY_LINE.fill(sum=total + number, line=name)
            rivals, left = lines_barred(notes, total + number, line), _LINE_LEFT.fill(line=name, total=total)
            return joined([Text("Some line must make {sum}.", sum=total + number), *rivals, left])
        case "only place", lines:
            if lines and not in_full:
                return _ONLY_PLACE.fill(number=number, cell=step.name, lines=line_names(lines, notes.order, "or"))
            left = Text("That leaves only {cell}.", cell=step.name)
            return joined(
                [Text("{number} must go somewhere.", number=number), *places_barred(notes, number, lines), left]
            )
        case _, []:
            return Text("That leaves one unused number for {cell}.", cell=step.name)
    if in_full:
        return joined(narrowing(step))
    names = line_names(step.lines, notes.order)
    return Text("Only one number left for {cell} then suits {lines}.", cell=step.name, lines=names)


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
