from random import Random

import pytest

from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, GaveUp, Options, PuzzleError

TECHNIQUES = [(kind, technique) for kind in KINDS for technique in puzzle_of(kind).techniques]


@pytest.mark.parametrize(("kind", "technique"), TECHNIQUES)
def test_a_practice_position_has_one_solution_and_starts_with_its_technique(kind, technique):
    puzzle = puzzle_of(kind)
    made = puzzle.generate(Options.of({"technique": technique.upper()}), Random(1), Budget(3600), None)
    board = puzzle.read(puzzle.write(made.board))
    assert puzzle.hint(board, Budget(3600)).technique == technique
    assert puzzle.solve(board, Budget(3600)).unique
    assert "search" not in {hint.technique for hint in puzzle.walkthrough(board, Budget(3600))}


@pytest.mark.parametrize("kind", ["kakuro", "antimagic"])
@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"technique": "guessing"}, "not a technique.*last cell"),
        ({"technique": ""}, "not a technique"),
        ({"technique": "last cell", "size": 8}, "its own size"),
        ({"technique": "last cell", "difficulty": "hard"}, "its own size and difficulty"),
    ],
)
def test_a_bad_wish_names_its_cause(kind, given, cause):
    with pytest.raises(PuzzleError, match=cause):
        puzzle_of(kind).generate(Options.of(given), Random(0), Budget(), None)


@pytest.mark.parametrize("kind", ["kakuro", "antimagic"])
def test_with_no_time_it_gives_up(kind):
    with pytest.raises(GaveUp):
        puzzle_of(kind).practice("only place", Random(0), Budget(0))
