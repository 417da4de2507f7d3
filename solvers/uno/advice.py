"""Sharp's move and the reason for it."""

from collections.abc import Sequence

from msgspec import Struct

from solvers.uno.sentences import move_phrase
from solvers.uno.sharp import best_move
from solvers.uno.state import IllegalMove, Move
from solvers.uno.view import View


class Advice(Struct, frozen=True):
    move: Move
    action: str  # "Play Green 4."
    reason: str  # "Dita drew on green last turn."

    @property
    def text(self) -> str:
        return f"{self.action} {self.reason}"


def advise(view: View, names: Sequence[str]) -> Advice:
    """Raises IllegalMove if the player has nothing to decide now."""
    if view.phase == "over" or view.turn != view.seat:
        raise IllegalMove("Ask for a hint when it is your turn.")
    move = best_move(view)
    return Advice(move, move_phrase(move, view, names) + ".", "It scores best.")
