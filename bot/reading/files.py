"""The one way in for a file, whatever it holds. What it is goes by its bytes; its name only picks an early limit."""

import re

from msgspec.structs import replace

from bot.reading.choosing import read_source
from bot.reading.office import CANNOT_OPEN, MIB, check_office_size, office_cells
from bot.reading.reading import Reading
from bot.reading.text import decoded
from solvers.puzzle import Budget, GaveUp, PuzzleError
from solvers.reading.cells import Source
from solvers.reading.text import check_size
from solvers.wording import Template, Text

MAX_PICTURE_BYTES = 10 * MIB  # the largest of the limits

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|%PDF-", re.DOTALL)
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".pdf")
_NO_EXTRA = Text(
    "Reading pictures and PDFs needs the photos extra, which the host can add with: uv sync --extra photos. "
    "Until then, give the puzzle as text."
)
_TOO_SLOW = Template("That file took more than {seconds} s to read, the limit. Copy what you need into a new file.")
_NOT_TEXT = Text(
    "That file is not text, or its encoding is unclear, as in UTF-16 with no byte-order mark. "
    "Save it as plain text or CSV, in UTF-8."
)
_OTHER_FORMATS: dict[bytes | tuple[bytes, ...], Text] = {
    b"\xd0\xcf\x11\xe0": CANNOT_OPEN,
    (b"%PDF", b"\x89PNG", b"\xff\xd8\xff"): Text("That file is a picture or PDF. Give the words as text."),
    (b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"\0\0\0\x18ftyp", b"\0\0\0\x1cftyp"): Text(
        "I cannot read that sort of picture. Send a PNG, JPEG or WebP file."
    ),
    b"\x1f\x8b": Text("That file is compressed. Save the puzzle as plain text or CSV."),
    b"{\\rtf": Text("That file is rich text. Save the puzzle as plain text or CSV."),
}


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


def contents_of(data: bytes, budget: Budget) -> tuple[Source, tuple[Text, ...]]:
    """A plain file's text, or the cells of a spreadsheet or document, and what was assumed. Raises PuzzleError."""
    if data.startswith(b"PK\x03\x04"):
        try:
            return office_cells(data, budget), ()
        except GaveUp:
            raise PuzzleError(_TOO_SLOW.fill(seconds=budget.seconds)) from None
    for signature, refusal in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise PuzzleError(refusal)
    check_size(len(data))
    if found := decoded(data):
        return found.text, found.notes
    raise PuzzleError(_NOT_TEXT)


def read_file(data: bytes, kind: str | None, budget: Budget) -> Reading:
    """Raises PuzzleError if there is not even a text to mend."""
    if is_picture(data):
        return _read_picture(data, kind, budget)
    source, notes = contents_of(data, budget)
    reading = read_source(source, kind, budget)
    return replace(reading, notes=notes + reading.notes)


def _read_picture(data: bytes, kind: str | None, budget: Budget) -> Reading:
    _check_picture_size(len(data))
    try:
        from bot.reading.pictures import read_picture

        return read_picture(data, kind, budget)
    except ModuleNotFoundError:
        raise PuzzleError(_NO_EXTRA) from None
