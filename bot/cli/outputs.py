"""The files that `--png` and `--pdf` write, none of which may replace a file that was meant to be read."""

import os
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import click

from bot.cli import terminal
from bot.cli.reading import STANDARD_INPUT
from bot.cli.terminal import Exit, complain, reason_of
from solvers.puzzle import Marks, PuzzleError
from solvers.wording import Text

# A PNG chunk that tells a solution's picture from a puzzle's. It goes before the 12 bytes that end the file.
_SOLUTION_NOTE = b"tEXtDescription\0Tekateki solution"
_SOLUTION_CHUNK = (len(_SOLUTION_NOTE) - 4).to_bytes(4) + _SOLUTION_NOTE + zlib.crc32(_SOLUTION_NOTE).to_bytes(4)
_END = 12


def output_path(given: str | None, signature: bytes) -> Path | None:
    """A name with no ending, such as `.env`, may replace only a file that starts as the output will."""
    if given is None:
        return None
    path = Path(given)
    with suppress(OSError):
        if not path.suffix and path.is_file():
            with path.open("rb") as earlier:
                if earlier.read(len(signature)) not in (b"", signature):
                    raise PuzzleError(Text("{path} holds something else. Give the output another name.", path=path))
    return path


def _picture_path(_context: click.Context, _option: click.Parameter, given: str | None) -> Path | None:
    # Otherwise `--png *.txt` would overwrite the first puzzle.
    if given is not None and Path(given).suffix.lower() not in (".png", ""):
        raise click.BadParameter("the picture's name must end in .png.")
    return output_path(given, b"\x89PNG")


png_option = click.option(
    "--png", callback=_picture_path, metavar="OUT", help="Also draw a picture. Several are numbered: out-1.png, ..."
)


def numbered(path: Path, index: int, total: int) -> Path:
    return path.parent / f"{path.stem}-{index + 1:0{len(str(total))}}{path.suffix}" if total > 1 else path


def check_spared(files: Iterable[str], outputs: Iterable[Path]) -> None:
    """Refuses to write over a file that is to be read, under any of its names."""
    inputs = set(map(_identity, files)) - {None}
    for path in outputs if inputs else ():
        if _identity(path) in inputs:
            raise PuzzleError(Text("{path} is one of the files to read. Give the output another name.", path=path))


def _identity(file: str | Path) -> tuple[int, int] | None:
    with suppress(OSError):
        found = os.fstat(0) if file == STANDARD_INPUT else Path(file).stat()
        return found.st_dev, found.st_ino
    return None


def check_solution_pictures(png: Path, files: Sequence[str]) -> None:
    """After `--png *.png`, the shell has made the first puzzle the output's name."""
    check_spared(files, (numbered(png, index, len(files)) for index in range(len(files))))
    is_like_a_puzzle = any(file != STANDARD_INPUT and Path(file).suffix.lower() == png.suffix.lower() for file in files)
    with suppress(OSError):
        if is_like_a_puzzle and png.is_file() and (data := png.read_bytes()) and _SOLUTION_CHUNK not in data:
            raise PuzzleError(Text("{path} exists, and may be a puzzle. Give the output another name.", path=png))


def save_picture(kind: str, board: object, path: Path, solution: Marks | None = None) -> Exit:
    from bot.render.boards import Scene, draw_board

    png = draw_board(kind, board, Scene(marks=solution or Marks(), language=terminal.language())).png
    try:
        path.write_bytes(png if solution is None else png[:-_END] + _SOLUTION_CHUNK + png[-_END:])
    except OSError as error:
        complain(Text("Cannot write {path}: {reason}.", path=path, reason=reason_of(error)))
        return Exit.BAD_INPUT
    return Exit.OK
