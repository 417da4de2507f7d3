"""Every lesson's examples and exercises, judged by solvers and checkers that the lessons do not use."""

import re
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from bot.kinds import DECLARED
from bot.languages import languages
from bot.resources import ASSETS
from solvers.antimagic.rules import line_sums
from solvers.antimagic.search import propagate
from solvers.catalogue import KINDS, puzzle_of
from solvers.grid import parse_cell
from solvers.lessons import FIRST_BOARD, Workshop
from solvers.mahjong.rules import Position
from solvers.puzzle import DIFFICULTIES, Budget, PuzzleError
from solvers.wordsearch.rules import spelt_between

COURSES = {kind: DECLARED[kind].course() for kind in KINDS}
LESSONS = {(kind, lesson.name): lesson for kind, course in COURSES.items() for lesson in course}
NUMBERED = [(kind, name) for kind, name in LESSONS if kind in ("kakuro", "antimagic") and name != FIRST_BOARD]


@cache
def exercise(kind, name, seed=0, language="english"):
    return LESSONS[kind, name].exercise(Workshop(Random(seed), Budget(120), ASSETS, language))


def can_be_won(kind, board, move=None):
    puzzle = puzzle_of(kind)
    try:
        board = puzzle.play(board, move, 0).board if move else board
        return puzzle.solve(puzzle.read(puzzle.write(board)), Budget(120)).status == "solved"
    except PuzzleError:  # a reader refuses a position that breaks a rule
        return False


def wrong_choices(question):
    return [choice for choice in question.choices if choice.verdict and not choice.is_right]


@pytest.mark.parametrize("kind", KINDS)
def test_a_course_climbs_from_a_first_board_through_every_technique(kind):
    course = COURSES[kind]
    assert course[0].name == FIRST_BOARD and set(puzzle_of(kind).techniques) <= {lesson.name for lesson in course}
    assert [lesson.grade for lesson in course] == sorted((lesson.grade for lesson in course), key=DIFFICULTIES.index)
    assert all(len(language.word(lesson.gist)) <= 100 for lesson in course for language in languages())


@pytest.mark.parametrize("kind", KINDS)
def test_a_first_board_is_a_few_short_moves_to_a_solved_board(kind):
    moves = exercise(kind, FIRST_BOARD)
    said = [page.text for page in COURSES[kind][0].pages]
    said += [text for move in moves for text in (move.page.text, move.ask, move.answer.verdict.text)]
    assert 4 <= len(moves) <= 6 and len(re.findall(r"\w+", " ".join(said))) <= 260
    assert puzzle_of(kind).is_solved(moves[-1].answer.verdict.figure.board)
    for move, following in pairwise(moves):
        assert move.answer.verdict.figure.board == following.page.figure.board


@pytest.mark.parametrize(("kind", "name"), [*NUMBERED, ("kakuro", FIRST_BOARD), ("antimagic", FIRST_BOARD)])
def test_only_the_right_number_can_be_finished_and_each_other_is_told_why(kind, name):
    for question in exercise(kind, name):
        board, (cell,) = question.page.figure.board, question.page.figure.marks.focus
        assert can_be_won(kind, board, f"{cell} {question.answer.label}")
        assert name == FIRST_BOARD or puzzle_of(kind).hint(board, Budget(120)).technique == name
        for choice in wrong_choices(question):
            assert not can_be_won(kind, board, f"{cell} {choice.label}")
            assert re.search(rf"\b{choice.label}\b", choice.verdict.text) and choice.verdict.figure.marks.wrong == (
                cell,
            )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", ["last cell", "crossing lines", "only line", "diagonal total"])
def test_the_sum_that_an_objection_names_is_the_one_on_its_board(name, seed):
    (question,) = exercise("antimagic", name, seed)
    for choice in wrong_choices(question):
        if said := re.search(r"would (?:make|have) (\d+)", choice.verdict.text):
            board, marks = choice.verdict.figure.board, choice.verdict.figure.marks
            cells = [parse_cell(cell, 4, 4) for cell in marks.context]
            assert int(said[1]) == sum(board.numbers[4 * row + col] for row, col in cells)


