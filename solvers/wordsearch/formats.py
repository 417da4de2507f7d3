"""Reading and writing puzzles as text."""

from solvers.puzzle import PuzzleError
from solvers.text import lines_of
from solvers.wordsearch.alphabet import capitals, letters_of
from solvers.wordsearch.rules import Board, Word
from solvers.wordsearch.wordlist import distinct, entries_of


def write(board: Board) -> str:
    grid = [board.shown(" ".join(row)) for row in board.rows]
    return "\n".join([*grid, "", *(word.label for word in board.words), *board.absent])


def read(text: str) -> Board:
    grid, _, words = "\n".join(line.text for line in lines_of(text)).partition("\n\n")
    rows = tuple("".join(capitals(line).split()) for line in grid.splitlines())
    if len(set(map(len, rows))) > 1 or not entries_of(words):
        raise PuzzleError("Give rows of equal length, a blank line, then the words.")
    return Board(rows, distinct(Word(label, "".join(letters_of(label))) for label in entries_of(words)))
