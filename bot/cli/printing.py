"""`tekateki generate --pdf`."""

from pathlib import Path

import click

from bot.cli import terminal
from bot.cli.outputs import output_path
from bot.cli.terminal import Progress, reason_of
from bot.kinds import PRINTABLE
from bot.paper import PAPERS
from bot.paper.sets import ClassSet, as_pdf, checked_title, make_sheet
from bot.paper.sheets import Look
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget, GaveUp, Options, PuzzleError
from solvers.wording import Text, listed

MAX_COPIES = 500


def _pdf_path(_context: click.Context, _option: click.Parameter, given: str | None) -> Path | None:
    # Otherwise a slip could overwrite the word list.
    if given is not None and Path(given).suffix.lower() not in (".pdf", ""):
        raise click.BadParameter("the file's name must end in .pdf.")
    return output_path(given, b"%PDF")


pdf_option = click.option(
    "--pdf", callback=_pdf_path, metavar="OUT", help=f"Also write up to {MAX_COPIES} different sheets, then their keys."
)
title_option = click.option("--title", metavar="T", help="The heading of the PDF's sheets.")
paper_option = click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="The PDF's page size; a4 by default."
)


def look_for(kind: str, count: int, path: Path, title: str | None, paper: str | None) -> Look:
    """Refuses what cannot be printed before any time is spent."""
    if kind not in PRINTABLE:
        title, names = puzzle_of(kind).title, listed(PRINTABLE, "or")
        raise PuzzleError(Text("{title} cannot be printed. Choose {names}.", title=title, names=names))
    if count > MAX_COPIES:
        raise PuzzleError(Text("A PDF can have at most {most} sheets.", most=MAX_COPIES))
    if path.is_dir() or not path.parent.is_dir():
        raise PuzzleError(Text("Cannot write {path}: name a file in a folder that exists.", path=path))
    return Look(checked_title(title or "", budget=Budget()), paper or next(iter(PAPERS)), terminal.language())


def gathered(kind: str, options: Options, count: int, seed: str | None) -> ClassSet:
    """With a seed, the same puzzles as without `--pdf`, but for any repeats."""
    made = ClassSet(kind, count)
    while made.wants_more:
        stream = None if seed is None else f"{seed}/{made.tries}"
        try:
            with Progress(Text("Generating"), count, len(made.sheets)):
                made.take(make_sheet(kind, options, stream, budget=Budget()))
        except GaveUp as error:
            made.take(error)
    return made


def save_pdf(made: ClassSet, look: Look, path: Path) -> None:
    with Progress(Text("Drawing the pages"), 1):
        pdf = as_pdf(made.kind, made.sheets, look, budget=Budget())
    try:
        path.write_bytes(pdf)
    except OSError as error:
        raise PuzzleError(Text("Cannot write {path}: {reason}.", path=path, reason=reason_of(error))) from None