@pytest.mark.parametrize(("kind", "name"), NUMBERED)
def test_a_worked_example_ends_on_the_only_number_that_works(kind, name):
    page = LESSONS[kind, name].pages[-1]
    board, (cell,) = page.figure.board, page.figure.marks.focus
    (number,) = [n for n in range(1, 17) if can_be_won(kind, board, f"{cell} {n}")]
    assert re.search(rf"{cell}\b[^.]* {number}\b(?! so)|\b{number} (suits both|goes in {cell})", page.text)
    assert number in page.figure.notes.get(cell, [number])


@pytest.mark.parametrize("seed", range(12))
def test_the_diagonals_are_practised_on_a_diagonal_and_their_totals_are_repeated(seed):
    (question,) = exercise("antimagic", "diagonal total", seed)
    row, col = parse_cell(*question.page.figure.marks.focus, 4, 4)
    assert (row == col or row + col == 3) and "63 or 73" in question.page.text


@pytest.mark.parametrize("order", [4, 5, 6])
def test_the_diagonals_have_the_totals_that_their_lesson_gives(order):
    squares = (next(propagate((0,) * order**2, Budget(120), Random(seed))) for seed in range(8))
    low, high = sorted({sum(line_sums(square)[-2:]) for square in squares})
    assert f"{low} or {high}" in " ".join(page.text for page in LESSONS["antimagic", "diagonal total"].pages)


@pytest.mark.parametrize("language", ["english", "spanish", "portuguese", "indonesian"])
@pytest.mark.parametrize("name", ["first letter", "rare letter", "every direction"])
def test_a_word_is_where_the_right_answer_says_and_a_miss_quotes_the_grid(name, language):
    for seed in range(5):
        (question,) = exercise("wordsearch", name, seed, language)
        (claim,), board = question.answer.verdict.figure.board.claims, question.page.figure.board
        assert board.words[claim.word].label in question.ask and wrong_choices(question)
        assert name != "first letter" or question.answer.label == claim.start.name
        for choice in wrong_choices(question):
            for ends in choice.verdict.figure.marks.pairs:
                assert f"read {spelt_between(board, *(parse_cell(end, 8, 8) for end in ends))}," in choice.verdict.text


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["last pair", "all free", "frees the rest"])
def test_the_safe_pair_is_the_one_that_a_hint_would_call_so(name, seed):
    (question,) = exercise("mahjong", name, seed)
    board = question.page.figure.board
    assert puzzle_of("mahjong").hint(board, Budget(120)).technique == name
    assert can_be_won("mahjong", board, question.answer.label.replace("+ ", ""))
    position = Position(board)
    for choice in wrong_choices(question):
        tile = position.labels.index(choice.label[:2])
        blocked = [position.labels.index(label) for label in choice.verdict.figure.marks.wrong]
        assert blocked and all(position.match(tile, other) and not position.is_free(other) for other in blocked)


@pytest.mark.parametrize("seed", range(10))
def test_leaving_the_right_partner_behind_loses_and_leaving_another_does_not(seed):
    (question,) = exercise("mahjong", "right partner", seed)
    for waiting in question.choices:
        pair = " ".join(choice.label for choice in question.choices if choice is not waiting)
        assert can_be_won("mahjong", question.page.figure.board, pair) != waiting.is_right


@pytest.mark.parametrize(("kind", "name"), [key for key in LESSONS if key not in NUMBERED])
def test_the_other_examples_can_be_won(kind, name):
    assert all(can_be_won(kind, page.figure.board) for page in LESSONS[kind, name].pages)


@pytest.mark.parametrize(
    ("kind", "name"),
    [("kakuro", "high and low"), ("antimagic", "pair"), ("wordsearch", "rare letter"), ("mahjong", "all free")],
)
def test_a_seed_gives_its_position_again_and_other_seeds_give_others(kind, name):
    assert exercise.__wrapped__(kind, name) == exercise(kind, name)
    assert len({exercise(kind, name, seed)[0].page.figure.board for seed in range(4)}) == 4
