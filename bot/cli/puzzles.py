"""`tekateki solve`, `hint` and `generate`."""

import os
from itertools import chain
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from bot.cli import printing, terminal
from bot.cli.outputs import check_solution_pictures, check_spared, numbered, png_option, save_picture
from bot.cli.reading import (
    ANY_KIND_HELP,
    any_kind_argument,
    bytes_of,
    columns_option,
    complain_of,
    name_of,
    reading_of,
    title_of,
)
from bot.cli.terminal import Exit, Progress, complain, json_option, note, show, show_json
from bot.paper.sets import ClassSet
from bot.reading.files import contents_of
from bot.resources import ASSETS
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, GaveUp, Hint, Made, Option, Options, Puzzle, PuzzleError, Solution
from solvers.reading.cells import as_text
from solvers.wording import ENGLISH, NOTHING, Text, joined, listed, quoted, verbatim

if TYPE_CHECKING:
    from solvers.wordsearch.read.vocabulary import Columns

_KINDS_HELP = f"KIND is {listed(KINDS, 'or')}."


_kind_argument = click.argument("kind", type=click.Choice(KINDS, case_sensitive=False), metavar="KIND")


@click.command(epilog=f"{ANY_KIND_HELP} Exits 0 if all were solved, 2 if any was invalid, otherwise 1.")
@any_kind_argument
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
@png_option
@click.option("--method", metavar="M", help="Solve by another of this kind's methods.")
def solve(kind: str | None, files: tuple[str, ...], as_json: bool, png: Path | None, method: str | None) -> Exit:
    """Solve puzzles. A FILE of - is standard input."""
    if kind and method is not None and method not in (puzzle := puzzle_of(kind)).methods:
        title, typed, names = puzzle.title, quoted(method), listed(puzzle.methods, "or")
        raise PuzzleError(Text("{title} has no method {typed}. Use {names}.", title=title, typed=typed, names=names))
    if png is not None:
        check_solution_pictures(png, files)
    worst = Exit.OK
    for index, file in enumerate(files):
        try:
            puzzle, board, doubts = _read_board(file, kind)
            with Progress(Text("Solving {file}", file=name_of(file)), len(files), index):
                solution = puzzle.solve(board, Budget(), method)
            solution = replace(solution, message=joined([doubts, solution.message]))
        except Exception as error:
            worst = max(worst, _report_unsolvable(file, error, as_json))
            continue
        if as_json:
            show_json(_record(file, solution.status, solution))
        else:
            _show_solution(file, solution, titled=len(files) > 1)
        if solution.status != "solved":
            worst = max(worst, Exit.FAILED)
        elif png is not None:
            worst = max(
                worst, save_picture(puzzle.kind, solution.board, numbered(png, index, len(files)), solution.marks)
            )
    return worst


def _record(file: str, status: str, solution: Solution[Any]) -> dict[str, object]:
    record = {"file": file, "status": status, "unique": solution.unique, "solution": solution.solution}
    return record | ({"message": solution.message} if solution.message else {}) | {"steps": solution.steps}


def _show_solution(file: str, solution: Solution[Any], titled: bool) -> None:
    if solution.status != "solved":
        complain_of(file, solution.message)
        return
    title = title_of(file) if titled else None
    show(joined([title, solution.text], "\n"))
    if solution.message:
        note(solution.message)


def _report_unsolvable(file: str, error: Exception, as_json: bool) -> Exit:
    is_invalid = isinstance(error, PuzzleError)
    message = error.text if isinstance(error, PuzzleError) else verbatim(repr(error))
    if as_json:
        nothing: Solution[Any] = Solution(status="gave_up", steps=0, message=message)
        show_json(_record(file, "invalid" if is_invalid else "gave_up", nothing))
    elif is_invalid:
        complain_of(file, message)
    return Exit.BAD_INPUT if is_invalid else terminal.report_fault(error)


