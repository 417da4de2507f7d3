"""Bytes to text, for a puzzle's file and for `.env`."""

import re
from typing import NamedTuple

from solvers.puzzle import PuzzleError
from solvers.reading.text import check_size
from solvers.wording import Text

_LEGACY = "Windows-1252"
# A grid of letters looks like no language, so a free choice among all encodings would misread it.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _LEGACY)
# UTF-16 misread: half of a Latin, Greek or Cyrillic letter, or a line break or comma with its bytes swapped.
_WIDE = re.compile("[\0\3\4\u0a00\u2c00]")
_NOT_TEXT = Text(
    "That file is not text, or its encoding is unclear, as in UTF-16 with no byte-order mark. "
    "Save it as plain text or CSV, in UTF-8."
)
_OTHER_FORMATS: dict[bytes | tuple[bytes, ...], Text] = {
    b"\xd0\xcf\x11\xe0": Text(
        "I cannot open that spreadsheet, document or zip file. Save it as .xlsx, .docx or plain text."
    ),
    (b"%PDF", b"\x89PNG", b"\xff\xd8\xff"): Text("That file is a picture or PDF. Give the words as text."),
    (b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"\0\0\0\x18ftyp", b"\0\0\0\x1cftyp"): Text(
        "I cannot read that sort of picture. Send a PNG, JPEG or WebP file."
    ),
    b"\x1f\x8b": Text("That file is compressed. Save the puzzle as plain text or CSV."),
    b"{\\rtf": Text("That file is rich text. Save the puzzle as plain text or CSV."),
}


class Decoded(NamedTuple):
    text: str
    assumed: str | None  # the name of a legacy encoding, which the bytes alone cannot prove

    @property
    def notes(self) -> tuple[Text, ...]:
        note = Text("The file was read as {encoding}. If letters look wrong, save it as UTF-8.", encoding=self.assumed)
        return (note,) if self.assumed else ()


def decoded(data: bytes) -> Decoded | None:
    """None if the bytes are not text."""
    if data.isascii() and not _WIDE.search(data.decode()):
        return Decoded(data.decode(), None)
    import chardet  # takes longer to load than most commands take to run

    # It names no encoding for a grid that starts like a binary file, as a first row of BM… or MZ… does.
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if _WIDE.search(text) else Decoded(text, _LEGACY if encoding == _LEGACY else None)


def puzzle_text(data: bytes) -> Decoded:
    """Raises PuzzleError, which says what the file is instead."""
    for signature, refusal in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise PuzzleError(refusal)
    check_size(len(data))
    if found := decoded(data):
        return found
    raise PuzzleError(_NOT_TEXT)
