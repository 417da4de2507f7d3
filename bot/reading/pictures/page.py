"""A picture with the grids that were found in it, which every kind's reader starts from."""

from dataclasses import dataclass, replace

from bot.reading.pictures.boxes import find_boxes, ruled_lattices
from bot.reading.pictures.lattice import Lattice
from bot.reading.pictures.pdf import Word
from bot.reading.pictures.pixels import Floats, Pixels, grey_of
from bot.reading.pictures.scatter import lettered_lattice
from solvers.puzzle import Budget

_MOST_GRIDS = 3


@dataclass(frozen=True)
class Page:
    colour: Pixels
    grey: Pixels
    boxes: Floats  # the corners of every four-sided patch
    ruled: list[Lattice]  # grids of boxes, largest first
    lettered: list[tuple[Lattice, Pixels]]  # grids of lone marks, each with a picture in which its marks are dark
    words: list[Word]  # that a PDF holds as text

    def turned(self) -> "Page":
        ruled = [lattice.turned() for lattice in self.ruled]
        lettered = [(lattice.turned(), grey) for lattice, grey in self.lettered]
        return replace(self, ruled=ruled, lettered=lettered, words=[])


def survey(colour: Pixels, words: list[Word], budget: Budget) -> Page:
    grey = grey_of(colour)
    boxes = find_boxes(grey)
    lettered = [(lattice, shown) for shown in (grey, 255 - grey) if (lattice := lettered_lattice(shown, budget))]
    # The gaps between letters can make a larger lattice than the letters do, but not so full a one.
    lettered.sort(key=lambda found: -len(found[0].places) * found[0].fullness)
    return Page(colour, grey, boxes, ruled_lattices(boxes, budget)[:_MOST_GRIDS], lettered, words)