@click.command(epilog=ANY_KIND_HELP)
@any_kind_argument
@click.argument("file")
@click.option("--cell", metavar="C", help="Ask about this cell, word or tile.")
@click.option("--all", "to_the_end", is_flag=True, help="Give every step to the end.")
@json_option
def hint(kind: str | None, file: str, cell: str | None, to_the_end: bool, as_json: bool) -> Exit:
    """Explain a puzzle's next step. A FILE of - is standard input."""
    if to_the_end and cell is not None:
        raise click.UsageError("Use --cell or --all, not both.")
    steps: list[Hint] = []
    failure: PuzzleError | GaveUp | None = None
    try:
        puzzle, board, doubts = _read_board(file, kind)
        if doubts:
            complain_of(file, doubts)
        # Gathered before printing, so that a slow reader such as a pager spends none of the budget.
        with Progress(Text("Thinking"), 1):
            steps.extend(puzzle.walkthrough(board, Budget()) if to_the_end else [puzzle.hint(board, Budget(), cell)])
    except (PuzzleError, GaveUp) as error:
        failure = error
    for number, step in enumerate(steps, 1):
        if as_json:
            show_json({"technique": step.technique, "text": step.text, "cells": step.cells, "move": step.move})
        else:
            show(joined([f"{number}.", step.text]) if to_the_end else step.text)
    if failure is not None:
        complain_of(file, failure.text)
        return Exit.FAILED if isinstance(failure, GaveUp) else Exit.BAD_INPUT
    if not steps:
        note(Text("That puzzle is already finished."))
    return Exit.OK


class _WithOptionsOfKinds(click.Command):
    """Loads every kind only for help, or for a flag that the named kind does not have, since that takes time."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        named = context.meta["kinds"] = [kind for kind in KINDS if kind in map(str.lower, args)]
        known = {flag for each in self.get_params(context) for flag in each.opts} - set(context.help_option_names)
        if not named or any(arg.startswith("-") and arg.partition("=")[0] not in known for arg in args):
            del context.meta["kinds"]
        return super().parse_args(context, args)

    def get_params(self, context: click.Context) -> list[click.Parameter]:
        declared: dict[str, list[tuple[str, Option]]] = {}
        for kind in context.meta.get("kinds", KINDS):
            for option in puzzle_of(kind).options(ASSETS):
                declared.setdefault(option.name, []).append((kind, option))
        return [*map(_flag_for, declared.values()), *super().get_params(context)]


def _flag_for(uses: list[tuple[str, Option]]) -> click.Option:
    """One flag serves all of the kinds that have an option of its name. Each kind checks the value itself."""
    _, first = uses[0]
    flag = "--" + first.name.replace("_", "-")
    help = " ".join(f"{kind}: {_explained(option)}." for kind, option in uses)
    if first.type == "integer":
        return click.Option([flag], type=int, metavar="N", help=help)
    return click.Option([flag], is_flag=first.type == "boolean", default=None, metavar=first.name[0].upper(), help=help)


def _explained(option: Option) -> str:
    text = f"{option.description} ({listed(option.choices, 'or')})" if option.choices else option.description
    return f"{text}; or a file's name" if option.reads_file else text


def _files_named(puzzle: Puzzle[Any], wishes: dict[str, Any]) -> dict[str, str]:
    """By option."""
    values = {option: wishes.get(option.name) for option in puzzle.options(ASSETS) if option.reads_file}
    # Path.is_file would raise for a value that is too long to be a name, such as a list of words.
    return {
        option.name: file
        for option, file in values.items()
        if file and file not in option.choices and os.path.isfile(file)  # noqa: PTH113
    }


def _texts(files: dict[str, str], typed_words: str | None, columns: "Columns | None") -> dict[str, str]:
    """What each option that names a file stands for. A word list's table has its columns taken here."""
    from bot.reading.wordlist import read_list

    texts = {}
    for option, file in files.items():
        try:
            if option == "words":
                found, texts[option], _ = read_list(bytes_of(file), columns, budget=Budget())
                notes = found.notes
            else:
                source, notes = contents_of(bytes_of(file), Budget())
                texts[option] = as_text(source) + "\n"  # so that an empty file is not taken for no value
        except PuzzleError as error:
            raise PuzzleError(joined([name_of(file), error.text], ": ")) from None
        for said in notes:
            complain_of(file, said)
    if columns is not None and "words" not in files:
        if not typed_words:
            raise click.UsageError("--columns needs --words.")
        found, texts["words"], _ = read_list(typed_words, columns, budget=Budget())
        note(joined(found.notes))
    return texts


