import pytest

from solvers.mahjong.ordering import search_moves
from solvers.mahjong.pairing import PairingSearch
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.solve import problem_of
from solvers.puzzle import Budget, PuzzleError
from tests.solvers.mahjong.samples import dealt, free_pairs, heap, referee_of, row, shuffled, unhurried


def assert_agrees_with_exhaustive_search(board):
    referee = referee_of(board)
    solution = PUZZLE.solve(board, unhurried())
    assert solution.status == ("solved" if referee.can_win(referee.all) else "impossible")
    if solution.status == "solved":
        assert not referee.replay(solution.solution)
    return solution.status


def test_agrees_with_exhaustive_search_on_small_heaps():
    statuses = [assert_agrees_with_exhaustive_search(heap(seed)) for seed in range(600)]
    assert min(statuses.count("solved"), statuses.count("impossible")) > 150


@pytest.mark.parametrize("search", [search_moves, lambda *problem: PairingSearch(*problem).run()])
def test_each_search_is_right_alone_for_a_board_or_one_tile(search):
    for seed in range(600, 1000):
        board = heap(seed, most_pairs=7)
        referee, problem, tile = referee_of(board), problem_of(board), seed % len(board.tiles)
        order = search(*problem, problem.present, unhurried())
        assert (order is not None) == referee.can_win(referee.all)
        assert order is None or not referee.replay(order)
        order = search(*problem, 1 << tile, unhurried())
        assert (order is None) == (referee.fewest_pairs_to_remove(tile, referee.all, False) is None)
        assert order is None or tile not in referee.replay(order)


def test_random_turtles_are_decided_in_few_steps():
    for seed in range(25):
        board = shuffled("turtle", seed)
        solution = PUZZLE.solve(board, Budget(600, max_steps=20_000))
        assert solution.status != "gave_up"
        assert solution.status == "impossible" or not referee_of(board).replay(solution.solution)


def test_three_of_a_face_in_one_pile_are_proved_impossible_on_a_turtle():
    lines = [line.split() for line in PUZZLE.write(dealt("turtle", 1)).splitlines()]
    pile = [line for line in lines if line[:2] == ["10", "4"]]
    others = [line for line in lines if line[3] == "DR" and line not in pile]
    for line in pile:
        if line[3] != "DR":
            others.pop()[3], line[3] = line[3], "DR"
    solution = PUZZLE.solve(PUZZLE.read("\n".join(map(" ".join, lines))), unhurried())
    assert (len(pile), solution.status, solution.solution) == (3, "impossible", None)
    assert "cannot be won" in solution.message


@pytest.mark.parametrize("faces", [["B1"], ["B1", "C1", "D1"], [f"{s}{n}" for s in "BCD" for n in range(1, 10)]])
def test_solves_the_largest_board_however_many_tiles_match(faces):
    half = [faces[place % len(faces)] for place in range(144)]
    board = row(" ".join(half + half[::-1]))
    assert not referee_of(board).replay(PUZZLE.solve(board, unhurried()).solution)


def test_a_pile_too_tall_for_its_partners_is_impossible():
    pile = [f"0 0 {z} B1" for z in range(60)] + [f"4 {2 * y} 0 B1" for y in range(58)]
    assert PUZZLE.solve(PUZZLE.read("\n".join(pile)), Budget(600, max_steps=5000)).status == "impossible"


def test_giving_up_is_not_impossible():
    solution = PUZZLE.solve(dealt("turtle", 1), Budget(600, max_steps=2))
    assert (solution.status, solution.solution) == ("gave_up", None)
    assert "Gave up" in solution.message


def test_a_lost_game_is_solved_from_the_deal():
    board = PUZZLE.read("0 0 0 B1 / 2 0 0 B2 / 4 0 0 B1 / 6 0 0 B2 / 0 4 0 B1 / 0 8 0 B1")
    solution = PUZZLE.solve(PUZZLE.play(board, free_pairs(board)[-1], 0).board, unhurried())
    assert (solution.status, solution.board, len(solution.solution)) == ("solved", board, 3)
    assert "no longer be won" in solution.message


def test_solves_from_the_present_position():
    board = dealt("mini", 2)
    board = PUZZLE.play(board, PUZZLE.hint(board, unhurried()).move, 0).board
    solution = PUZZLE.solve(board, unhurried())
    assert solution.board == board
    assert [line.split()[1:3] for line in solution.text.splitlines()] == [list(pair) for pair in solution.marks.pairs]
    assert PUZZLE.is_solved(PUZZLE.play(board, ", ".join(map(" ".join, solution.marks.pairs)), 0).board)


def test_an_unknown_method_lists_the_good_one():
    with pytest.raises(PuzzleError, match="pairing"):
        PUZZLE.solve(row("B1 B1"), unhurried(), "guess")


def test_importing_refuses_what_cannot_be_played():
    assert PUZZLE.prepare(PUZZLE.read(PUZZLE.text_example), unhurried()).difficulty == "imported"
    with pytest.raises(PuzzleError, match="no two free tiles match"):
        PUZZLE.prepare(row("B1 B2 B1 B2"), unhurried())
    with pytest.raises(PuzzleError, match=r"34 tiles wide.*32"):
        PUZZLE.prepare(row("B1 " * 34), unhurried())
