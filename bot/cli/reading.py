"""`tekateki read`, and the files that the other commands take."""

import sys
from io import BytesIO
from pathlib import Path
from typing import IO

import click

from bot.cli import terminal
from bot.cli.terminal import Exit, Progress, complain, json_option, note, reason_of, show, show_json
from bot.reading.files import MAX_PICTURE_BYTES, read_file
from bot.reading.reading import READING_SECONDS, Reading
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, PuzzleError
from solvers.wording import Text, joined, listed, verbatim

STANDARD_INPUT = "-"
_ANY_KIND = "auto"

ANY_KIND_HELP = f"KIND is {listed([*KINDS, _ANY_KIND], 'or')}."
any_kind_argument = click.argument(
    "kind",
    type=click.Choice([*KINDS, _ANY_KIND], case_sensitive=False),
    metavar="KIND",
    callback=lambda _context, _argument, kind: None if kind == _ANY_KIND else kind,
)


@click.command(epilog=f"{ANY_KIND_HELP} Exits 0 unless a file was invalid, and then 2.")
@any_kind_argument
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
def read(kind: str | None, files: tuple[str, ...], as_json: bool) -> Exit:
    """Print puzzles as text, from text, .xlsx, .docx, PDF or pictures. A FILE of - is standard input."""
    worst = Exit.OK
    for index, file in enumerate(files):
        with Progress(Text("Reading {file}", file=name_of(file)), len(files), index):
            reading = reading_of(file, kind)
        status = "unsure" if reading.doubts else "invalid" if reading.refusal else "read"
        text = None if status == "invalid" else _written(reading)
        worst = Exit.BAD_INPUT if status == "invalid" else worst
        message = joined([reading.refusal, *reading.doubts, *reading.notes])
        if as_json:
            show_json(
                {"file": file, "kind": reading.kind or None, "status": status, "puzzle": text, "message": message}
            )
            continue
        if text is not None:
            show(joined([title_of(file) if len(files) > 1 else None, text], "\n"))
        if message:
            complain_of(file, message)
    return worst


def _written(reading: Reading) -> str:
    """A picture may give only part of a puzzle, such as a grid with no words."""
    return reading.text if reading.refusal else puzzle_of(reading.kind).write(reading.board)


def reading_of(file: str, kind: str | None) -> Reading:
    try:
        return read_file(bytes_of(file), kind, Budget(READING_SECONDS))
    except PuzzleError as error:
        return Reading(kind or "", "", refusal=error.text)


def bytes_of(file: str) -> bytes:
    """Enough of them to tell that a file is past every limit."""
    try:
        with _standard_input() if file == STANDARD_INPUT else Path(file).open("rb") as stream:
            return stream.read(MAX_PICTURE_BYTES + 1)
    except OSError as error:
        raise PuzzleError(Text("Cannot read it: {reason}.", reason=reason_of(error))) from None


def _standard_input() -> IO[bytes]:
    if sys.stdin is None:
        return BytesIO()
    if sys.stdin.isatty():
        keys = listed(["Ctrl-Z", "Enter"]) if sys.platform == "win32" else "Ctrl-D"
        note(Text("Paste the puzzle, then press {keys}.", keys=keys))
    return click.open_file(STANDARD_INPUT, "rb")


def name_of(file: str) -> Text:
    return Text("standard input") if file == STANDARD_INPUT else verbatim(file)


def title_of(file: str) -> str:
    return f"==> {terminal.one_line(name_of(file))} <=="


def complain_of(file: str, problem: Text) -> None:
    complain(joined([name_of(file), problem], ": "))
