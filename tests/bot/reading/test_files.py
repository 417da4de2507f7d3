from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from docx import Document
from openpyxl import Workbook

from bot.reading.choosing import read_source
from bot.reading.files import read_file
from bot.reading.wordlist import read_list
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget, PuzzleError

GRID = "P L U M X Q\nE Z K I W I\nA F I G T R\nR B H O D D\nV L I M E S"
FRUIT = f"{GRID}\n\nPLUM\nPEAR\nKIWI"
SHAPED = ". . P . .\n. F I G .\nL I M E S\n\nFIG\nLIME"
KAKURO = "# # # 10\\ 17\\\n# 7\\ 11\\12 . .\n\\30 . . . .\n\\3 . . # #"
SQUARE = "1 . 3 12\n15 9 . 10\n. 2 16 8\n14 6 11 ."
FULL = "1 13 3 12\n15 9 4 10\n7 2 16 8\n14 6 11 5"


def read_text(text, kind):
    return read_source(text, kind, Budget())


def written(reading):
    assert not reading.refusal and not reading.doubts
    puzzle = puzzle_of(reading.kind)
    return puzzle.write(puzzle.read(reading.text))


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def workbook(*sheets):
    book = Workbook()
    for text in sheets:
        sheet = book.create_sheet()
        for row, line in enumerate(text.splitlines(), 2):
            for col, cell in enumerate(line.split(), 2):
                sheet.cell(row, col, int(cell) if cell.isdigit() else None if cell == "." else cell)
    return saved(book)


@pytest.mark.parametrize(
    ("text", "clean", "said"),
    [
        (f"{GRID}\n\no\tPlum\no\tPear\no\tKiwi", FRUIT, ""),
        (f"{GRID}\n\na) plum (4)\nb) pear (4)\nc) kiwi (4)", FRUIT, ""),
        (f"{GRID}\n\nFruit: plum, pear and kiwi", FRUIT, "“Fruit” (line 7)"),
        (f"{FRUIT}\nGood luck!", FRUIT, "Good luck!"),
        (FRUIT.replace(" ", ",").replace("Q", "Q,Remarks"), FRUIT, "Remarks"),
        (GRID.replace(" ", ",") + "\n\nPLUM,,,,,,ok\nPEAR,,,,,,\nKIWI,,,,,,new", FRUIT, "“ok” (line 7)"),
        (f"{FRUIT}\n\nP L U M . .\nE . K I W I\nA . . . . .\nR . . . . .\n. . . . . .", FRUIT, "line 11"),
        (f"{FRUIT}\nAnswers\nPLUM--\nE-KIWI\nA-----\nR-----\n-LIME-", FRUIT, "Answers"),
        (FRUIT.replace(" ", "\n").replace("KIWI", "KIWI\nZIO"), FRUIT + "\nZIO", ""),
        (f"{GRID}\n\nplum - a b, c d\npear: green", f"{GRID}\n\nPLUM = a b, c d\nPEAR = green", ""),
        (f"{GRID}\n\nplum\tpurple\npear\tgreen", f"{GRID}\n\nPLUM = purple\nPEAR = green", "clues"),
        (",,P,,\n,F,I,G,\nL,I,M,E,S\n,,,,\nFIG,,,,\nLIME,,,,", SHAPED, ""),
        ("    P\n  F I G\nL I M E S\n\nFIG\nLIME", SHAPED, ""),
        ("..P..\n.FIG.\nLIMES\n\nFIG\nLIME", SHAPED, ""),
        (SHAPED.replace(".", "#"), SHAPED, ""),
        (". . . . .\n" + SHAPED, ". . . . .\n" + SHAPED, ""),
        ("4,5\n*,*,*,C10,C17\n*,C7,F12C11,?,?\nF30,?,?,?,?\nF3,?,?,*,*", KAKURO, ""),
        (f"Tuesday\n{KAKURO}\nby the editor", KAKURO, "“Tuesday” (line 1) and “by the editor” (line 6)"),
        ("1,13,3,12,29\n15,9,4,10,38\n7,2,16,8,33\n14,6,11,5,36\n37,30,34,35,", FULL, "sums"),
        ("1 . 3 12 = 29\n15 9 . 10 = 38\n. 2 16 8 = 33\n14 6 11 . = 36", SQUARE, "sums"),
        (FULL + "\n37 30 34 35", FULL, "sums"),
        ("square = [[1, 0, 3, 12], [15, 9, 0, 10], [0, 2, 16, 8], [14, 6, 11, 0]]", SQUARE, ""),
        ("int a[4][4] = {{1,0,3,12},\n{15,9,0,10},\n{0,2,16,8},\n{14,6,11,0}};", SQUARE, ""),
        (SQUARE.replace(" ", "\n"), SQUARE, ""),
    ],
)
def test_forms_that_people_have_read_like_clean_ones_and_own_up_to_what_was_left(text, clean, said):
    reading = read_text(text, None)
    assert written(reading) == written(read_text(clean, None)) == clean
    assert said in " ".join(reading.notes) and bool(said) == bool(reading.notes)


