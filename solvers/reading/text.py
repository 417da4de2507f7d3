"""Tidying pasted or saved text into numbered lines and rows of cells."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from solvers.puzzle import PuzzleError
from solvers.wording import Template, Text, listed, quoted

MAX_BYTES = 256 * 1024

T = TypeVar("T")

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_BOX_DRAWING = str.maketrans(
    dict.fromkeys("│┃║", "|")
    | dict.fromkeys("─━═", "-")
    | dict.fromkeys("┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝╭╮╰╯╞╪╡╒╤╕╘╧╛", "+")
)
_LINE_BREAK = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_ROW_BREAK = re.compile(r"(?<=\s)/(?=\s|$)")
_CLUED = re.compile(r"[^\W\d]{2}\W{0,3}(?:[=\t,;]| [-–] |: ).{0,100}[^\W\d]{2}")
_SYMBOL_RUN = re.compile(r"[^\w\x00-\x7f]{32}")
# Any other word after a fence may be the puzzle's first row.
_FENCE = re.compile(
    r"(`{3,}|~{3,})(te?xt|plain(text)?|[ct]sv|py(thon)?|js(on)?|ya?ml|md|markdown|(ba)?sh|console|ini|fix|ansi)?", re.I
)
_DELIMITER_NOTE = re.compile(r"\Asep=[\t;|,](?=[\r\n])", re.I)  # a spreadsheet's first line
_MARKDOWN_RULE = re.compile(r":?--+:?|:-:?|-:")
_SIZE = re.compile(r"(?:(?:n|size|order)\W*)?([0-9]{1,4})(?:[\s,;|x×*]+([0-9]{1,4}))?", re.I)
_OTHER_SIZE = Template("Line {line} gives the size as {first} by {second}, but the grid is {height} by {width}.")


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


class Row(NamedTuple):
    number: int
    cells: list[str]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PuzzleError(Text("That is more than {most} KB, the limit for a puzzle.", most=MAX_BYTES // 1024))


def left_out(skipped: Iterable[tuple[int, str]]) -> list[Text]:
    """A note of what a reader passed over, if any of it says anything."""
    parts = [
        Text("{typed} (line {line})", typed=quoted(text.strip(" \t,;|")), line=number)
        for number, text in sorted(set(skipped))
        if any(map(str.isalnum, text))
    ]
    return [Text("Left out: {parts}.", parts=listed(parts, most=5))] if parts else []


def lines_of(text: str, indented: bool = False, keeps_slashes: bool = False) -> list[Line]:
    """The lines that matter, with blank ones kept only between others. Tabs at either end are kept."""
    check_size(len(text))
    text = _DELIMITER_NOTE.sub("", _normalised(text))
    lines = [Line(number, line) for number, line in enumerate(_unquoted(_LINE_BREAK.split(text)), 1)]
    if "`" in text or "~" in text:
        lines = _unfenced(lines)
    # In a taller grid, a slash between spaces belongs to a cell, and in a list of several lines to a clue.
    if "/" in text and not keeps_slashes and sum(bool(_ROW_BREAK.search(line.text)) for line in lines) <= 2:
        lines = [Line(line.number, part) for line in lines for part in _rows_on(line.text, "\n" in text)]
    # A line of tabs is a spreadsheet's row of empty cells.
    is_tabbed = "\t\t" in text and delimiter_of(lines) == "\t"
    filled = span_of(lines, lambda line: line.text.strip() or (is_tabbed and "\t\t" in line.text))
    if not filled:
        raise PuzzleError(Text("There is no puzzle in that: it is empty."))
    lines = lines[filled.start : filled.stop]
    return lines if indented else [Line(number, line.strip(" ")) for number, line in lines]


def span_of(items: Sequence[T], belongs: Callable[[T], object]) -> range:
    """From the first that belongs to the last. What stands between them is not looked at."""
    places = range(len(items))
    start = next((at for at in places if belongs(items[at])), len(items))
    return range(start, next((at + 1 for at in reversed(places[start:]) if belongs(items[at])), start))


def _normalised(text: str) -> str:
    if text.isascii():
        return text.replace("\x1a", "")
    text = text.translate(_INVISIBLE)
    # Normalising takes time that grows with the square of a run of accents.
    for run in _SYMBOL_RUN.finditer(text):
        if all(unicodedata.category(character).startswith("M") for character in run[0]):
            number = len(_LINE_BREAK.findall(text, 0, run.start())) + 1
            raise PuzzleError(Text("Line {line} piles too many accents on one letter.", line=number))
    return _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text).translate(_BOX_DRAWING))


def _rows_on(text: str, may_be_a_clue: bool) -> list[str]:
    parts = _ROW_BREAK.split(text)
    if may_be_a_clue and _CLUED.search(parts[0]):
        return [text]
    return parts[:-1] if len(parts) > 1 and not parts[-1].strip() else parts


def _unquoted(texts: list[str]) -> list[str]:
    """Without the > that a chat or an email puts before every line of a quotation."""
    is_quoted = all(text.startswith("> ") or text.strip() in ("", ">") for text in texts)
    return [text[2:] for text in texts] if is_quoted else texts


def _unfenced(lines: list[Line]) -> list[Line]:
    """Without Markdown's code fences. What stands around them is left for the reader to take or skip."""
    return [
        Line(line.number, line.text.strip(" ").strip("`") if "`" in line.text else line.text)
        for line in lines
        if not _FENCE.fullmatch(line.text.strip())
    ]


