import re
from collections import Counter
from graphlib import CycleError
from random import Random

import pytest
from msgspec.structs import replace

from solvers.mahjong.freeing import in_rounds
from solvers.mahjong.look import Look
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import Board, Position, Reshuffle, labels_of
from solvers.mahjong.safety import safe_pairs
from solvers.mahjong.window import holds, window_on
from solvers.pad import View
from solvers.puzzle import Budget, PuzzleError
from tests.solvers.mahjong.auditor import LABEL, PROOF, REASON, SOLVER_ONLY, TOLD_PROOF, Auditor
from tests.solvers.mahjong.samples import can_win, dealt, free_pairs, heap, referee_of, row, unhurried

# AC lies on AB. Taking AD with AE strands them.
TRAP = "0 0 0 B1 / 0 0 1 B1 / 4 0 0 B1 / 8 0 0 B1"
PLAIN_REASONS = {"last pair", "all free", "frees the rest", "forced pair", "spare tile", "only pair", "look ahead"}


def pairs_of(board, hint):
    labels = labels_of(board)
    return [[labels.index(label) for label in move.split()] for move in hint.move.split(", ")]


def test_the_worked_graph_sorts_as_stated():
    needs = {"H3": ["B3"], "B3": ["G1", "C7"], "G1": ["A6"], "A6": ["H4"], "H4": ["B6", "C3"], "B6": ["B9"]}
    assert in_rounds(needs) == ["B9", "C3", "C7", "B6", "H4", "A6", "G1", "B3", "H3"]
    with pytest.raises(CycleError):
        in_rounds({**needs, "B9": ["H3"]})


@pytest.mark.parametrize(("layout", "deals"), [("mini", 14), ("castle", 2), ("pyramid", 1), ("turtle", 1)])
def test_following_hints_wins_and_each_gives_a_true_reason_about_tiles_that_show(layout, deals):
    verdicts = set()
    for seed in range(deals):
        board = dealt(layout, seed)
        assert PUZZLE.hint(board, unhurried()) == PUZZLE.hint(board, unhurried())
        while not PUZZLE.is_solved(board):
            hint = PUZZLE.hint(board, unhurried())
            verdicts.add(Auditor(board, hint).verdict())
            assert hint.stages[-1].marks.focus == hint.cells and len(hint.text.split()) <= 110
            board = PUZZLE.play(board, hint.move, 0).board
    assert verdicts - {TOLD_PROOF} == {PROOF, REASON}


def test_a_hint_keeps_the_board_winnable_or_counts_the_moves_to_undo():
    seen = Counter()
    for seed in (*range(250), 505, 572):  # forced pairs are rare
        board, rng = heap(seed), Random(seed)
        wins = [can_win(board)]
        while not PUZZLE.is_solved(board):
            hint = PUZZLE.hint(board, unhurried())
            seen[hint.technique] += 1
            if wins[-1]:
                assert can_win(PUZZLE.play(board, hint.move, 0).board)
                assert "can still be won" in PUZZLE.check(board, unhurried()).text
                auditor = Auditor(board, hint)
                assert auditor.verdict() != SOLVER_ONLY
                assert bool(auditor.losing) == (hint.technique == "right partner")
                assert not any(can_win(PUZZLE.play(board, trap, 0).board) for trap in auditor.losing)
            else:
                assert hint.move is None
                assert (f"Undo {wins.count(False)} move" if wins[0] else "as it was dealt") in hint.text
                assert PUZZLE.check(board, unhurried()).text == hint.text
            if not (choices := free_pairs(board)):
                break
            board = PUZZLE.play(board, rng.choice(choices), 0).board
            wins.append(can_win(board))
    assert set(seen) == {*PLAIN_REASONS, "right partner", "checked pair", "lost"}