def test_accents_that_only_the_grid_has():
    puzzle = puzzle_of("wordsearch")
    assert puzzle.solve(puzzle.read("C A F É\nX X X X\n\ncafe"), Budget()).solution == {"CAFE": [[1, 1, 1, 4]]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Fruit\n{GRID}", "no words"),
        (f"My word search\nName: ___\nFind the fruit\n{GRID}\n\nPage 1", "no words"),
        ("# # #\n# . .\n# . .", "no clues"),
        ("hello there, how are you", "cannot tell"),
        (FULL.replace(" 9", ""), "Line 2 has 3 cells"),
    ],
)
def test_what_is_no_puzzle_comes_back_with_the_cause(text, cause):
    reading = read_text(text, "kakuro" if "#" in text else "wordsearch" if GRID in text else None)
    assert cause in reading.refusal and reading.text == text


def test_guesses_that_change_the_answer_are_doubts():
    assert "rows of" in read_text(FRUIT.replace(" ", "\n").replace("PEAR\n", ""), "wordsearch").doubts[0]
    assert "None of the words" in read_text(f"{GRID}\n\nCOW\nHEN", "wordsearch").doubts[0]


@pytest.mark.parametrize("sheets", [[FRUIT], FRUIT.split("\n\n"), [SHAPED], [KAKURO], [SQUARE]])
def test_spreadsheets(sheets):
    assert written(read_file(workbook(*sheets), None, Budget())) == "\n\n".join(sheets)


def test_a_document_with_its_grid_in_a_table_beside_the_list():
    document = Document()
    document.add_heading("Friday fruit")
    left, right = document.add_table(1, 2).rows[0].cells
    for row, letters in zip(left.add_table(5, 6).rows, GRID.splitlines(), strict=True):
        for cell, letter in zip(row.cells, letters.split(), strict=True):
            cell.text = letter
    for word in ("Plum", "Pear", "Kiwi"):
        right.add_paragraph(word, "List Bullet")
    assert written(read_file(saved(document), None, Budget())) == FRUIT


def test_a_documents_tracked_changes_are_read_as_accepted():
    runs = "<w:r><w:t>plum, </w:t></w:r><w:del><w:r><w:delText>fig</w:delText></w:r></w:del>"
    body = f"<w:body><w:p>{runs}<w:ins><w:r><w:t>pear</w:t><w:br/><w:t>kiwi</w:t></w:r></w:ins></w:p>"
    data = repacked(Document(), "word/document.xml", "<w:body>", body)
    assert read_list(data, budget=Budget()).text == "PLUM\nPEAR\nKIWI"


def test_a_word_list_in_a_spreadsheet():
    found = read_list(workbook("Word Meaning\nkucing cat\nanjing dog"), budget=Budget())
    assert found.text == "KUCING = cat\nANJING = dog"


def test_office_files_past_a_limit_or_damaged_are_refused():
    with ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(21 << 20))
    far = Workbook()
    for row in range(1, 9):
        far.active[f"XFD{row}"] = "A"
    for data, cause in [
        (bomb.getvalue(), "20 MiB unpacked"),
        (b"PK\x03\x04" + bytes(1 << 20), "1 MiB"),
        (workbook(FRUIT)[:-40], "cannot open"),
        (saved(far), "100,000 cells"),
        (b"%PDF-" + bytes(10 << 20), "10 MiB"),
    ]:
        with pytest.raises(PuzzleError, match=cause):
            read_file(data, None, Budget())


def repacked(document, part, old, new):
    with ZipFile(BytesIO(saved(document))) as before, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as after:
        for name in before.namelist():
            text = before.read(name)
            assert name != part or old.encode() in text
            after.writestr(name, text.replace(old.encode(), new.encode(), 1) if name == part else text)
    return file.getvalue()


LONG_CELL = f'<c t="inlineStr"><is><t>{"a" * 9000}</t></is></c>'
SHEET = '<sheet xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" sheetId="1" r:id="rId1"/>'
UNFOLDING = {
    "paragraphs": (Document, "word/document.xml", "<w:body>", "<w:p/>" * 400_000, "300,000 XML tags"),
    "cells": (Document, "word/document.xml", "<w:body>", f"<w:tbl><w:tr>{'<w:tc/>' * 400_000}</w:tr></w:tbl>", "tags"),
    "styles": (Workbook, "xl/styles.xml", "<fonts", "<a/>" * 400_000, "tags"),
    "sheets": (Workbook, "xl/workbook.xml", "<sheets>", SHEET * 60, "50 sheets"),
    "entities": (Workbook, "xl/worksheets/sheet1.xml", "", '<!DOCTYPE a [<!ENTITY b "c">]>', "tags"),
    "text": (Workbook, "xl/worksheets/sheet1.xml", "<sheetData>", f"<row>{LONG_CELL * 40}</row>", "256 KB of text"),
}


@pytest.mark.parametrize("case", UNFOLDING)
def test_a_small_office_file_that_unfolds_into_far_too_much_is_refused_within_a_few_steps(case):
    make, part, place, added, limit = UNFOLDING[case]
    data, budget = repacked(make(), part, place, place + added), Budget()
    with pytest.raises(PuzzleError, match=limit):
        read_file(data, None, budget)
    assert len(data) < 50_000 and budget.steps < 500


@pytest.mark.parametrize("steps", [1, 90, 140])
def test_office_files_obey_the_budget(steps):
    for data in (
        workbook(FRUIT, FRUIT),
        repacked(Document(), "word/document.xml", "<w:body>", "<w:body>" + "<w:p/>" * 99),
    ):
        with pytest.raises(PuzzleError, match="took more than 10 s"):
            read_file(data, None, Budget(max_steps=steps))
