import re
from itertools import combinations, islice, product
from random import Random
from statistics import median

import pytest

from solvers.kakuro.ladder import Position
from solvers.kakuro.network import Network
from solvers.kakuro.puzzle import PUZZLE
from solvers.kakuro.rules import digits_shown, runs_of, whites
from solvers.puzzle import PuzzleError
from solvers.wording import Language
from tests.solvers.kakuro.samples import (
    SMALL,
    SMALL_SOLVED,
    TWO_WAYS,
    budget,
    every_solution,
    generated,
    played,
    random_board,
    with_clue,
)

EASY = {"last cell", "one combination", "crossing runs"}
MEDIUM = {"high and low", "only place"}
HARD = {"locked pair", "fitting combinations"}


def following_hints(board):
    hints = []
    while not PUZZLE.is_solved(board):
        hints.append(PUZZLE.hint(board, budget()))
        board = PUZZLE.play(board, hints[-1].move, 0).board
        assert len(hints) <= 2 * len(whites(board))
    return hints


def answers(board):
    return {cell.name: digit for cell, digit in digits_shown(PUZZLE.solve(board, budget()).board).items()}


def test_a_hint_says_where_then_why_then_what():
    hint = PUZZLE.hint(PUZZLE.read(SMALL), budget())
    where, why, answer = hint.stages
    assert "3 across" in where.text
    assert (where.marks.focus, where.marks.context) == ((), ("A4", "B4", "C4"))
    assert "must be 1+2." in why.text
    assert "2+9, 3+8, 4+7 or 5+6" in why.text
    assert (answer.text, answer.marks.focus, hint.move, hint.cells) == ("So C4 is 2.", ("C4",), "C4 2", ("C4",))


def test_a_hint_lists_each_combination_once_and_never_counts_ways():
    assert PUZZLE.hint(PUZZLE.read(SMALL), budget()).text.count("1+2") == 1
    text = " ".join(hint.text for hint in following_hints(generated(8, "hard")))
    assert not re.search(r"\bways?\b", text)
    claims = re.findall(r"The (\d+) \w+ \(\S+\) must be (.*?)\.", text)
    assert claims
    for total, shown in claims:
        sets = [tuple(map(int, one.split("+"))) for one in re.findall(r"[\d+]+", shown)]
        assert sets == [digits for digits in combinations(range(1, 10), len(sets[0])) if sum(digits) == int(total)]


class Blanking(Language):
    """Words every template as its values alone."""

    def template(self, template, count):
        return " ".join(re.findall(r"\{\w+\}", template.one))

    def series(self, items, joiner):
        return " ".join(items)


def test_no_word_of_a_hint_stands_outside_a_template():
    boards = [generated(8, "hard"), PUZZLE.read(TWO_WAYS), played(SMALL, "C3 9, D3 9, B4 5, D2 4")]
    hints = [hint for board in boards for hint in (*following_hints(board), *PUZZLE.walkthrough(board, budget()))]
    hints += [PUZZLE.hint(boards[0], budget(), name) for name in list(answers(boards[0]))[::4]]
    for hint in hints:
        assert not re.search("[a-z]", Blanking().word(hint.text))


def test_it_starts_from_the_players_digits_and_takes_the_highest_clue_on_a_tie():
    hint = PUZZLE.hint(played(SMALL, "C4 2"), budget())
    assert (hint.technique, hint.move) == ("last cell", "C3 9")


@pytest.mark.parametrize("size", [5, 8])
@pytest.mark.parametrize(
    ("grade", "own", "easier"), [("easy", EASY, set()), ("medium", MEDIUM, EASY), ("hard", HARD, EASY | MEDIUM)]
)
def test_hints_alone_finish_a_puzzle_with_its_grades_techniques(size, grade, own, easier):
    for seed in range(3):
        board = generated(size, grade, seed)
        hints = following_hints(board)
        used = {hint.technique for hint in hints}
        assert used & own
        assert used <= own | easier
        assert len(hints) == len(whites(board))
        assert all(len(hint.stages) == 3 and all(0 < len(stage.text) <= 600 for stage in hint.stages) for hint in hints)


@pytest.mark.parametrize("seed", range(3))
def test_every_candidate_list_in_a_hint_holds_the_true_digit(seed):
    board = generated(8, "hard", seed)
    truth = answers(board)
    text = " ".join(hint.text for hint in (*following_hints(board), *PUZZLE.walkthrough(board, budget())))
    claims = re.findall(r"([A-Z][0-9]+) \{(.*?)\}", text)
    assert claims
    for name, digits in claims:
        assert re.fullmatch(f"[{digits.replace('–', '-')}]", str(truth[name]))


def test_the_walkthrough_adds_steps_that_only_rule_digits_out():
    board = generated(8, "hard")
    steps = list(PUZZLE.walkthrough(board, budget()))
    assert [step.move for step in steps if step.move] == [hint.move for hint in following_hints(board)]
    assert any(step.move is None for step in steps)


@pytest.mark.parametrize(
    ("moves", "wrong", "why"),
    [
        ("C3 9, D3 9", "D3", "cannot repeat"),
        ("B4 1, C4 3", "C4", "do not add up to 3"),
        ("B3 1", "B3", "still needs 29 from three cells"),
        ("B4 5", "B4", "already adds up to 5"),
        ("D2 4", "D2", "breaks no rule yet"),
    ],
)
def test_a_mistake_comes_first(moves, wrong, why):
    board = played(SMALL, moves)
    for asked in (None, "E2"):
        hint = PUZZLE.hint(board, budget(), asked)
        assert (hint.technique, hint.move, hint.stages[2].marks.wrong) == ("mistake", f"{wrong} clear", (wrong,))
        assert why in hint.stages[1].text
        assert re.search(r"\b[A-E]\d\b", hint.stages[1].text.split(",")[0]), "a pad shows this stage alone"
    assert PUZZLE.check(board, budget()).marks.wrong == (wrong,)


