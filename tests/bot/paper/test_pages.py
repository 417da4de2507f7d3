from io import BytesIO
from itertools import islice, product

import pytest
from pypdf import PdfReader

from bot.kinds import PRINTABLE
from bot.paper import PAPERS
from bot.paper.fonts import printable_title, width_of
from bot.paper.pages import bound
from bot.paper.sets import make_sheet
from bot.paper.sheets import Look
from solvers.puzzle import Budget, Options, PuzzleError
from solvers.wording import ENGLISH, Language
from tests.bot.paper.reading_back import by_number, in_rows, pages_of, text_of

PLAIN = Look("", "a4", ENGLISH)
WORDS = ["".join(letters) for letters in islice(product("bdfgk", "aeio", "lmnrs", "aeio", "pt"), 0, 800, 13)]


class Wordy(Language):
    """Half as long again as English."""

    def template(self, template, count):
        form = super().template(template, count)
        return form + " WW" * (len(form) // 6)


def printed(kind, copies, look=PLAIN, **options):
    sheets = [make_sheet(kind, Options(**options), str(seed), budget=Budget(60)) for seed in range(copies)]
    return sheets, bound(kind, sheets, look, Budget(120))


def sheets_and_keys(kind, copies, **options):
    sheets, pdf = printed(kind, copies, **options)
    pages = pages_of(pdf)
    fronts, keys = by_number(pages[:copies]), by_number(pages[copies:])
    assert list(fronts) == list(keys) == list(range(1, copies + 1))
    assert len(pages) - copies <= (copies + 3) // 4
    assert all("Name:" in text_of(front) for front in fronts.values())
    return [(sheet.made.board, fronts[number], keys[number]) for number, sheet in enumerate(sheets, 1)]


def letter_rows(marks):
    return in_rows([mark for mark in marks if len(mark.text) == 1])


def test_a_word_search_key_marks_just_the_words_on_its_sheet():
    for _, front, key in sheets_and_keys("wordsearch", 7, difficulty="hard", size=10, theme="animals"):
        grid = {(r, c): mark.text for r, row in enumerate(letter_rows(front)) for c, mark in enumerate(row)}
        answers = {(r, c): mark for r, row in enumerate(letter_rows(key)) for c, mark in enumerate(row)}
        assert len(grid) == 100 and grid == {cell: mark.text for cell, mark in answers.items()}
        words = [mark.text for mark in front if len(mark.text) > 1 and mark.text.isupper()]
        covered = set()
        for word in words:
            lines = (
                [(row + down * step, col + across * step) for step in range(len(word))]
                for (row, col), down, across in product(grid, (-1, 0, 1), (-1, 0, 1))
            )
            [cells] = [line for line in lines if [grid.get(cell) for cell in line] == list(word)]
            covered.update(cells)
        assert len(words) > 5 and covered == {cell for cell, mark in answers.items() if mark.bold}


def test_a_clue_stands_for_its_word_until_the_key():
    [(board, front, key)] = sheets_and_keys("wordsearch", 1, words="kucing = кошка, anjing = σκύλος", shape="heart")
    assert "2. кошка (6)" in text_of(front) and "KUCING" not in text_of(front)
    assert "1. ANJING 2. KUCING" in text_of(key)
    assert [text_of(row).replace(" ", "") for row in letter_rows(front)] == [row.replace(".", "") for row in board.rows]


def test_a_kakuro_key_adds_up_to_the_clues_on_its_sheet():
    for board, front, key in sheets_and_keys("kakuro", 3, size=6, difficulty="easy"):
        clues = [int(mark.text) for mark in front if mark.text.isdigit()]
        assert clues == [int(mark.text) for mark in key if not mark.bold]
        digits = (int(mark.text) for row in in_rows([mark for mark in key if mark.bold]) for mark in row)
        squares = product(range(board.height), range(board.width))
        filled = {cell: next(digits) for cell in squares if board.squares[cell[0]][cell[1]] == 0}
        sums = []
        for row, col, down in product(range(board.height), range(board.width), (0, 1)):
            run = []
            while (cell := (row + down * (len(run) + 1), col + (1 - down) * (len(run) + 1))) in filled:
                run.append(filled[cell])
            if run and (row, col) not in filled:
                assert len(set(run)) == len(run)
                sums.append(sum(run))
        assert sums == clues


def test_an_antimagic_key_completes_its_sheet():
    for _, front, key in sheets_and_keys("antimagic", 3, size=4, difficulty="easy"):
        largest = max(mark.size for mark in key)
        cells = in_rows([mark for mark in key if mark.size == largest])
        givens = [mark.text for row in cells for mark in row if not mark.bold]
        assert givens == [mark.text for mark in front if mark.text.isdigit()]
        rows = [[int(mark.text) for mark in row] for row in cells]
        assert sorted(number for row in rows for number in row) == list(range(1, 17))
        diagonals = [rows[i][i] for i in range(4)], [rows[i][3 - i] for i in range(4)]
        sums = [sum(line) for line in (*rows, *zip(*rows, strict=True), *diagonals)]
        assert sorted(sums) == list(range(min(sums), min(sums) + 10))
        assert sums == [int(mark.text) for mark in key if mark.size < largest]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("wordsearch", {"size": 25, "words": "\n".join(f"{word} = {'a wordy clue ' * 7}" for word in WORDS)}),
        ("wordsearch", {"words": f"{'w' * 24}a = {'W' * 100}\nfig"}),
        ("wordsearch", {"size": 25, "shape": "star"}),
        ("kakuro", {"size": 12, "difficulty": "easy"}),
        ("antimagic", {"size": 9, "difficulty": "blank"}),
    ],
)
def test_the_largest_puzzles_stay_within_the_margins_in_a_longer_language(kind, options):
    _, pdf = printed(kind, 1, Look("Wide " * 16, "letter", Wordy()), **options)
    width, height = PAPERS["letter"]
    for mark in (mark for page in pages_of(pdf) for mark in page):
        assert mark.x >= 36 and mark.x + width_of(mark.text, mark.size, mark.bold) <= width - 36, mark
        assert 36 <= mark.y <= height - 36, mark


def test_pages_hold_embedded_subset_fonts_and_no_pictures():
    title = printable_title("4º ano: Ζώα, Животные, <b>e\u0301</b>")
    _, pdf = printed("wordsearch", 1, Look(title, "letter", ENGLISH))
    assert pages_of(pdf)[0][0].text == "4º ano: Ζώα, Животные, <b>é</b>" and len(pdf) < 100_000
    for page in PdfReader(BytesIO(pdf)).pages:
        assert (page.mediabox.width, page.mediabox.height) == (612, 792) and not page.images
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())


@pytest.mark.parametrize("title", ["Week 动物", "🐱 Pets", "שלום", "हिन्दी", "n" * 81])
def test_a_title_that_cannot_be_printed_is_refused(title):
    with pytest.raises(PuzzleError, match=r"font lacks|at most 80"):
        printable_title(title)


def test_only_kinds_with_art_are_printable():
    assert tuple(PRINTABLE) == ("wordsearch", "kakuro", "antimagic")


def test_a_word_inside_another_does_not_make_the_key_one_of_several():
    (sheet,), pdf = printed("wordsearch", 1, words="cake, pancake")
    assert len(sheet.solved.claims) == 3
    assert "several" not in PdfReader(BytesIO(pdf)).pages[-1].extract_text()
