"""What is the same for every kind: a sheet's heading and foot, and the pages of keys."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, Protocol

from reportlab.pdfgen.canvas import Canvas

from bot.kinds import PRINTABLE
from bot.paper import PAPERS
from bot.paper.fonts import font, in_font, lacking, size_to_fit, width_of
from bot.paper.pen import GREY, Box, Pen
from bot.paper.sheets import Look, Sheet
from solvers.catalogue import puzzle_of
from solvers.puzzle import BoardT, Budget
from solvers.wording import Text, joined, verbatim

_MARGIN = 45.0
_GAP = 18.0
_FOOT = 22.0
_TITLE_SIZE, _SMALLEST_TITLE = 24.0, 16.0
_KEYS = Text("Answer keys")


class PaperArt(Protocol[BoardT]):
    KEY_HAS_EVERY_ANSWER: bool  # or else a key may show only one of several solutions

    def subject(self, board: BoardT) -> str:
        """What the puzzle is about, if anything."""

    def instruction(self, sheet: Sheet[BoardT]) -> Text: ...

    def draw_sheet(self, pen: Pen, box: Box, board: BoardT) -> None: ...

    def keys_a_page(self, board: BoardT) -> tuple[int, int]:
        """Columns and rows."""

    def draw_key(self, pen: Pen, box: Box, solved: BoardT) -> None: ...


def bound(kind: str, sheets: Sequence[Sheet[Any]], look: Look, budget: Budget) -> bytes:
    """All of the sheets, then their keys."""
    art = PRINTABLE[kind].paper()
    puzzle, (width, height) = puzzle_of(kind), PAPERS[look.paper]
    pdf = BytesIO()
    # Its usual first font is Helvetica, which would not be embedded. The stubs take this name for a number.
    canvas = Canvas(pdf, (width, height), initialFontName=font(False).fontName)  # type: ignore[arg-type]
    pen = Pen(canvas, height, look.language)
    page = Box(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
    general = look.title or pen.word(puzzle.title)
    canvas.setTitle(general)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Tekateki")

    for number, sheet in enumerate(sheets, 1):
        subject = art.subject(sheet.made.board)
        title = look.title or ("" if lacking(subject) else in_font(subject)) or general
        box = _name_line(pen, _heading(pen, page, title, _numbered(number)))
        box = pen.paragraph(box, art.instruction(sheet), 11)
        art.draw_sheet(pen, Box(box.left, box.top + _GAP, box.width, box.height - _GAP - _FOOT), sheet.made.board)
        foot = joined([puzzle.title, puzzle.grade(sheet.made.difficulty)], " · ")
        pen.write(page.at(0.5, 1), pen.word(foot), 8, ink=GREY)
        canvas.showPage()
        budget.spend()

    columns, rows = min(art.keys_a_page(sheet.made.board) for sheet in sheets)
    if len(sheets) <= 2:  # they have the page to themselves
        columns, rows = 1, 2
    for first in range(0, len(sheets), columns * rows):
        places = _divided(_heading(pen, page, general, _KEYS), columns, rows)
        for number, (sheet, box) in enumerate(zip(sheets[first:], places, strict=False), first + 1):
            is_partial = sheet.has_other_solutions and not art.KEY_HAS_EVERY_ANSWER
            others = Text("One of several solutions") if is_partial else None
            caption = pen.word(joined([_numbered(number), others], " · "))
            size = size_to_fit(caption, 10, box.width, bold=True)
            pen.write((box.at()[0], box.top + 5), caption, size, bold=True)
            art.draw_key(pen, box.below(box.top + 16), sheet.solved)
        canvas.showPage()
        budget.spend()
    canvas.save()
    return pdf.getvalue()


def _numbered(number: int) -> Text:
    return Text("Sheet {number}", number=number)


def _heading(pen: Pen, page: Box, title: str, corner: Text) -> Box:
    label = pen.word(corner)
    room = page.width - width_of(label, 12, bold=True) - _GAP
    size = max(size_to_fit(title, _TITLE_SIZE, room - 1, bold=True), _SMALLEST_TITLE)
    rest = pen.paragraph(page._replace(width=room), verbatim(title), size, bold=True)
    pen.write((page.right, page.top + size * 0.7), label, 12, "right", bold=True)
    return page.below(rest.top + 12)


def _name_line(pen: Pen, box: Box) -> Box:
    middle = box.top + 10
    for label, start, end in ((Text("Name:"), 0.0, 0.64), (Text("Date:"), 0.68, 1.0)):
        left, words = box.at(start)[0], pen.word(label)
        pen.write((left, middle), words, 11, "left")
        pen.lines([((left + width_of(words, 11) + 6, middle + 5), (box.at(end)[0], middle + 5))], 0.5)
    return box.below(middle + _GAP)


def _divided(box: Box, columns: int, rows: int) -> list[Box]:
    across, down = (box.width + _GAP) / columns, (box.height + _GAP) / rows
    return [
        Box(box.left + col * across, box.top + row * down, across - _GAP, down - _GAP)
        for row in range(rows)
        for col in range(columns)
    ]
