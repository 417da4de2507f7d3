"""Bytes to text, for a puzzle's file and for `.env`."""

import re
from typing import NamedTuple

from solvers.wording import Text

_LEGACY = "Windows-1252"
# A grid of letters looks like no language, so a free choice among all encodings would misread it.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _LEGACY)
_CONTROL = re.compile("[\0-\x08]")


class Decoded(NamedTuple):
    text: str
    assumed: str | None  # the name of a legacy encoding, which the bytes alone cannot prove

    @property
    def notes(self) -> tuple[Text, ...]:
        note = Text("The file was read as {encoding}. If letters look wrong, save it as UTF-8.", encoding=self.assumed)
        return (note,) if self.assumed else ()


def decoded(data: bytes) -> Decoded | None:
    """None if the bytes are not text."""
    import chardet  # only commands that read a file need wait for it

    # It names no encoding for a grid that starts like a binary file, as a first row of BM… or MZ… does.
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else Decoded(text, _LEGACY if encoding == _LEGACY else None)
