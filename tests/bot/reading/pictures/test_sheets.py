"""Worksheets as other people's programs set them: as a PDF with its own text, and as a screenshot of that."""

from io import BytesIO

import pypdfium2
import pytest
from pypdf import PdfWriter
from reportlab.pdfgen.canvas import Canvas

from bot.reading.files import read_file
from bot.reading.pictures import engine
from solvers.puzzle import Budget, PuzzleError
from tests.bot.reading.pictures.prints import made, parts, parts_of, saved

FEW = "tiger, zebra, camel, otter, lion, mouse"
MANY = (
    "anchor, beacon, cabin, canoe, cargo, coast, coral, deck, dock, ferry, harbor, hull, keel, mast, oar, pier, "
    "port, raft, reef, rope, sail, shell, tide, wave"
)
TOP, LEFT, STEP = 740, 70, 26


def page_of(draw):
    file = BytesIO()
    canvas = Canvas(file, pageCompression=0)
    draw(canvas)
    canvas.save()
    return file.getvalue()


def sheet(text, *, per_line=1, size=12, gap=30, case=str.upper, heading=None, overleaf=()):
    rows, words = parts(text)
    words = [case(word) for word in sorted(words)]

    def draw(canvas):
        canvas.setFont("Helvetica", 15)
        canvas.drawString(LEFT, TOP + 50, "Name: ____________")
        for row, cells in enumerate(rows):
            for col, letter in enumerate(cells):
                if letter.isalpha():
                    canvas.drawCentredString(LEFT + col * STEP, TOP - row * STEP, case(letter))
        top = TOP - len(rows) * STEP - gap
        if heading:
            canvas.setFont("Helvetica-Bold", size)
            canvas.drawString(LEFT / 2, top + 1.3 * size, heading)
        canvas.setFont("Helvetica", size)
        for number, start in enumerate(range(0, len(words), per_line)):
            canvas.drawString(LEFT / 2, top - number * 1.3 * size, ", ".join(words[start : start + per_line]))
        canvas.showPage()
        for number, line in enumerate(overleaf):
            canvas.drawString(LEFT, TOP - number * STEP, line)

    return page_of(draw)


def screenshot(pdf):
    return saved(pypdfium2.PdfDocument(pdf)[0].render(scale=2).to_pil())


def read(data):
    return read_file(data, None, Budget(120))


SHEETS = {
    "lines that span the page": (MANY, 14, {"per_line": 12, "size": 11}),
    "a sparse page": (FEW, 8, {"gap": 300}),
    "small letters": (FEW, 8, {"case": str.lower}),
    "lines set close under a heading": (FEW, 8, {"heading": "Animals"}),
}


@pytest.mark.parametrize(("words", "size", "layout"), SHEETS.values(), ids=SHEETS)
def test_a_pdf_is_read_from_its_own_text(monkeypatch, words, size, layout):
    monkeypatch.delattr(engine, "read_frames")
    text = made("wordsearch", words=words, size=size)
    reading = read(sheet(text, **layout))
    assert (parts_of(reading), reading.doubts) == (parts(text), ())


@pytest.mark.parametrize(("words", "size", "layout"), SHEETS.values(), ids=SHEETS)
def test_a_screenshot_of_it_loses_and_changes_no_word(words, size, layout):
    text = made("wordsearch", words=words, size=size)
    assert parts_of(read(screenshot(sheet(text, **layout))))[1] == parts(text)[1]


def test_the_holes_of_a_shaped_grid_are_kept():
    text = made("wordsearch", words=FEW, size=11, shape="diamond")
    assert parts_of(read(sheet(text))) == parts(text)


def test_a_list_that_runs_on_to_the_next_page_is_whole():
    text = made("wordsearch", words=FEW, size=8)
    *first, last = text.splitlines()
    assert parts_of(read(sheet("\n".join(first), overleaf=[last]))) == parts(text)


def test_a_next_page_with_no_more_words_is_not_read():
    text = made("wordsearch", words=FEW, size=8)
    reading = read(sheet(text, overleaf=["Answers", "TIGER (3,4) NE", "Credits"]))
    assert (parts_of(reading), reading.doubts) == (parts(text), ())


def test_words_that_ran_together_are_a_doubt():
    text = made("wordsearch", words=FEW, size=8)
    assert "PUMA LYNX is in the list" in read(sheet(f"{text}\nPUMA LYNX")).doubts[0]


def test_a_scanners_hidden_guess_at_the_text_is_not_believed():
    def draw(canvas):
        hidden = canvas.beginText(LEFT, TOP)
        hidden.setTextRenderMode(3)
        hidden.textLines(made("wordsearch", words=FEW, size=8))
        canvas.drawText(hidden)

    with pytest.raises(PuzzleError, match="no puzzle"):
        read(page_of(draw))


def test_a_page_of_endless_shapes_is_refused_by_its_limit():
    writer = PdfWriter(BytesIO(page_of(lambda canvas: canvas.addLiteral("0 0 1 1 re f\n" * 900_000))))
    writer.pages[0].compress_content_streams()
    writer.write(file := BytesIO())
    with pytest.raises(PuzzleError, match="10 MB"):
        read(file.getvalue())
