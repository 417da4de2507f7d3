from random import Random

import pytest

from solvers.catalogue import puzzle_of
from solvers.reading.page import Page
from solvers.reading.tables import Finder

CELLS = {
    "kakuro": ["#", ".", ".", "x", "b", "-", "*", "1", "2", "4\\", "\\7", "3\\9", "3,9", "3|"],
    "antimagic": [".", "-", "*", "0", "1", "2", "3", "4", "9", "16"],
    "wordsearch": [*"ABCDOXo12.-*É"],
}


def grid(rng, cells):
    """Often with a row or a column that could be labels or bullets."""
    height, width = rng.randint(2, 6), rng.randint(2, 6)
    rows = [rng.choices(cells, k=width) for _ in range(height)]
    labels = rng.choice(["123456", "012345", "654321"[-height:].ljust(6), "ABCDEF", "------", "124567"])
    if (edge := rng.randrange(8)) < 2:
        rows[-edge] = list(labels[:width])
    elif edge < 4:
        for row, label in zip(rows, labels, strict=False):
            row[2 - edge] = label
    return "\n".join(map(" ".join, rows))


@pytest.mark.parametrize("kind", CELLS)
def test_a_plain_grid_is_read_as_the_search_for_tables_would_read_it(kind, monkeypatch):
    rng, reader, shortcut, taken = Random(1), puzzle_of(kind).reader, Finder.plain, []

    def tables(texts):
        return [((found := reader.match(Page(text))).fit, found.table) for text in texts]

    texts = [grid(rng, CELLS[kind][: rng.randint(6, 14)]) for _ in range(150)]
    monkeypatch.setattr(Finder, "plain", lambda finder: taken.append(shortcut(finder)) or taken[-1])
    quick = tables(texts)
    monkeypatch.setattr(Finder, "plain", lambda _: None)
    assert quick == tables(texts) and sum(map(bool, taken)) > 25
