"""What a page is made from."""

from typing import Generic, NamedTuple

from solvers.puzzle import BoardT, Made
from solvers.wording import Language


class Sheet(NamedTuple, Generic[BoardT]):
    made: Made[BoardT]
    solved: BoardT
    has_other_solutions: bool


class Look(NamedTuple):
    title: str  # if empty, the puzzle's own
    paper: str
    language: Language