@pytest.mark.parametrize(
    ("text", "technique", "why", "move"),
    [
        ("0 0 0 B1 / 2 0 0 B1 / 4 0 0 B1 / 6 0 0 B1", "frees the rest", "All 4 can go in a row", "AB AE"),
        (
            "0 0 0 B1 / 0 0 1 DR / 0 0 2 B1 / 4 0 0 DR / 8 0 0 B1 / 12 0 0 B1",
            "spare tile",
            "is in no tile's way",
            "AD AF",
        ),
        (
            "0 0 0 B1 / 1 0 1 DR / 1 0 2 B1 / 4 0 0 B1 / 5 0 1 DR / 5 0 2 B1",
            "forced pair",
            "The other two Bamboo 1 tiles are AB and AE. Neither is free until AD or AG has gone",
            "AD AG",
        ),
    ],
)
def test_a_safe_pair_comes_with_a_reason_that_needs_no_solver(text, technique, why, move):
    hint = PUZZLE.hint(PUZZLE.read(text), unhurried())
    assert (hint.technique, hint.move) == (technique, move)
    assert why in hint.stages[1].text and "solver" not in hint.text


def test_a_pair_that_is_proved_safe_never_loses():
    seen = Counter()
    for board in (heap(seed, 11) for seed in range(700)):
        referee, look = referee_of(board), Look(board)
        if len(look.problem.groups) > 2 and referee.can_win(referee.all):
            proofs = [proof for pair in look.pairs for proof in safe_pairs(look, [pair])]
            assert all(referee.can_win(referee.all - set(proof.pair)) for proof in proofs)
            seen.update((proof.technique, proof.tiles.bit_count()) for proof in proofs)
    assert {("spare tile", 1), ("spare tile", 2), *(("look ahead", waiting) for waiting in range(3))} <= set(seen)


def test_a_pair_that_frees_nothing_says_what_it_is_in_the_way_of():
    piles = ["B1 B2 DR DG"] * 2 + ["DR DG B1 B2"] * 2
    places = (1, 0), (1, 1), (0, 2), (2, 2)
    board = PUZZLE.read(
        "\n".join(
            f"{6 * number + x} 0 {z} {face}"
            for number, pile in enumerate(piles)
            for (x, z), face in zip(places, pile.split(), strict=True)
        )
    )
    hint = PUZZLE.hint(board, unhurried())
    assert Auditor(board, hint).verdict() == REASON and "part of the way to 4 tiles hidden under" in hint.text


def test_a_losing_pair_is_explained_if_the_tile_that_it_would_strand_shows():
    board = heap(823)
    hint = PUZZLE.hint(board, unhurried())
    assert (hint.technique, Auditor(board, hint).verdict()) == ("right partner", REASON)
    assert hint.stages[1].text.startswith("AP lies on AM, so those two can never pair: taking AB and AG would lose")


def test_a_hint_names_the_pair_that_lost_the_board():
    board = PUZZLE.read(TRAP)
    text = PUZZLE.hint(PUZZLE.play(board, "AD AE", 0).board, unhurried()).text
    assert "stuck" in text and "AD and AE (Bamboo 1)" in text and "Undo 1 move " in text


def test_a_lost_board_is_not_traced_back_past_a_reshuffle():
    board = PUZZLE.read("0 0 0 B1 / 0 0 1 B1 / 4 0 0 B1 / 8 0 0 B1 / 0 0 2 DR / 0 4 0 DR")
    lost_as_dealt = Board(
        tuple(replace(tile, face=face) for tile, face in zip(board.tiles, ["DR", "DR", *["B1"] * 4], strict=True))
    )
    reshuffled = lost_as_dealt.then(Reshuffle(0, tuple(tile.face for tile in board.tiles)))
    assert "as it was dealt" in PUZZLE.check(lost_as_dealt, unhurried()).text
    assert "Undo 2 moves" in PUZZLE.check(PUZZLE.play(reshuffled, "AE AF, AD AG", 0).board, unhurried()).text


def test_a_pair_is_called_unchecked_when_the_solver_gives_up():
    board = dealt("turtle", 1)
    hint = PUZZLE.hint(board, Budget(600, max_steps=1))
    assert "unchecked" in hint.stages[0].text
    assert len(referee_of(board).replay(pairs_of(board, hint))) == 142
    assert "gave up" in PUZZLE.check(board, Budget(600, max_steps=1)).text


