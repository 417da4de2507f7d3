"""`tekateki read`, and the files that the other commands take."""

import re
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from bot.cli import terminal
from bot.cli.terminal import Exit, Progress, complain, json_option, note, reason_of, show, show_json
from bot.reading.files import MAX_PICTURE_BYTES, read_file
from bot.reading.reading import READING_SECONDS, Reading
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, GaveUp, PuzzleError
from solvers.wording import Text, joined, listed, verbatim

if TYPE_CHECKING:
    from solvers.wordsearch.read.vocabulary import Columns

STANDARD_INPUT = "-"
_ANY_KIND = "auto"
_WORDS = "words"

ANY_KIND_HELP = f"KIND is {listed([*KINDS, _ANY_KIND], 'or')}."


def _kind_argument(*others: str) -> Callable[[Callable[..., Exit]], Callable[..., Exit]]:
    return click.argument(
        "kind",
        type=click.Choice([*KINDS, *others], case_sensitive=False),
        metavar="KIND",
        callback=lambda _context, _argument, kind: None if kind == _ANY_KIND else kind,
    )


any_kind_argument = _kind_argument(_ANY_KIND)


def _columns(_context: click.Context, _option: click.Parameter, given: str | None) -> "Columns | None":
    if given is None:
        return None
    from solvers.wordsearch.read.vocabulary import EVERY_COLUMN, Columns

    if given.lower() == "all":
        return EVERY_COLUMN
    found = re.fullmatch(r"([1-9][0-9]?)(?:, ?([1-9][0-9]?))?", given.strip())
    if not found or found[1] == found[2]:
        raise click.BadParameter(
            "give the words' column and then the clues', from 1, as in 2,3; or one column; or all."
        )
    return Columns(int(found[1]), int(found[2] or 0))


columns_option = click.option(
    "--columns",
    callback=_columns,
    metavar="WORD,CLUE",
    help="Which columns of a word list's table to take, from 1. One number takes no clues, and `all` takes only words.",
)


@click.command(
    epilog=f"KIND is {listed([*KINDS, _ANY_KIND], 'or')}; or {_WORDS}, for a word list. "
    "Exits 0 unless a file was invalid, and then 2."
)
@_kind_argument(_ANY_KIND, _WORDS)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@columns_option
@json_option
def read(kind: str | None, files: tuple[str, ...], columns: "Columns | None", as_json: bool) -> Exit:
    """Print puzzles or word lists as text, from text, .xlsx, .docx, PDF or pictures. A FILE of - is standard input."""
    if columns is not None and kind != _WORDS:
        raise click.UsageError("--columns is for `read words`.")
    worst = Exit.OK
    for index, file in enumerate(files):
        with Progress(Text("Reading {file}", file=name_of(file)), len(files), index):
            reading = _list_in(file, columns) if kind == _WORDS else reading_of(file, kind)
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


def _list_in(file: str, columns: "Columns | None") -> Reading:
    from bot.reading.wordlist import read_list

    try:
        found = read_list(bytes_of(file), columns, budget=Budget(READING_SECONDS)).found
    except (PuzzleError, GaveUp) as error:
        return Reading(_WORDS, "", refusal=error.text)
    return Reading(_WORDS, "\n".join(found.entries), notes=found.notes + found.faults[1:])


def _written(reading: Reading) -> str:
    """A picture may give only part of a puzzle, such as a grid with no words."""
    return reading.text if reading.board is None else puzzle_of(reading.kind).write(reading.board)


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
