"""Word search behind the interface that all puzzles share."""

from collections import Counter
from collections.abc import Iterator

from solvers.grid import Cell
from solvers.puzzle import (
    Assets,
    Budget,
    Event,
    Hint,
    Option,
    Options,
    Played,
    Puzzle,
    PuzzleError,
    Remark,
    difficulty_option,
)
from solvers.rudeness import Rudeness
from solvers.wording import Template, Text, listed
from solvers.wordsearch import results, rules
from solvers.wordsearch.make.generate import generate
from solvers.wordsearch.make.hiding import SIZES
from solvers.wordsearch.make.shapes import SHAPES
from solvers.wordsearch.make.themes import languages, suggest_themes
from solvers.wordsearch.play import describe, hints, keys
from solvers.wordsearch.play.clues import listed_as, public_list
from solvers.wordsearch.play.moves import play, undo
from solvers.wordsearch.read import formats
from solvers.wordsearch.rules import HOLE, Board
from solvers.wordsearch.solve import METHODS, is_present

_PROGRESS = Template("{found} of {count} word found", "{found} of {count} words found")
_NOTHING_WRONG = Template(
    "Nothing is wrong: only right answers are ringed. {count} word to go.",
    "Nothing is wrong: only right answers are ringed. {count} words to go.",
)
_TOLD = {  # to the player, and to others
    "found": (Template("You found {words}."), Template("{name} found {words}.")),
    "undo": (Template("You took back {words}."), Template("{name} took back {words}.")),
}


class WordSearch(Puzzle[Board]):
    kind = "wordsearch"
    title = Text("Word search")
    invitation = Text("Start a word search")
    tagline = Text("Find the hidden words")
    emoji = "🔎"
    starter = "difficulty:easy"
    has_words = True
    board_type = Board
    methods = tuple(METHODS)
    move_examples = ("B3 F7", "TIGER B3")
    text_example = "C A T S\nO X E U\nW I N N\n\nCAT\nCOW\nSUN"

    generate = staticmethod(generate)
    reader = formats.READER
    write = staticmethod(formats.write)
    is_solved = staticmethod(rules.is_solved)
    solve = staticmethod(results.solve)
    prepare = staticmethod(results.prepare)
    pad = staticmethod(keys.pad)
    pad_in_words = staticmethod(keys.pad_in_words)
    in_words = staticmethod(describe.in_words)
    clues = staticmethod(public_list)
    part = staticmethod(keys.part)
    tap = staticmethod(keys.tap)
    pointed = staticmethod(keys.pointed)

    goal = Text("Find every listed word in the grid. Each lies in a straight line.")
    example_note = Text(
        "In this example, CAT starts at A1 and runs to the right. To claim it, tap its first letter's column (A), "
        "its row (1), and then the way that it runs (→)."
    )
    rules = Text(
        "Find every word on the list. Words lie in straight lines: on easy they run right or down, medium adds the "
        "two diagonals that run to the right, and on hard they run in all eight directions. Spaces and hyphens are "
        "left out of the grid. Claim a word by its two ends in either order, or by the word and its first cell: if "
        "TIGER runs from B3 to F7, answer B3 F7 or TIGER B3. Put commas between several answers."
    )

    def options(self, assets: Assets) -> tuple[Option, ...]:
        return (
            difficulty_option(),
            Option("size", Text("Letters along a side, {least} to {most}", least=SIZES[0], most=SIZES[-1]), "integer"),
            Option("theme", Text("What the words are about"), suggests=True),
            Option("language", Text("The language of the theme's words"), choices=languages(assets)),
            Option(
                "words",
                Text("Your own words, with commas between them. For a clue, write word = clue"),
                reads_file=True,
            ),
            Option("shape", Text("The grid's outline"), choices=tuple(SHAPES)),
        )

    def suggest(self, option: str, typed: str, given: Options, assets: Assets) -> list[str]:
        return suggest_themes(typed, given.language, assets) if option == "theme" else []

    def heading(self, board: Board) -> Text:
        if board.title:
            return Text("Word search {size}: {title}", size=self.size(board), title=board.title)
        return Text("Word search {size}", size=self.size(board))

    def size(self, board: Board) -> str:
        """A shape holds fewer words than its square, so it has records of its own."""
        size = f"{board.width}×{board.height}"
        return f"{size} {SHAPES[board.shape].sign}" if board.shape else size

    def rude_word(self, board: Board, assets: Assets, is_imported: bool) -> str | None:
        rudeness = Rudeness(assets)
        phrases = [board.title, *board.absent, *(text for word in board.words for text in (word.label, word.clue))]
        lines = [*board.rows, *map("".join, zip(*board.rows, strict=True))] if is_imported else []
        return rudeness.in_phrases(phrases) or rudeness.in_grid(lines, (word.letters for word in board.words))

    def example_move(self, board: Board) -> str:
        """The ends of the fullest row, whatever it spells."""
        row = min(range(board.height), key=lambda row: board.rows[row].count(HOLE))
        columns = [col for col, letter in enumerate(board.rows[row]) if letter != HOLE] or [0]
        return f"{Cell(row, columns[0]).name} {Cell(row, columns[-1]).name}"

    def progress(self, board: Board) -> Text:
        return _PROGRESS.fill(found=len(rules.finders(board)), count=len(board.words))

    def tally(self, count: int) -> Text:
        return Text.plural("{count} word", "{count} words", count=count)

    def play(self, board: Board, moves: str, player: int) -> Played[Board]:
        return Played(*play(board, moves, player))

    def undo(self, board: Board, player: int) -> Played[Board]:
        return Played(*undo(board, player))

    def tell(self, event: Event, name: str | None) -> Text:
        to_player, to_others = _TOLD[event.name]
        words = listed(event.values["words"], most=6)
        return to_player.fill(words=words) if name is None else to_others.fill(name=name, words=words)

    def contributions(self, board: Board) -> dict[int, int]:
        return dict(Counter(rules.finders(board).values()))

    def check(self, board: Board, budget: Budget) -> Remark:
        waiting = hints.open_words(board)
        if absent := [listed_as(word) for word in waiting if not is_present(board, word)]:
            return Remark(results.about(results.ABSENT, absent))
        return Remark(_NOTHING_WRONG.fill(count=len(waiting)) if waiting else Text("Every word has been found."))

    def hint(self, board: Board, budget: Budget, cell: str | None = None) -> Hint:
        return hints.hint_for(board, hints.word_to_hint(board, cell), budget)

    def walkthrough(self, board: Board, budget: Budget) -> Iterator[Hint]:
        present = [word for word in hints.open_words(board) if is_present(board, word)]
        if not present and not self.is_solved(board):
            raise PuzzleError(self.check(board, budget).text)
        for word in present:
            yield hints.hint_for(board, word, budget)


PUZZLE = WordSearch()