def test_a_plan_is_legal_nearly_the_shortest_and_honest_about_what_follows():
    seen = Counter()
    for seed in range(300):
        board = heap(seed)
        referee, tile = referee_of(board), seed % len(board.tiles)
        is_winnable = referee.can_win(referee.all)
        fewest = referee.fewest_pairs_to_remove(tile, referee.all, is_winnable)
        hint = PUZZLE.hint(board, unhurried(), labels_of(board)[tile])
        seen[is_winnable, fewest is None] += 1
        if fewest is None:
            assert hint.move is None and "No order of pairs can remove it" in hint.text
            continue
        pairs = pairs_of(board, hint)
        assert tile in pairs[-1] and len(pairs) <= fewest + 1
        assert referee.can_win(referee.replay(pairs)) == is_winnable
        assert ("can still be won afterwards" if is_winnable else "cannot be won afterwards") in hint.text
    assert len(seen) == 3 and min(seen.values()) > 20


@pytest.mark.parametrize("tile", [0, 5, 35, 36, 48, 101, 128, 139, 143])
def test_a_plan_digs_through_the_turtle(tile):
    board = dealt("turtle", tile)
    label = labels_of(board)[tile]
    hint = PUZZLE.hint(board, unhurried(), label.lower())
    assert tile not in referee_of(board).replay(pairs_of(board, hint))
    assert hint.stages[0].marks.focus == (label,)
    assert ", ".join(map(" ".join, hint.stages[0].marks.pairs)) == hint.move
    assert all(len(stage.text) <= 600 for stage in hint.stages)
    rest = PUZZLE.read(PUZZLE.write(PUZZLE.play(board, hint.move, 0).board))
    assert not referee_of(rest).replay(PUZZLE.solve(rest, unhurried()).solution)


def test_a_plan_passes_over_the_cheap_partner_that_would_ruin_the_board():
    # AG is free, but taking it with AF would leave AB under AC.
    board = PUZZLE.read("0 0 0 B1 / 0 0 1 B1 / 0 0 2 DR / 4 0 0 DR / 8 0 0 B1 / 12 0 0 B1")
    hint = PUZZLE.hint(board, unhurried(), "AF")
    assert hint.move == "AD AE, AC AF"
    assert hint.text.startswith("AF is free. The partner that it needs is not. To remove it")


def test_a_very_long_plan_is_split_into_stages():
    half = [f"{suit}{number}" for suit in "BCD" for number in range(1, 10)] * 3
    board = row(" ".join(half + half[::-1]))
    hint = PUZZLE.hint(board, unhurried(), "80")
    assert "81. " in hint.stages[-1].text
    assert all(len(stage.text) <= 600 for stage in hint.stages)


@pytest.mark.parametrize("name", ["AB", " ab ", "0,0,0", "0 0 0", "0 0 0 B1", "0"])
def test_a_tile_is_named_by_label_place_or_number(name):
    assert PUZZLE.hint(PUZZLE.read(TRAP), unhurried(), name).stages[0].marks.focus == ("AB",)


@pytest.mark.parametrize(("name", "cause"), [("B1", "a face.*AC, AD and AE"), ("9,9,9", "No tile"), ("4", "no tile")])
def test_a_bad_name_says_what_is_wrong(name, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.hint(PUZZLE.read(TRAP), unhurried(), name)


def test_a_cleared_board_has_no_hint():
    with pytest.raises(PuzzleError, match="cleared"):
        PUZZLE.hint(PUZZLE.play(row("B1 B1"), "AB AC", 0).board, unhurried())


def test_a_hint_names_its_face_where_it_points_and_again_in_its_reason():
    stages = PUZZLE.hint(PUZZLE.read(TRAP), unhurried()).stages
    assert [stage.text.count("Bamboo 1") for stage in stages] == [1, 1, 0]


def test_on_a_wide_board_the_pads_window_shows_the_pair_and_what_it_is_said_to_free():
    board, view, shown = dealt("turtle", 2), View(), 0
    for _ in range(25):
        hint, position = PUZZLE.hint(board, unhurried()), Position(board)
        view = PUZZLE.pointed(board, view, hint.stages[1].marks)
        if hint.technique == "checked pair":
            window, named = window_on(board, position, view), re.findall(LABEL, hint.stages[1].text.split(".")[0])
            assert all(holds(window, position.tiles[position.labels.index(label)]) for label in named)
            shown += 1
        board = PUZZLE.play(board, hint.move, 0).board
    assert shown > 5