def test_check_on_a_sound_position():
    remark = PUZZLE.check(played(SMALL, "B3 6"), budget())
    assert (remark.text, remark.marks.wrong) == ("No mistakes so far, with 7 cells to go.", ())


def test_a_wrong_digit_in_a_file_is_pointed_out():
    board = PUZZLE.read(SMALL.replace("\\30 . .", "\\30 6 8"))
    assert PUZZLE.hint(board, budget()).move == "C3 clear"
    moves = [step.move for step in PUZZLE.walkthrough(board, budget())]
    assert moves[0] == "C3 clear"
    assert "C3 9" in moves
    made = PUZZLE.prepare(board, budget())
    assert "may change them" in made.note
    assert following_hints(made.board)[0].move == "C3 clear"


@pytest.mark.parametrize("move", ["B2 1", "B2 3"])
def test_a_digit_that_some_solution_holds_is_not_wrong(move):
    assert PUZZLE.check(played(TWO_WAYS, move), budget()).marks.wrong == ()


def test_one_slip_is_blamed_rather_than_all_that_followed():
    assert PUZZLE.check(played(TWO_WAYS, "B2 1", "C2 1", "B3 1", "C3 3"), budget()).marks.wrong == ("B2",)


def test_a_free_choice_is_called_one():
    hint = PUZZLE.hint(PUZZLE.read(TWO_WAYS), budget())
    assert hint.technique == "free choice"
    assert "several solutions" in hint.text


def test_hints_finish_boards_with_many_solutions():
    for seed in range(40):
        board = random_board(Random(seed), 3, 0.85)
        assert len(following_hints(board)) == len(whites(board))


def test_a_digit_from_search_is_owned_up_to():
    # The other clues imply any one clue, so the solution stays the same, but no technique sees that.
    board = generated(6, "hard")
    truth = answers(board)
    hints = [hint for run in runs_of(board) for hint in following_hints(with_clue(board, run, 0))]
    searched = [hint for hint in hints if hint.technique == "search"]
    assert searched
    assert all("comes from search" in hint.text for hint in searched)
    assert {hint.move for hint in hints} == {f"{name} {digit}" for name, digit in truth.items()}


def test_a_hint_about_a_cell_gives_that_cell():
    board = generated(8, "hard")
    for name, digit in answers(board).items():
        hint = PUZZLE.hint(board, budget(), name.lower())
        assert hint.move == f"{name} {digit}"
        assert hint.technique in EASY | MEDIUM | HARD
        assert all(len(stage.text) <= 600 for stage in hint.stages)


@pytest.mark.parametrize(
    ("text", "cell", "cause"),
    [
        (SMALL, "A1", "black cell"),
        (SMALL, "Z9", "off the board"),
        (SMALL.replace("\\30 .", "\\30 6"), "B3", "6 in B3 is right"),
        (SMALL_SOLVED, None, "finished"),
        (SMALL.replace("\\30", "\\29"), None, "no solution"),
        ("# 3\\ 17\\\n\\3 . .\n\\17 . .", None, "no solution"),
    ],
)
def test_when_there_is_no_hint_to_give(text, cell, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.hint(PUZZLE.read(text), budget(), cell)


def test_an_impossible_puzzle_cannot_be_imported():
    with pytest.raises(PuzzleError, match="from 29 to 30"):
        PUZZLE.prepare(PUZZLE.read(SMALL.replace("\\30 .", "\\29 6")), budget())


def test_bounds_add_up_and_count_no_digit_twice():
    text = " ".join(hint.text for seed in range(3) for hint in following_hints(generated(8, "hard", seed)))
    claims = re.findall(r"((?:[A-Z]\d+ \{\S+\}(?:, | and )?)+) make at (least|most) ([\d+]+) = (\d+)", text)
    assert claims
    for cells, end, terms, total in claims:
        sets = [re.findall(f"[{digits.replace('–', '-')}]", "123456789") for digits in re.findall(r"\{(.*?)\}", cells)]
        sums = [sum(map(int, digits)) for digits in product(*sets) if len(set(digits)) == len(digits)]
        assert sum(map(int, terms.split("+"))) == int(total) == (min(sums) if end == "least" else max(sums))


def test_hints_are_short():
    boards = [generated(8, grade, seed) for grade in ("medium", "hard") for seed in range(2)]
    hints = [hint for board in boards for hint in following_hints(board) if hint.technique != "last cell"]
    words = [len(hint.text.split()) for hint in hints]
    assert median(words) <= 55 and max(words) <= 110


def test_in_and_out_finds_the_cell_that_sticks_out_of_a_region():
    board = PUZZLE.practice("in and out", Random(0), budget()).board
    hint = PUZZLE.hint(board, budget())
    across, down = (int(total) for total in re.findall(r"(?:Across|Down), [^.]*?(\d+)\.", hint.stages[1].text))
    assert hint.move == f"{hint.cells[0]} {abs(across - down)}"
    assert answers(board)[hint.cells[0]] == abs(across - down)


def test_a_cut_holds_in_every_solution():
    sizes = set()
    for seed in range(30):
        board = random_board(Random(seed), 3, 0.85)
        network = Network(board.squares)
        cuts = Position(network, {}).cuts(budget())
        sizes |= {len(cut.cells) for cut in cuts}
        for digits in islice(every_solution(board), 3):
            for cells, signs, total in cuts:
                assert sum(sign * digits[network.cells[cell]] for cell, sign in zip(cells, signs, strict=True)) == total
    assert sizes == {1, 2, 3}
