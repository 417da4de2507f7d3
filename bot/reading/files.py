"""The one way in for a file, whatever it holds. What it is goes by its bytes; its name only picks an early limit."""

import re

from msgspec.structs import replace

from bot.reading.kinds import read_text
from bot.reading.office import MIB, check_office_size, office_text
from bot.reading.reading import Reading
from bot.reading.text import Decoded, puzzle_text
from solvers.puzzle import Budget, PuzzleError
from solvers.reading.text import check_size
from solvers.wording import Text

MAX_PICTURE_BYTES = 10 * MIB  # the largest of the limits

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|%PDF-", re.DOTALL)
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".pdf")
_NO_EXTRA = Text(
    "Reading pictures and PDFs needs the photos extra, which the host can add with: uv sync --extra photos. "
    "Until then, give the puzzle as text."
)


def check_upload(name: str, size: int) -> None:
    """Before a file is downloaded."""
    if name.lower().endswith(_PICTURE_SUFFIXES):
        _check_picture_size(size)
    elif name.lower().endswith((".xlsx", ".docx")):
        check_office_size(size)
    else:
        check_size(size)


def _check_picture_size(size: int) -> None:
    if size > MAX_PICTURE_BYTES:
        most = MAX_PICTURE_BYTES // MIB
        raise PuzzleError(Text("That is more than {most} MiB, the limit for a picture or PDF.", most=most))


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def text_in(data: bytes) -> Decoded:
    """The text of a plain file, a spreadsheet or a document. Raises PuzzleError."""
    return Decoded(office_text(data), None) if data.startswith(b"PK\x03\x04") else puzzle_text(data)


def read_file(data: bytes, kind: str | None, budget: Budget) -> Reading:
    """Raises PuzzleError if there is not even a text to mend."""
    if is_picture(data):
        return _read_picture(data, kind, budget)
    found = text_in(data)
    reading = read_text(found.text, kind)
    return replace(reading, notes=found.notes + reading.notes)


def _read_picture(data: bytes, kind: str | None, budget: Budget) -> Reading:
    _check_picture_size(len(data))
    try:
        from bot.reading.pictures import read_picture

        reading = read_picture(data, kind, budget)
    except ModuleNotFoundError:
        raise PuzzleError(_NO_EXTRA) from None
    checked = read_text(reading.text, reading.kind)
    return replace(reading, refusal=checked.refusal, board=checked.board)