def stated_size(text: str) -> tuple[int, ...]:
    """The one or two numbers of a size header such as "5", "5 4" or "Size: 5x4". Any other line has none."""
    found = _SIZE.fullmatch(text.replace('"', "").strip(" \t,;|"))
    return tuple(int(side) for side in found.groups() if side) if found else ()


def check_stated_size(line: Line, height: int, width: int, border: int = 0) -> None:
    """A header may give the sides in either order, and with or without a border."""
    size = stated_size(line.text)
    if size and set(size) not in ({height, width}, {height - border, width - border}):
        raise PuzzleError(
            _OTHER_SIZE.fill(line=line.number, first=size[0], second=size[-1], height=height, width=width)
        )


def delimiter_of(lines: Sequence[Line]) -> str | None:
    """The first delimiter that most lines use, or None if cells are apart by spaces."""
    for candidate in delimiters_in(lines):
        filled = [line.text for line in lines if line.text.strip() and not is_rule(line.text)]
        # A tab at the end of a line of spaced cells is only trailing space.
        using = sum(candidate in (text.strip() if " " in text.strip() else text) for text in filled)
        if using * 2 > len(filled):
            return candidate
    return None


def delimiters_in(lines: Sequence[Line]) -> list[str]:
    text = "".join([line.text for line in lines])
    return [delimiter for delimiter in "\t;|," if delimiter in text]


def rows_of(lines: Sequence[Line], delimiter: str | None) -> list[Row]:
    """Each line's cells, unquoted and trimmed. A blank line has none; a table's rules and frame are dropped."""
    rows = [Row(line.number, _cells(line, delimiter)) for line in lines if not is_rule(line.text)]
    if delimiter == "|":
        table = [row.cells for row in rows if len(row.cells) > 2]
        if table and all(cells[0] == cells[-1] == "" for cells in table):
            return [Row(row.number, row.cells[1:-1] if len(row.cells) > 2 else row.cells) for row in rows]
    return rows


def is_rule(text: str) -> bool:
    if not text.strip(" |+:=-") and ("---" in text or "===" in text):
        return True
    return "|" in text and all(_MARKDOWN_RULE.fullmatch(cell.strip()) for cell in text.strip("|").split("|"))


def _cells(line: Line, delimiter: str | None) -> list[str]:
    if delimiter is None or not line.text:
        # A spreadsheet quotes a whole row that was typed into one cell, or else every cell.
        return (line.text.replace('"', " ") if line.text[:1] == line.text[-1:] == '"' else line.text).split()
    try:
        return [cell.strip() for cell in next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        raise PuzzleError(Text("Line {line} cannot be split into cells: one is too long.", line=line.number)) from None
