"""Each kind of puzzle with all of its parts: its rules, its picture, its page, its course, and its reader of pictures.

A part is imported when it is first asked for, since most processes never need Pillow, the PDF library or the reader.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Generic

from solvers.puzzle import BoardT, Puzzle

if TYPE_CHECKING:
    from bot.paper.pages import PaperArt
    from bot.reading.pictures import PictureReader
    from bot.render.boards import Art
    from solvers.antimagic.rules import Square
    from solvers.kakuro.rules import Board as KakuroBoard
    from solvers.lessons import Course
    from solvers.mahjong.rules import Board as MahjongBoard
    from solvers.wordsearch.rules import Board as WordSearchBoard


class Kind(ABC, Generic[BoardT]):
    @abstractmethod
    def puzzle(self) -> Puzzle[BoardT]: ...

    @abstractmethod
    def art(self) -> "Art[BoardT]": ...

    def course(self) -> "Course":
        """Its lessons for /learn, if it has any."""
        return ()

    def picture_reader(self) -> "PictureReader | None":
        """Needs the photos extra."""
        return None


class PrintableKind(Kind[BoardT]):
    @abstractmethod
    def paper(self) -> "PaperArt[BoardT]": ...


class WordSearch(PrintableKind["WordSearchBoard"]):
    def puzzle(self) -> "Puzzle[WordSearchBoard]":
        from solvers.wordsearch.puzzle import PUZZLE

        return PUZZLE

    def art(self) -> "Art[WordSearchBoard]":
        from bot.render import wordsearch

        return wordsearch

    def course(self) -> "Course":
        from solvers.wordsearch.course import COURSE

        return COURSE

    def paper(self) -> "PaperArt[WordSearchBoard]":
        from bot.paper import wordsearch

        return wordsearch

    def picture_reader(self) -> "PictureReader":
        from bot.reading.pictures import wordsearch

        return wordsearch


class Kakuro(PrintableKind["KakuroBoard"]):
    def puzzle(self) -> "Puzzle[KakuroBoard]":
        from solvers.kakuro.puzzle import PUZZLE

        return PUZZLE

    def art(self) -> "Art[KakuroBoard]":
        from bot.render import kakuro

        return kakuro

    def course(self) -> "Course":
        from solvers.kakuro.course import COURSE

        return COURSE

    def paper(self) -> "PaperArt[KakuroBoard]":
        from bot.paper import kakuro

        return kakuro

    def picture_reader(self) -> "PictureReader":
        from bot.reading.pictures import kakuro

        return kakuro


class Antimagic(PrintableKind["Square"]):
    def puzzle(self) -> "Puzzle[Square]":
        from solvers.antimagic.puzzle import PUZZLE

        return PUZZLE

    def art(self) -> "Art[Square]":
        from bot.render import antimagic

        return antimagic

    def course(self) -> "Course":
        from solvers.antimagic.course import COURSE

        return COURSE

    def paper(self) -> "PaperArt[Square]":
        from bot.paper import antimagic

        return antimagic

    def picture_reader(self) -> "PictureReader":
        from bot.reading.pictures import antimagic

        return antimagic


class Mahjong(Kind["MahjongBoard"]):
    def puzzle(self) -> "Puzzle[MahjongBoard]":
        from solvers.mahjong.puzzle import PUZZLE

        return PUZZLE

    def art(self) -> "Art[MahjongBoard]":
        from bot.render import mahjong

        return mahjong

    def course(self) -> "Course":
        from solvers.mahjong.course import COURSE

        return COURSE

    def picture_reader(self) -> "PictureReader":
        from bot.reading.pictures import mahjong

        return mahjong


DECLARED: dict[str, Kind[Any]] = {
    "wordsearch": WordSearch(),
    "kakuro": Kakuro(),
    "antimagic": Antimagic(),
    "mahjong": Mahjong(),
}
PRINTABLE = {name: kind for name, kind in DECLARED.items() if isinstance(kind, PrintableKind)}
