"""A control's id is a short stored command, `1:action:game:arguments`, so that it works after a restart."""

import re
from typing import NamedTuple

from solvers.wording import Explained, Markup

_FORMAT = "1"
_ID = re.compile(rf"{_FORMAT}:([a-z.]+):([0-9]{{1,18}})((?::[\w-]*)*)", re.ASCII)


class Refusal(Explained):
    """Nothing changed. The message tells the member why and what to do next."""


def unknown_control() -> Refusal:
    return Refusal(Markup("That button no longer works. `/help` lists the commands."))


class Control(NamedTuple):
    action: str
    game: int
    arguments: tuple[str, ...]

    def word(self, index: int) -> str:
        if index >= len(self.arguments):
            raise unknown_control()
        return self.arguments[index]

    def number(self, index: int) -> int:
        return number_in(self.word(index))


def number_in(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", word):
        raise unknown_control()
    return int(word)


def control_id(action: str, game: int = 0, *arguments: object) -> str:
    return ":".join(map(str, (_FORMAT, action, game, *arguments)))


def parse_control(text: str) -> Control:
    if not (found := _ID.fullmatch(text)):
        raise unknown_control()
    return Control(found[1], int(found[2]), tuple(found[3].split(":")[1:]))
