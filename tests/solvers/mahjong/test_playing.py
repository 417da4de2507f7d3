import pickle
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.resources import ASSETS
from solvers.mahjong.faces import FACE_NAMES, group_of
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import LABELS, MAX_TILES, Board, Position, labels_of
from solvers.puzzle import Options, PuzzleError
from tests.solvers.mahjong.samples import Referee, can_win, dealt, free_pairs, heap, referee_of, row, unhurried
from tests.solvers.told import told


def played(board, moves, player=0):
    return PUZZLE.play(board, moves, player).board


@pytest.mark.parametrize(("layout", "tiles", "free"), [("mini", 36, 16), ("pyramid", 72, 19), ("turtle", 144, 35)])
def test_every_deal_has_four_of_each_face_and_can_be_won(layout, tiles, free):
    for seed in range(10):
        board = dealt(layout, seed)
        assert PUZZLE.read(PUZZLE.write(board)).tiles == board.tiles
        assert list(Counter(group_of(tile.face) for tile in board.tiles).values()) == [4] * (tiles // 4)
        assert len(Position(board).free_tiles()) == free
        assert not referee_of(board).replay(PUZZLE.solve(board, unhurried()).solution)


def test_the_default_is_mini_and_a_seed_fixes_the_deal():
    made = PUZZLE.generate(Options(size=9), Random(5), unhurried(), ASSETS)
    assert (made.difficulty, made.board) == ("mini", dealt(" Mini", 5))
    assert made.board != dealt("mini", 6)


def test_an_unknown_layout_lists_the_good_ones():
    with pytest.raises(PuzzleError, match=r"mini, .*pyramid, .*turtle"):
        dealt("../words", 1)


def test_labels_are_distinct_and_never_a_face():
    assert len(set(LABELS)) == len(LABELS) >= MAX_TILES
    assert not set(LABELS) & set(FACE_NAMES)
    assert (LABELS[0], LABELS[20], LABELS[143], LABELS[287]) == ("AB", "EA", "PD", "ZH")


def test_labels_do_not_depend_on_the_order_of_lines():
    board = dealt("turtle", 1)
    backwards = PUZZLE.read("\n".join(reversed(PUZZLE.write(board).splitlines())))
    assert labels_of(backwards) == labels_of(board)[::-1]


def test_the_free_pairs_are_exactly_the_legal_ones():
    for seed in range(150):
        board = heap(seed)
        referee, labels = referee_of(board), labels_of(board)
        legal = {frozenset(labels[tile] for tile in move) for move in referee.moves(referee.all)}
        assert {frozenset(pair.split()) for pair in free_pairs(board)} == legal
        assert not (legal and PUZZLE.actions(board))


@pytest.mark.parametrize("moves", ["AB AE, AC AD", "ab-ae ad+ac", "1. AB AE, 2. AC AD.", "AB and AE\nthen ＡＣ ＡＤ"])
def test_several_pairs_however_they_are_typed(moves):
    board = played(row("F1 S2 S4 F3"), moves, player=3)
    assert PUZZLE.is_solved(board)
    assert PUZZLE.contributions(board) == {3: 2}
    assert PUZZLE.progress(board) == "2 of 2 pairs removed"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("AB AF", r"faces differ: AB \(Bamboo 1\) does not match AF \(Red Dragon\)"),
        ("AD AF", "AD is covered by AE, and blocked by AC on its left and AF on its right"),
        ("AB AB", "AB needs a partner"),
        ("AB", "AB needs a partner"),
        ("AB ZZ", "no tile “ZZ”"),
        ("DR DR", "DR is a face.*AF"),
        ("", "two matching tiles"),
        ("AB AE, AB AC", "Pair 2: AB is in an earlier pair too. Nothing was removed."),
    ],
)
def test_a_refusal_says_why(moves, cause):
    board = PUZZLE.read("0 0 0 B1 / 2 0 0 C5 / 4 0 0 DR / 4 0 1 B1 / 6 0 0 DR / 0 4 0 C5")
    with pytest.raises(PuzzleError, match=cause):
        played(board, moves)


def test_a_refusal_names_the_cover_and_keeps_a_hidden_face_secret():
    board = PUZZLE.read("0 0 0 B1 / 0 0 1 DR / 4 0 0 DR / 8 0 0 B1")
    with pytest.raises(PuzzleError, match=r"^AB is covered by AC\.$"):
        played(board, "AB AD")


def test_a_pair_that_someone_else_has_just_taken_is_refused():
    with pytest.raises(PuzzleError, match="AB has already been removed"):
        played(played(row("B1 B2 B2 B1"), "AB AE"), "AB AE", player=1)


