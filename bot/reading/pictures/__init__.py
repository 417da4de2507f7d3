"""Puzzles from screenshots, scans, photos and PDFs. It needs the `photos` extra, and belongs in a worker process.

A PDF's own text comes first. Otherwise the grid is found by geometry, its cells are recognised one by one,
and the puzzle's rules check the result.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from bot.kinds import DECLARED
from bot.reading.choosing import read_source
from bot.reading.pictures import mahjong
from bot.reading.pictures.decoding import decode
from bot.reading.pictures.page import Page, survey
from bot.reading.pictures.pdf import Word, first_sheet, is_pdf
from bot.reading.pictures.pixels import Pixels
from bot.reading.pictures.text_layer import is_word_search, read_text
from bot.reading.reading import Reading
from solvers.puzzle import Budget, GaveUp, PuzzleError
from solvers.wording import Text

_QUARTER_TURNS = 4
_TOO_SLOW = Text("That picture took too long to read. Crop it to the puzzle, and try again.")


class PictureReader(Protocol):
    def read(self, page: Page, budget: Budget) -> Reading | None:
        """None for a page that does not show this kind the right way up."""


def read_picture(data: bytes, kind: str | None, budget: Budget) -> Reading:
    """Tells the kinds apart if `kind` is None. Raises PuzzleError if there is no puzzle to be read in time."""
    readers = [reader for name in ([kind] if kind else DECLARED) if (reader := DECLARED[name].picture_reader())]
    if kind and readers == [mahjong]:
        raise PuzzleError(mahjong.REFUSAL)
    pixels, words, overleaf = first_sheet(data) if is_pdf(data) else (decode(data), [], [])
    typed = read_text(words, overleaf, kind, budget) if words else None
    if not typed or typed.refusal:
        return _recognised(pixels, words, readers, budget)
    if not is_word_search(typed):
        with suppress(PuzzleError):  # a drawn grid of numbers shows its black and empty cells only in its picture
            return _recognised(pixels, words, readers, budget)
    return typed


def _recognised(pixels: Pixels, words: list[Word], readers: list[PictureReader], budget: Budget) -> Reading:
    poor: list[Reading] = []
    try:
        for reading in _readings(survey(pixels, words, budget), readers, budget):
            if len(reading.doubts) <= 1:
                return _with_board(reading, budget)
            poor.append(reading)  # it may be of something else on the page, such as a column of typewriting
    except GaveUp:
        if not poor:
            raise PuzzleError(_TOO_SLOW) from None
    except PuzzleError:
        if not poor:
            raise
    if poor:
        return _with_board(poor[0], budget)
    raise PuzzleError(
        Text(
            "I found no puzzle that I can read in that picture. Send a sharp one of the whole printed grid, or type "
            "the puzzle. I cannot read handwriting or mahjong pictures."
        )
    )


def _with_board(reading: Reading, budget: Budget) -> Reading:
    checked = read_source(reading.text, reading.kind, budget)
    return replace(reading, refusal=checked.refusal, board=checked.board)


def _readings(page: Page, readers: list[PictureReader], budget: Budget) -> Iterator[Reading]:
    for _ in range(_QUARTER_TURNS):
        yield from filter(None, (reader.read(page, budget) for reader in readers))
        page = page.turned()
