"""Puzzles from screenshots, scans, photos and PDFs. It needs the `photos` extra, and belongs in a worker process.

The grid is found by geometry, its cells are recognised one by one, and the puzzle's rules check the result.
"""

from collections.abc import Iterator
from typing import Protocol

from bot.kinds import DECLARED
from bot.reading.pictures import mahjong
from bot.reading.pictures.decoding import decode
from bot.reading.pictures.page import Page, survey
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
    poor: list[Reading] = []
    try:
        for reading in _readings(survey(decode(data), budget), readers, budget):
            if len(reading.doubts) <= 1:
                return reading
            poor.append(reading)  # it may be of something else on the page, such as a column of typewriting
    except GaveUp:
        if not poor:
            raise PuzzleError(_TOO_SLOW) from None
    except PuzzleError:
        if not poor:
            raise
    if poor:
        return poor[0]
    raise PuzzleError(
        Text(
            "I found no puzzle that I can read in that picture. Send a sharp one of the whole printed grid, or type "
            "the puzzle. I cannot read handwriting or mahjong pictures."
        )
    )


def _readings(page: Page, readers: list[PictureReader], budget: Budget) -> Iterator[Reading]:
    for _ in range(_QUARTER_TURNS):
        yield from filter(None, (reader.read(page, budget) for reader in readers))
        page = page.turned()
