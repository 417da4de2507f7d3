"""Word search behind the interface that all puzzles share."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from solvers.prose import counted
from solvers.puzzle import Assets, Budget, GaveUp, Hint, Made, Options, Played, Puzzle, PuzzleError, Remark, Solution
from solvers.wordsearch import formats, hints, rules, sentences
from solvers.wordsearch.alphabet import check_drawable
from solvers.wordsearch.generate import generate
from solvers.wordsearch.moves import play, undo
from solvers.wordsearch.rules import SOLVER, Board, Claim
from solvers.wordsearch.solve import METHODS, find_words, places

_MOST_RINGS = 2500  # past this, a solution's picture rings each word once


class WordSearch(Puzzle[Board]):
    kind = "wordsearch"
    title = "Word search"
    board_type = Board
    methods = tuple(METHODS)
    unit = "word"
    rules = (
        "Find every word on the list. Words lie in straight lines: on easy they run right or down, medium adds the "
        "two diagonals that run to the right, and on hard they run in all eight directions. Spaces and hyphens are "
        "left out of the grid. Claim a word by its two ends in either order, or by the word and its first cell: if "
        "TIGER runs from B3 to F7, answer B3 F7 or TIGER B3. Put commas between several answers."
    )
    move_examples = ("B3 F7", "TIGER B3")
    text_example = "C A T S\nO X E U\nW I N N\n\nCAT\nCOW\nSUN"

    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[Board]:
        return generate(options, rng, budget, assets)

    def read(self, text: str) -> Board:
        return formats.read(text)

    def write(self, board: Board) -> str:
        return formats.write(board)

    def heading(self, board: Board) -> str:
        return f"{self.title} {self.size(board)}" + (f": {board.title}" if board.title else "")

    def size(self, board: Board) -> str:
        return f"{board.width}×{board.height}"

    def progress(self, board: Board) -> str:
        return f"{len(rules.finders(board)):,} of {counted(len(board.words), 'word')} found"

    def play(self, board: Board, moves: str, player: int) -> Played[Board]:
        return play(board, moves, player)

    def undo(self, board: Board, player: int) -> Played[Board]:
        return undo(board, player)

    def is_solved(self, board: Board) -> bool:
        return rules.is_solved(board)

    def contributions(self, board: Board) -> dict[int, int]:
        return dict(Counter(rules.finders(board).values()))

    def check(self, board: Board, budget: Budget) -> Remark:
        waiting = hints.open_words(board)
        if absent := [board.words[word].label for word in waiting if not hints.is_present(board, word)]:
            return Remark(sentences.not_in_grid(absent))
        if not waiting:
            return Remark("Every word has been found.")
        return Remark(f"Nothing is wrong: only right answers are ringed. {counted(len(waiting), 'word')} to go.")

    def hint(self, board: Board, budget: Budget, cell: str | None = None) -> Hint:
        return sentences.hint_from(board, hints.lead_to(board, hints.word_to_hint(board, cell), budget))

    def walkthrough(self, board: Board, budget: Budget) -> Iterator[Hint]:
        present = [word for word in hints.open_words(board) if hints.is_present(board, word)]
        if not present and not self.is_solved(board):
            raise PuzzleError(self.check(board, budget).text)
        for word in present:
            yield sentences.hint_from(board, hints.lead_to(board, word, budget))

    def solve(self, board: Board, budget: Budget, method: str | None = None) -> Solution[Board]:
        try:
            found = find_words(board.rows, [word.letters for word in board.words], budget, method or self.methods[0])
        except GaveUp as error:
            return Solution(status="gave_up", steps=budget.steps, message=str(error))
        sightings = {word.label: found[word.letters] for word in board.words}
        sightings.update((label, []) for label in board.absent)
        words = tuple(word for word in board.words if found[word.letters])
        absent = tuple(label for label, spans in sightings.items() if not spans)
        rings = [places(found[word.letters]) for word in words]
        repeated = [word.label for word, spans in zip(words, rings, strict=True) if len(spans) > 1]
        most = None if sum(map(len, rings)) <= _MOST_RINGS else 1
        claims = tuple(Claim(index, *span, SOLVER) for index, spans in enumerate(rings) for span in spans[:most])
        solved = replace(board, words=words, claims=claims, absent=absent)
        return Solution(
            status="solved",
            steps=budget.steps,
            unique=not repeated,
            solution={
                label: [[start.row + 1, start.col + 1, end.row + 1, end.col + 1] for start, end in spans]
                for label, spans in sightings.items()
            },
            text=sentences.sightings_text(sightings),
            message=sentences.solution_note(solved, absent, repeated),
            board=solved,
        )

    def prepare(self, board: Board, budget: Budget) -> Made[Board]:
        check_drawable(board.shown(row) for row in board.rows)
        present = [hints.is_present(board, word) for word in range(len(board.words))]
        words = tuple(word for word, held in zip(board.words, present, strict=True) if held)
        absent = (*board.absent, *(word.label for word, held in zip(board.words, present, strict=True) if not held))
        if not words:
            raise PuzzleError(f"There is nothing to find: {sentences.not_in_grid(absent)}")
        ready = replace(board, words=words, claims=(), absent=absent)
        return Made(ready, "imported", sentences.left_out(absent) if absent else "", tuple(w.label for w in words))


PUZZLE = WordSearch()
