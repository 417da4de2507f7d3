"""What a reader proposes, for the member to confirm."""

from typing import Any

from msgspec import Struct

from solvers.wording import NOTHING, Text

READING_SECONDS = 15


class Reading(Struct, frozen=True):
    kind: str  # empty if it could not be told
    text: str  # as the kind's `read` takes it; the best guess if there are doubts
    doubts: tuple[Text, ...] = ()
    doubtful: tuple[str, ...] = ()  # the cells that the doubts are about
    notes: tuple[Text, ...] = ()  # worth saying, but no cause for doubt
    refusal: Text = NOTHING  # why the text is no puzzle as it stands
    board: Any = None  # what the text gives, unless it was refused
    ruled: str = ""  # the text as a form shows it, with column letters and row numbers; only chat asks for it
