"""Mahjong solitaire behind the interface that every puzzle shares."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from solvers.mahjong import hints, keys, sentences
from solvers.mahjong.formats import READER
from solvers.mahjong.generate import deal, load_layout, may_be_reshuffled, reshuffled_faces
from solvers.mahjong.grading import graded_deal
from solvers.mahjong.layouts import is_layout, read_layout
from solvers.mahjong.moves import remove_pairs, take_back
from solvers.mahjong.rules import Board, Position, Reshuffle, pairs_removed
from solvers.mahjong.solve import find_order, measure_loss, problem_of
from solvers.options import NO_SUCH_DIFFICULTY, chosen
from solvers.pad import Pad, Tap, View
from solvers.puzzle import (
    DIFFICULTIES,
    Action,
    Assets,
    Budget,
    Event,
    GaveUp,
    Hint,
    Made,
    Marks,
    Option,
    Options,
    Played,
    Puzzle,
    PuzzleError,
    Remark,
    Solution,
    difficulty_option,
)
from solvers.wording import NOTHING, Template, Text, joined

_LAYOUTS = {
    "boat": Text.meaning("layout", "boat"),
    "butterfly": Text.meaning("layout", "butterfly"),
    "castle": Text.meaning("layout", "castle"),
    "fish": Text.meaning("layout", "fish"),
    "fortress": Text.meaning("layout", "fortress"),
    "gate": Text.meaning("layout", "gate"),
    "gem": Text.meaning("layout", "gem"),
    "heart": Text.meaning("layout", "heart"),
    "islands": Text.meaning("layout", "islands"),
    "lantern": Text.meaning("layout", "lantern"),
    "mini": Text.meaning("layout", "mini"),
    "pagoda": Text.meaning("layout", "pagoda"),
    "pyramid": Text.meaning("layout", "pyramid"),
    "ring": Text.meaning("layout", "ring"),
    "roof": Text.meaning("layout", "roof"),
    "temple": Text.meaning("layout", "temple"),
    "terraces": Text.meaning("layout", "terraces"),
    "turtle": Text.meaning("layout", "turtle"),
    "volcano": Text.meaning("layout", "volcano"),
}
_NO_SUCH_LAYOUT = Template("There is no layout called {typed}. Choose {names}.")
_NO_SUCH_METHOD = Template("{typed} is not a method for mahjong. Choose {names}.")
_OTHER_GRADE = Template("No deal of the grade {asked} turned up on this layout, so this one has the grade {made}.")
_SHUFFLE = Action("shuffle", Text("Reshuffle"), Text("No move is left. Undo, or reshuffle."))

# Any board can be solved, but on a larger one than this nobody could read the tiles.
_MOST_PLAYABLE = (
    (32, Template("That board is {size} tiles wide. The limit for playing is {most}; it can still be solved.")),
    (20, Template("That board has {size} rows of tiles. The limit for playing is {most}; it can still be solved.")),
    (12, Template("That board has {size} layers of tiles. The limit for playing is {most}; it can still be solved.")),
)


class Mahjong(Puzzle[Board]):
    kind = "mahjong"
    title = Text("Mahjong solitaire")
    invitation = Text("Start a game of mahjong solitaire")
    emoji = "🀄"
    tagline = Text("Clear the tiles in pairs")
    starter = "layout:mini difficulty:easy"
    board_type = Board
    reader = READER
    methods = ("pairing",)
    goal = Text("Remove every tile, in matching pairs. A tile must have nothing on top, and its left or right open.")
    example_note = Text(
        "Bright tiles are free to take. In this example, the two bamboos go first, which frees the dragon beneath. "
        "Any flower matches any flower, and any season any season."
    )
    rules = sentences.RULES
    move_examples = ("AB EC", "AB EC, AD AK")
    text_example = "0 0 0 B1\n2 0 0 DR\n4 0 0 DR\n2 0 1 B1"

    def options(self, assets: Assets) -> tuple[Option, ...]:
        names = tuple(assets.names("layouts"))
        return Option("layout", Text("How the tiles are stacked"), choices=names, reads_file=True), difficulty_option()

    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[Board]:
        if options.layout and ("\n" in options.layout or is_layout(options.layout)):
            found = read_layout(options.layout)
            layout, spots, note = "", found.spots, joined(found.notes)
        else:
            layout = chosen(options.layout, assets.names("layouts"), _NO_SUCH_LAYOUT, default="mini")
            spots, note = load_layout(layout, assets), NOTHING
        if not options.difficulty:
            return Made(Board(deal(spots, rng, budget), layout), layout or "imported", note)
        asked = chosen(options.difficulty, DIFFICULTIES, NO_SUCH_DIFFICULTY, "medium")
        tiles, made = graded_deal(spots, asked, rng, budget)
        if made != asked:
            note = joined([note, _OTHER_GRADE.fill(asked=self.grade(asked), made=self.grade(made))])
        return Made(Board(tiles, layout, difficulty=made), layout or "imported", note)

    def write(self, board: Board) -> str:
        return "\n".join(f"{tile.x} {tile.y} {tile.z} {tile.face}" for tile in Position(board).tiles.values())

    def heading(self, board: Board) -> Text:
        if board.layout:
            name = Text("Mahjong · {layout}", layout=self.grade(board.layout))
        else:
            name = Text.plural("Mahjong · {count} tile", "Mahjong · {count} tiles", count=len(board.tiles))
        return joined([name, self.grade(board.difficulty)], " · ") if board.difficulty else name

    def progress(self, board: Board) -> Text:
        done, pairs = len(pairs_removed(board)), len(board.tiles) // 2
        return Text.plural("{done} of {count} pair removed", "{done} of {count} pairs removed", count=pairs, done=done)

    def grade(self, difficulty: str) -> Text:
        return _LAYOUTS.get(difficulty) or super().grade(difficulty)

    def tally(self, count: int) -> Text:
        return Text.plural("{count} pair", "{count} pairs", count=count)

    def tell(self, event: Event, name: str | None) -> Text:
        return sentences.told(event, name)

    def play(self, board: Board, moves: str, player: int) -> Played[Board]:
        return Played(*remove_pairs(board, moves, player))

    def undo(self, board: Board, player: int) -> Played[Board]:
        return Played(*take_back(board, player))

    def is_solved(self, board: Board) -> bool:
        return 2 * len(pairs_removed(board)) == len(board.tiles)

    def contributions(self, board: Board) -> dict[int, int]:
        return dict(Counter(move.player for move in pairs_removed(board)))

    def check(self, board: Board, budget: Budget) -> Remark:
        return hints.check(board, budget)

    def hint(self, board: Board, budget: Budget, cell: str | None = None) -> Hint:
        return hints.next_pair(board, budget) if cell is None else hints.free_tile(board, cell, budget)

    def solve(self, board: Board, budget: Budget, method: str | None = None) -> Solution[Board]:
        chosen(method, self.methods, _NO_SUCH_METHOD, self.methods[0])
        solution = _solution_from(board, budget)
        if solution.status == "impossible" and (dealt := board.after(0)) != board:
            solution = _solution_from(dealt, budget)
            if solution.status == "solved":
                return replace(solution, message=sentences.SOLVED_FROM_DEAL)
        return solution

    def prepare(self, board: Board, budget: Budget) -> Made[Board]:
        xs, ys, zs = zip(*board.spots, strict=True)
        sizes = (max(xs) - min(xs) + 3) // 2, (max(ys) - min(ys) + 3) // 2, len(set(zs))
        for size, (most, refusal) in zip(sizes, _MOST_PLAYABLE, strict=True):
            if size > most:
                raise PuzzleError(refusal.fill(size=size, most=most))
        return super().prepare(board, budget)

    def pad(self, board: Board, view: View) -> Pad:
        return keys.pad_for(board, view)

    def pad_in_words(self, board: Board, view: View) -> Pad:
        return keys.pad_for(board, view, in_words=True)

    def in_words(self, board: Board, view: View | None, marks: Marks) -> list[Text]:
        return keys.in_words(board, view, marks)

    def tap(self, board: Board, view: View, key: str) -> Tap:
        return keys.tapped(board, view, key)

    def pointed(self, board: Board, view: View, marks: Marks) -> View:
        return keys.turned_to(board, view, marks)

    def example_move(self, board: Board) -> str:
        position = Position(board)
        free = position.free_tiles()
        return " ".join(position.named((free[0], free[-1]))) if len(free) > 1 else super().example_move(board)

    def actions(self, board: Board) -> tuple[Action, ...]:
        return (_SHUFFLE,) if self._is_stuck(board) and may_be_reshuffled(board) else ()

    def act(self, name: str, board: Board, player: int, rng: Random, budget: Budget) -> Played[Board]:
        if name == _SHUFFLE.name:
            return self._reshuffle(board, player, rng, budget)
        return super().act(name, board, player, rng, budget)

    def _is_stuck(self, board: Board) -> bool:
        return not self.is_solved(board) and not Position(board).free_pairs()

    def _reshuffle(self, board: Board, player: int, rng: Random, budget: Budget) -> Played[Board]:
        if not self._is_stuck(board):
            raise PuzzleError(sentences.CLEARED if self.is_solved(board) else sentences.NOT_STUCK)
        faces = reshuffled_faces(board, rng, budget)
        if faces is None:
            raise PuzzleError(sentences.no_reshuffle(measure_loss(board, budget)))
        return Played(board.then(Reshuffle(player, faces)), Event("shuffled", {"count": len(faces)}))


def _solution_from(board: Board, budget: Budget) -> Solution[Board]:
    try:
        order = find_order(problem_of(board), budget)
    except GaveUp as error:
        return Solution(status="gave_up", steps=budget.steps, message=error.text, board=board)
    position = Position(board)
    if order is None:
        return Solution(status="impossible", steps=budget.steps, message=sentences.impossible(position), board=board)
    return Solution(
        status="solved",
        steps=budget.steps,
        solution=[list(pair) for pair in order],
        text=sentences.order_text(position, order),
        board=board,
        marks=Marks(pairs=tuple(position.named(pair) for pair in order)),
    )


PUZZLE = Mahjong()
