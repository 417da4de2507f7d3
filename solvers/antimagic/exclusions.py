"""Why a number or a sum fits nowhere else, one line at a time, so that the reader can check each."""

from collections.abc import Iterator
from itertools import combinations

from solvers.antimagic.narrowing import cell_limit
from solvers.antimagic.notes import Notes
from solvers.antimagic.rules import Numbers
from solvers.antimagic.sentences import line_name, line_names
from solvers.bits import greatest, least
from solvers.wording import Template, Text, listed

_MAKES = Template("It would bring {line} to {sum}, which is not wanted there.")
_OVER = Template("It would overfill {line}, to at least {sum}.")
_UNDER = Template("It would leave {line} short, with at most {sum}.")
_NO_PARTNER = Template("It would bring {line} to {sum}, which no number that fits can complete.")
_NO_PARTNER_THERE = Template("In {cell} it would bring {line} to {sum}, which {partner} cannot complete.")
_PAST = Template("{Lines} has too much already.", "{Lines} have too much already.")


def places_barred(notes: Notes, number: int, lines: Numbers) -> Iterator[Text]:
    """What goes wrong with the number in each of the lines."""
    others = [unused for unused in notes.unused if unused != number]
    for line in lines:
        gaps, targets, name = notes.gaps[line], notes.targets[line], line_name(line, notes.order)
        total, more = notes.totals[line] + number, len(gaps) - 1
        if not more:
            yield _MAKES.fill(line=name, sum=total)
        elif (low := total + sum(others[:more])) > greatest(targets):
            yield _OVER.fill(line=name, sum=low)
        elif (high := total + sum(others[-more:])) < least(targets):
            yield _UNDER.fill(line=name, sum=high)
        else:
            partners = [other for cell, other in (gaps, gaps[::-1]) if not notes.fits(line, cell) >> number & 1]
            if any(targets >> total + other & 1 for other in others):
                yield from filter(None, (cell_limit(notes, cell) for cell in partners))
            if len(partners) > 1:
                yield _NO_PARTNER.fill(line=name, sum=total)
            else:
                cell, partner = notes.name_of(sum(gaps) - partners[0]), notes.name_of(partners[0])
                yield _NO_PARTNER_THERE.fill(cell=cell, line=name, sum=total, partner=partner)


def lines_barred(notes: Notes, total: int, owner: int) -> Iterator[Text]:
    """Why no other line can make the sum."""
    needs = {line: total - notes.totals[line] for line in notes.gaps if line != owner}
    needs = {line: need for line, need in needs.items() if notes.targets[line] >> total & 1}
    past = [line for line, need in needs.items() if need <= 0]
    unsuited = [line for line, need in needs.items() if _can_add(notes, len(notes.gaps[line]), need)]
    lacking = [line for line in needs if line not in past + unsuited]

    def amounts(lines: list[int]) -> Text:
        named = (Text("{number} in {line}", number=needs[line], line=line_name(line, notes.order)) for line in lines)
        return listed(named)

    if past:
        yield _PAST.fill(count=len(past), Lines=line_names(past, notes.order, opening=True))
    if lacking:
        yield Text("No unused numbers give what others lack: {amounts}.", amounts=amounts(lacking))
    if unsuited:
        cells = dict.fromkeys(cell for line in unsuited for cell in notes.gaps[line])
        yield from filter(None, (cell_limit(notes, cell) for cell in cells))
        yield Text("So the missing {amounts} cannot be made.", amounts=amounts(unsuited))


def _can_add(notes: Notes, count: int, amount: int) -> bool:
    """Going by the unused numbers alone."""
    return count <= 2 and any(sum(numbers) == amount for numbers in combinations(notes.unused, count))
