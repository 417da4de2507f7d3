"""Rows that were copied out of a program or JSON, as `grid = [[1, 0], [3, 4]]`, or out of LaTeX."""

import re

from solvers.reading.text import Line

_STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_LITERAL = re.compile(rf"{_STRING}|None|null|nan|[^\W\d]{{1,2}}+\d*+(?!\w)|[-+.?*\d]++")
_LIST = re.compile(rf"(?:^|(?<=[\[({{=:,\]]))[ \t]*+[\[({{]((?:[\s,]*+(?:{_LITERAL.pattern}))++)[\s,]*+[\])}}]", re.M)
_OPENING = r"[^=\n]{0,60}[=:][\w.\[\] ]{0,30}|[\w. ]{0,20}\("  # such as `square = np.array` or `"grid":`
_BRACKETS = r"[\s\[\](){},;]*+"
_AROUND_A_LIST = re.compile(rf"{_BRACKETS}(?:(?:#|//)(?=.*[^\W\d]{{2}}).*|dtype=[\w.]+{_BRACKETS})?")
_BEFORE_A_LIST = re.compile(rf"(?:{_OPENING}){_BRACKETS}")
_LEAST_LONE_LIST = 9
_LATEX_END = re.compile(r"\\\\ *(?:\\hline *)?$")


def without_latex(lines: list[Line]) -> list[Line]:
    if sum("&" in text and bool(_LATEX_END.search(text)) for _, text in lines) < 2:
        return lines
    rows = (Line(number, _LATEX_END.sub("", text).replace("&", "\t")) for number, text in lines)
    return [row for row in rows if row.text.strip() != "\\hline"]


def without_code(lines: list[Line]) -> list[Line]:
    """Each list's items on a line, with tabs between them. A list of words or of solid rows gives a line for each."""
    text = "\n".join(line.text for line in lines)
    lists = [found for found in _LIST.finditer(text) if _is_data(found[1])]
    if not lists or (len(lists) == 1 and not _is_strings(lists[0][1]) and len(_items(lists[0][1])) < _LEAST_LONE_LIST):
        return lines
    result: list[Line] = []
    place = done = 0  # in the lines, and in the text
    for found in lists:
        result += _between(text[done : found.start()], lines, place, opens_a_list=True)
        place += text.count("\n", done, found.start())
        items = _items(found[1])
        are_lines = _is_strings(found[1]) and all(len(item) > 1 and _is_word_or_row(item) for item in items)
        result += [Line(lines[place].number, item) for item in (items if are_lines else ["\t".join(items)])]
        place, done = place + found[0].count("\n"), found.end()
    return result + _between(text[done:], lines, place, opens_a_list=False)


def _is_strings(inside: str) -> bool:
    return "'" in inside or '"' in inside


def _is_data(inside: str) -> bool:
    """Two numbers in brackets are more often a kakuro's clue, or the lengths of two words."""
    return _is_strings(inside) or len(_items(inside)) > 2


def _is_word_or_row(item: str) -> bool:
    return " " in item or any(map(str.isalpha, item))


def _items(inside: str) -> list[str]:
    found = _LITERAL.findall(inside)
    return [re.sub(r"\\([\\\"'])", r"\1", item[1:-1]) if item[0] in "\"'" else item for item in found]


def _between(text: str, lines: list[Line], place: int, opens_a_list: bool) -> list[Line]:
    """What is not code. Where one list of rows ends and another list starts, that is a blank line."""
    parts = text.split("\n")
    kept = []
    for at, part in enumerate(parts):
        number = lines[place + at].number
        is_opening = opens_a_list and (at == len(parts) - 1 or part.rstrip().endswith(("[", "(", "{")))
        if is_opening and _BEFORE_A_LIST.fullmatch(part):
            kept += [] if part.lower().startswith("row") else [Line(number, "")]
        elif not _AROUND_A_LIST.fullmatch(part) or (not part and 0 < at < len(parts) - 1):
            kept.append(Line(number, part))
    return kept
