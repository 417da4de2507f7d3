from random import Random
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.puzzle import Budget, PuzzleError
from solvers.wordsearch.puzzle import PUZZLE
from solvers.wordsearch.rules import Board, Word
from tests.solvers.wordsearch.samples import PLAIN, budget, sightings, solved

GRIDS = st.integers(1, 6).flatmap(lambda n: st.lists(st.text("ABÉ", min_size=n, max_size=n), min_size=1, max_size=6))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(GRIDS, st.lists(st.text("ABÉ", min_size=1, max_size=5), min_size=1, max_size=6, unique=True))
def test_every_method_finds_every_sighting(rows, words):
    board = Board(tuple(rows), tuple(Word(word, word) for word in words))
    expected = {word: sorted([n + 1 for n in (*ray[0], *ray[-1])] for ray in sightings(rows, word)) for word in words}
    for method in PUZZLE.methods:
        solution = PUZZLE.solve(board, budget(), method)
        assert solution.solution == expected
        assert PUZZLE.is_solved(solution.board)


def test_absent_and_repeated_words_are_named():
    solution = solved("K A T A K\nC A T X X\nC A T X X\n\nkatak, cat, cow")
    assert (solution.status, solution.unique) == ("solved", False)
    assert solution.solution["KATAK"] == [[1, 1, 1, 5], [1, 5, 1, 1]]
    assert solution.message == "COW is not in the grid. CAT is in more than one place."
    assert solution.text.splitlines()[1:] == ["CAT    A2 to C2, A3 to C1, A3 to C3", "COW    not in the grid"]
    assert len(solution.board.claims) == 4


def test_solving_ignores_what_players_did():
    board = PUZZLE.read(PLAIN)
    assert PUZZLE.solve(PUZZLE.play(board, "A5 C3", 0).board, budget()) == PUZZLE.solve(board, budget())


def test_steps_on_the_example():
    steps = {method: solved(PUZZLE.text_example, method).steps for method in PUZZLE.methods}
    assert steps == {"scan": 6, "letters": 36, "words": 60}


@pytest.mark.parametrize("method", PUZZLE.methods)
def test_running_out_of_budget_is_giving_up(method):
    assert PUZZLE.solve(PUZZLE.read(PLAIN), Budget(max_steps=1), method).status == "gave_up"


def test_too_many_sightings_to_list():
    solution = solved(("A " * 100 + "\n") * 100 + "\n" + "\n".join("A" * length for length in range(2, 100)))
    assert solution.status == "gave_up"
    assert "200,000 times" in solution.message


def test_an_unknown_method_lists_the_good_ones():
    with pytest.raises(PuzzleError, match="scan, letters or words"):
        solved(PLAIN, "brute")


def test_the_largest_input():
    rng = Random(1)
    rows = ["".join(rng.choices(ascii_uppercase, k=100)) for _ in range(100)]
    planted = {row[col : col + 8]: [n, col + 1, n, col + 8] for n, row in enumerate(rows, 1) for col in range(20)}
    for method in PUZZLE.methods:
        solution = solved("\n".join([*rows, "", *planted]), method)
        assert solution.solution == {word: [place] for word, place in planted.items()}
    assert len(planted) == 2000
