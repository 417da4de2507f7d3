"""Counts the taps that fill a kakuro in the order in which its hints would."""

from solvers.kakuro.puzzle import PUZZLE
from solvers.pad import View
from solvers.puzzle import Budget


def fewest_taps_to(board, view, cell):
    """An arrow is one tap, and a choice from the menu two."""
    views, seen = {0: [view]}, set()
    for taps in range(99):
        for here in views.get(taps, ()):
            keypad = PUZZLE.keypad(board, here)
            if keypad.cursor.name == cell:
                return taps, here
            if keypad.cursor not in seen:
                seen.add(keypad.cursor)
                keys = [(1, arrow) for arrow in ("left", "up", "down", "right")]
                for cost, key in keys + [(2, key.id) for key in keypad.jumps().keys]:
                    views.setdefault(taps + cost, []).append(keypad.tap(key).view)
    raise AssertionError(f"{cell} cannot be reached")


def taps_in_solving_order(board):
    """The taps, and the cells that they filled."""
    moves, view, taps = [hint.move for hint in PUZZLE.walkthrough(board, Budget(60)) if hint.move], View(), 0
    for cell, digit in map(str.split, moves):
        steering, view = fewest_taps_to(board, view, cell)
        tap = PUZZLE.tap(board, view, f"number-{digit}")
        board, view, taps = PUZZLE.play(board, tap.move, 0).board, tap.view, taps + steering + 1
    assert PUZZLE.is_solved(board)
    return taps, len(moves)