@click.command(cls=_WithOptionsOfKinds, epilog=f"{_KINDS_HELP} Each kind ignores the options of the others.")
@_kind_argument
@click.option("--technique", metavar="T", help="kakuro, antimagic: Make a position whose next number needs this.")
@click.option("--seed", metavar="S", help="Any number or text. The same seed gives the same puzzles.")
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many to make.")
@json_option
@png_option
@columns_option
@printing.pdf_option
@printing.title_option
@printing.paper_option
def generate(
    kind: str,
    seed: str | None,
    count: int,
    as_json: bool,
    png: Path | None,
    columns: "Columns | None",
    pdf: Path | None,
    title: str | None,
    paper: str | None,
    **wishes: Any,
) -> Exit:
    """Make new puzzles, as text that `solve` reads."""
    puzzle = puzzle_of(kind)
    spoken = terminal.language()
    if spoken is not ENGLISH and spoken.name in ASSETS.names("words"):
        wishes["language"] = wishes.get("language") or spoken.name
    files = _files_named(puzzle, wishes)
    # A class set that falls short numbers its pictures with fewer digits, or not at all.
    totals = {count} if pdf is None else {min(count, most) for most in (1, 9, 99, printing.MAX_COPIES)}
    pictures = (numbered(png, index, total) for total in totals for index in range(total)) if png else ()
    check_spared(files.values(), chain([pdf] if pdf else [], pictures))
    options = Options.of(wishes | (_texts(files, wishes.get("words"), columns) if files or columns else {}))
    if pdf is not None:
        look = printing.look_for(kind, count, pdf, title, paper)
        class_set = printing.gathered(kind, options, count, seed)
        printing.save_pdf(class_set, look, pdf)
        return _show_set(class_set, as_json, png)
    if title is not None or paper is not None:
        raise click.UsageError("--title and --paper need --pdf.")
    worst = Exit.OK
    for index in range(count):
        # A stream of its own for each, so that giving up on one does not change the next.
        rng = Random(None if seed is None else f"{seed}/{index}")
        try:
            with Progress(Text("Generating"), count, index):
                made = puzzle.generate(options, rng, Budget(), ASSETS)
        except GaveUp as error:
            problem = Text("Puzzle {number}: {problem}", number=index + 1, problem=error.text)
            complain(problem if count > 1 else error.text)
            worst = max(worst, Exit.FAILED)
            continue
        _show_made(made, puzzle.write(made.board), as_json, spaced=index > 0)
        if png is not None:
            worst = max(worst, save_picture(kind, made.board, numbered(png, index, count)))
    return worst


def _show_set(class_set: ClassSet, as_json: bool, png: Path | None) -> Exit:
    kind, sheets, worst = class_set.kind, class_set.sheets, Exit.OK
    for index, sheet in enumerate(sheets):
        made = replace(sheet.made, note=NOTHING)
        _show_made(made, puzzle_of(kind).write(made.board), as_json, spaced=index > 0)
        if png is not None:
            worst = max(worst, save_picture(kind, made.board, numbered(png, index, len(sheets))))
    for said in class_set.notes:
        note(said)
    if class_set.shortfall:
        complain(class_set.shortfall)
        return max(worst, Exit.FAILED)
    return worst


def _show_made(made: Made[Any], text: str, as_json: bool, spaced: bool) -> None:
    if as_json:
        words = {} if made.words is None else {"words": made.words}
        show_json({"puzzle": text, "difficulty": made.difficulty, **words})
    else:
        show(verbatim(f"\n{text}" if spaced else text))
    if made.note:
        note(made.note)


def _read_board(file: str, kind: str | None) -> tuple[Puzzle[Any], Any, Text]:
    """Also gives the reading's doubts, which belong with whatever is made of it."""
    reading = reading_of(file, kind)
    for said in reading.notes:
        complain_of(file, said)
    if reading.refusal:
        raise PuzzleError(reading.refusal)
    return puzzle_of(reading.kind), reading.board, joined(reading.doubts)
