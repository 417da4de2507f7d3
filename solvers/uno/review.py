"""The turns of a round where Hard would have played otherwise, judged by what the player could know at the time."""

import zlib
from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct

from solvers.uno import sharp
from solvers.uno.advice import plain_reason, why_rather
from solvers.uno.sentences import deed, instruction
from solvers.uno.state import CALL_UNO, CATCH, Move, Round, Seat
from solvers.uno.view import blanked, view_of
from solvers.wording import Text, joined

MOST_LESSONS = 3


class Slip(Struct, frozen=True):
    turn: int  # the player's nth
    cost: float  # in points of sharp's score
    move: Move
    players: tuple[int, ...]  # by seat
    position: bytes  # a Round, packed so that the snapshot stays small and quick to load
    has_reason: bool = True  # that can be put into words

    @property
    def worth(self) -> tuple[bool, float]:
        return self.has_reason, self.cost


class Notes(Struct, omit_defaults=True):
    """Of one player in one round."""

    turns: int = 0
    choices: int = 0  # moves that had an alternative worth weighing
    differences: int = 0
    slips: list[Slip] = []  # those most worth showing, the best first


class Lesson(Struct, frozen=True):
    round: Round  # as it stood, with the cards that the player could not see blanked
    seat: Seat
    players: tuple[int, ...]
    turn: int
    played: Move
    better: Move
    words: Text  # both moves, and the reason


def note(notes: Notes, round: Round, seat: Seat, move: Move, players: Sequence[int]) -> None:
    """Call it just before a legal move is applied. Calls, catches and jumping in are not judged."""
    if seat != round.turn or move in (CALL_UNO, CATCH):
        return
    notes.turns += round.phase not in ("drawn", "more") and round.naming != "flipped"
    view = view_of(round, seat)
    seen = view.from_the_round(move)
    if (candidates := sharp.candidates(view)) == [seen]:
        return
    notes.choices += 1
    best, cost = sharp.judge(view, seen, candidates)
    if cost:
        notes.differences += 1
        if len(notes.slips) < MOST_LESSONS or (True, cost) > notes.slips[-1].worth:
            has_reason = plain_reason(view, [""] * len(view.counts), best, seen) is not None
            position = zlib.compress(msgspec.json.encode(blanked(round, seat)))
            slips = [*notes.slips, Slip(notes.turns, cost, move, tuple(players), position, has_reason)]
            notes.slips = sorted(slips, key=lambda slip: slip.worth, reverse=True)[:MOST_LESSONS]


def lessons(notes: Notes, name_of: Callable[[int], str]) -> list[Lesson]:
    """In the order of play. A turn with no reason to give teaches little, so it is shown only for want of any other."""
    slips = [slip for slip in notes.slips if slip.has_reason] or notes.slips[:1]
    return [_lesson(slip, name_of) for slip in sorted(slips, key=lambda slip: slip.turn)]


def _lesson(slip: Slip, name_of: Callable[[int], str]) -> Lesson:
    round = msgspec.json.decode(zlib.decompress(slip.position), type=Round)
    view = view_of(round, round.turn)
    names = [name_of(slip.players[seat]) for seat in view.seats]
    played, better = view.from_the_round(slip.move), sharp.best_move(view)
    advice = Text("Hard's choice: {instruction}", instruction=instruction(better, view, names))
    words = joined([deed(played, view, names), advice, why_rather(view, names, better, played)])
    return Lesson(round, round.turn, slip.players, slip.turn, slip.move, view.for_the_round(better), words)


def verdict(notes: Notes) -> Text:
    if not notes.choices:
        return Text("You had no real choice to make in that round, so Hard would have played the same.")
    if not notes.differences:
        return Text("You played every turn as Hard would have.")
    return Text.plural(
        "You chose as Hard would in {same} of {count} choice.",
        "You chose as Hard would in {same} of {count} choices.",
        count=notes.choices,
        same=notes.choices - notes.differences,
    )