def test_undo_takes_back_the_latest_pair_whoever_took_it():
    start = row("B1 B2 B2 B1")
    first = played(start, "AB AE", player=0)
    undone = PUZZLE.undo(played(first, "AC AD", player=1), 0)
    assert (undone.board.history, told(PUZZLE, undone)) == (first.history, "put back AC and AD (Bamboo 2)")
    with pytest.raises(PuzzleError, match="no move"):
        PUZZLE.undo(start, 0)


def test_a_pair_that_someone_else_undid_still_counts_for_its_finder():
    board = played(row("B1 B2 B2 B1"), "AB AE", player=0)
    for again in ("AE AB", "AB AE"):
        board = played(PUZZLE.undo(board, 1).board, again, player=1)
        assert PUZZLE.contributions(board) == {0: 1}
    assert PUZZLE.contributions(played(board, "AC AD", player=1)) == {0: 1, 1: 1}


def test_a_pair_that_its_finder_undid_is_anyones():
    start = row("B1 B2 B2 B1")
    board = PUZZLE.undo(played(start, "AB AE", player=0), 0).board
    assert board == start
    assert PUZZLE.contributions(played(board, "AB AE", player=1)) == {1: 1}


def test_a_reshuffle_is_winnable_wherever_the_positions_allow():
    outcomes = Counter()
    for seed in range(250):
        board, rng = heap(seed, most_pairs=6), Random(seed)
        while choices := free_pairs(board):
            board = played(board, rng.choice(choices))
        if PUZZLE.is_solved(board):
            continue
        lines = PUZZLE.write(board).splitlines()
        blank = Referee("\n".join(line[:-2] + "B1" for line in lines))
        outcomes[blank.can_win(blank.all)] += 1
        if not blank.can_win(blank.all):
            with pytest.raises(PuzzleError, match="Undo"):
                PUZZLE.act("shuffle", board, 0, rng, unhurried())
            continue
        after = PUZZLE.act("shuffle", board, 0, rng, unhurried()).board
        dealt_again = PUZZLE.write(after).splitlines()
        assert can_win(after)
        assert [line[:-2] for line in dealt_again] == [line[:-2] for line in lines]
        assert sorted(line[-2:] for line in dealt_again) == sorted(line[-2:] for line in lines)
        assert PUZZLE.undo(after, 1).board == board
    assert min(outcomes[True], outcomes[False]) > 20


def test_a_reshuffle_finds_an_order_that_chance_would_miss():
    # Every pair must take the top of the pile.
    faces = [*FACE_NAMES][:20]
    pile = [f"0 0 {z} {face}" for z, face in enumerate([*faces, "WE", "WE"])]
    loose = [f"4 {2 * y} 0 {face}" for y, face in enumerate(faces)] + ["8 0 0 WS", "8 0 1 WS"]
    after = PUZZLE.act("shuffle", PUZZLE.read("\n".join(pile + loose)), 0, Random(1), unhurried()).board
    position = PUZZLE.read(PUZZLE.write(after))
    assert not referee_of(position).replay(PUZZLE.solve(position, unhurried()).solution)


def test_only_a_stuck_board_is_reshuffled():
    with pytest.raises(PuzzleError, match="still a pair"):
        PUZZLE.act("shuffle", row("B1 B1"), 0, Random(1), unhurried())


def test_a_stored_board_still_loads():
    stored = (
        b'{"tiles":[[0,0,0,"B1"],[2,0,0,"B2"],[4,0,0,"B1"],[6,0,0,"B2"]],"layout":"",'
        b'"history":[["reshuffle",0,["B1","B2","B2","B1"]],["pair",1,[0,3]]]}'
    )
    board = msgspec.json.decode(stored, type=Board)
    assert PUZZLE.write(board) == "2 0 0 B2\n4 0 0 B2"
    assert msgspec.json.encode(board) == stored[:-1] + b',"put_back":[],"difficulty":""}'
    undone = PUZZLE.undo(board, 0).board
    assert msgspec.json.decode(msgspec.json.encode(undone), type=Board) == undone
    assert pickle.loads(pickle.dumps(board)) == board


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*LABELS[:6], "B1", " ", " ", ",", "1.", "0,0,0", "3"]) | st.text(max_size=3)))
def test_any_move_or_tile_name_gives_a_result_or_a_clear_error(parts):
    board, text = row("B1 B2 B2 B1"), "".join(parts)
    with suppress(PuzzleError):
        assert played(board, text).history
    with suppress(PuzzleError):
        assert PUZZLE.hint(board, unhurried(), text).move
