"""What the help is made of: chapters of pages, each short enough to stand on a phone's screen with its picture."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.chat import Painter, Picture
from bot.commands.core.context import Services
from bot.render.welcome import games_strip
from solvers.wording import Language, Text

Illustration = Callable[[Services], Painter]


class Page(NamedTuple):
    text: Text
    picture: Illustration


class Chapter(NamedTuple):
    name: str  # in `/help game:`, and in buttons' ids
    title: Text
    emoji: str
    play: str  # the id of the control that its Play button is
    pages: tuple[Page, ...]
    tagline: Text | None = None


def illustration(draw: Callable[[], bytes], alt: Text) -> Illustration:
    """For a picture that has no words in it, and whose `draw` keeps what it has drawn."""

    async def paint(language: Language) -> Picture:
        return Picture(draw(), language.word(alt))

    return lambda _: Painter(paint)


def games_picture(chosen: str | None = None) -> Illustration:
    alt = Text("UNO cards, a word search, a kakuro, an antimagic square and two mahjong tiles.")
    return illustration(partial(games_strip, chosen), alt)
