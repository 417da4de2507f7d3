"""The way in to every puzzle's picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Protocol, TypeVar

from bot.chat import MAX_ALT_TEXT, Picture
from bot.kinds import DECLARED
from bot.render.lettering import fitted
from bot.render.theme import ACCENT, INK, Rgb, player_colour
from solvers.pad import View
from solvers.parts import Part
from solvers.puzzle import Marks
from solvers.wording import ENGLISH, Language, Text

Drawn = TypeVar("Drawn", contravariant=True)

PHONE, LEGIBLE = 360, 12  # px: a small screen's width, and the least size of type on it


@dataclass(frozen=True)
class Scene:
    """What a picture shows beyond the board itself."""

    names: tuple[str, ...] = ()  # by player number; a solver's moves have no name here
    marks: Marks = Marks()  # noqa: RUF009 (it is frozen)
    language: Language = ENGLISH
    view: View | None = None  # on a pad
    keys_away: bool = False  # a hint has taken their place
    clues_apart: bool = False  # the message's text has the kind's `clues`
    in_chat: bool = False  # where it must be read on a phone, unlike a file
    part: Part | None = None  # of a grid that is too large for that
    labels_all: bool = True  # or only what can be played
    notes: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # a lesson's pencil marks, by cell

    def is_member(self, player: int) -> bool:
        return 0 <= player < len(self.names)

    def ink_of(self, author: int | None) -> Rgb:
        return INK if author is None else player_colour(author) if self.is_member(author) else ACCENT

    def drawn_name(self, player: int, size: int, room: int) -> str:
        return fitted(self.names[player], size, room, self.language.word(stand_in_name(player)))


class Art(Protocol[Drawn]):
    def draw(self, board: Drawn, scene: Scene) -> Picture: ...


def stand_in_name(player: int) -> Text:
    return Text("Player {number}", number=player + 1)


def least_width(width: int, least_type: float) -> int:
    """How wide a picture must be on a screen for its smallest type to be read."""
    return ceil(width * LEGIBLE / least_type)


def ranked(counts: Mapping[int, int]) -> list[int]:
    return sorted(counts, key=lambda player: (-counts[player], player))


def load_renderers() -> None:
    for kind in DECLARED.values():
        kind.art()


def draw_board(kind: str, board: object, scene: Scene) -> Picture:
    picture = DECLARED[kind].art().draw(board, scene)
    if len(picture.alt) > MAX_ALT_TEXT:  # cut between words, since half a number would mislead
        return replace(picture, alt=picture.alt[:MAX_ALT_TEXT].rpartition(" ")[0] + "…")
    return picture
