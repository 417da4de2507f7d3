"""Mahjong solitaire behind the interface that every puzzle shares."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from solvers.mahjong import hints, sentences
from solvers.mahjong.faces import group_name
from solvers.mahjong.formats import read_board, write_board
from solvers.mahjong.generate import DEFAULT_LAYOUT, deal, reshuffled_faces
from solvers.mahjong.moves import remove_pairs, take_back
from solvers.mahjong.rules import Board, Position, Reshuffle, is_cleared, pairs_removed
from solvers.mahjong.solve import find_order, problem_of
from solvers.options import chosen
from solvers.prose import counted
from solvers.puzzle import (
    Assets,
    Budget,
    Choice,
    GaveUp,
    Hint,
    Made,
    Marks,
    Options,
    Played,
    Puzzle,
    PuzzleError,
    Remark,
    Solution,
)

# Any board can be solved, but on a larger one than this nobody could read the tiles.
_MOST_PLAYABLE = {"wide": 32, "tall": 20, "high": 12}


class Mahjong(Puzzle[Board]):
    kind = "mahjong"
    title = "Mahjong solitaire"
    board_type = Board
    methods = ("pairing",)
    unit = "pair"
    rules = sentences.RULES
    move_examples = ("AB EC", "AB EC, AD AK")
    text_example = "0 0 0 B1\n2 0 0 DR\n4 0 0 DR\n2 0 1 B1"

    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[Board]:
        layout = (options.layout or DEFAULT_LAYOUT).strip().lower()
        return Made(deal(layout, rng, budget, assets), layout)

    def read(self, text: str) -> Board:
        return read_board(text)

    def write(self, board: Board) -> str:
        return write_board(board)

    def heading(self, board: Board) -> str:
        return f"Mahjong · {board.layout or counted(len(board.tiles), 'tile')}"

    def progress(self, board: Board) -> str:
        return f"{len(pairs_removed(board))} of {counted(len(board.tiles) // 2, 'pair')} removed"

    def play(self, board: Board, moves: str, player: int) -> Played[Board]:
        return remove_pairs(board, moves, player)

    def undo(self, board: Board, player: int) -> Played[Board]:
        return take_back(board, player)

    def is_solved(self, board: Board) -> bool:
        return is_cleared(board)

    def contributions(self, board: Board) -> dict[int, int]:
        return dict(Counter(move.player for move in pairs_removed(board)))

    def check(self, board: Board, budget: Budget) -> Remark:
        return hints.check(board, budget)

    def hint(self, board: Board, budget: Budget, cell: str | None = None) -> Hint:
        return hints.next_pair(board, budget) if cell is None else hints.free_tile(board, cell, budget)

    def solve(self, board: Board, budget: Budget, method: str | None = None) -> Solution[Board]:
        chosen(method, self.methods, "method for mahjong", self.methods[0])
        solution = _solution_from(board, budget)
        if solution.status == "impossible" and (dealt := board.after(0)) != board:
            solution = _solution_from(dealt, budget)
            if solution.status == "solved":
                return replace(solution, message=sentences.SOLVED_FROM_DEAL)
        return solution

    def prepare(self, board: Board, budget: Budget) -> Made[Board]:
        xs, ys, zs = zip(*(tile.spot for tile in board.tiles), strict=True)
        sizes = (max(xs) - min(xs) + 3) // 2, (max(ys) - min(ys) + 3) // 2, len(set(zs))
        for size, (way, most) in zip(sizes, _MOST_PLAYABLE.items(), strict=True):
            if size > most:
                raise PuzzleError(
                    f"That board is {size} tiles {way}. The limit for playing is {most}; it can still be solved."
                )
        return super().prepare(board, budget)

    def choices(self, board: Board) -> tuple[Choice, ...]:
        position = Position(board)
        return tuple(
            Choice(
                f"{group_name(position.tiles[pair[0]].face)}: {' + '.join(position.named(pair))}",
                " ".join(position.named(pair)),
            )
            for pair in sorted(position.free_pairs(), key=lambda pair: group_name(position.tiles[pair[0]].face))
        )

    def is_stuck(self, board: Board) -> bool:
        return not is_cleared(board) and not Position(board).free_pairs()

    def reshuffle(self, board: Board, player: int, rng: Random, budget: Budget) -> Played[Board]:
        if not self.is_stuck(board):
            raise PuzzleError(sentences.CLEARED if is_cleared(board) else sentences.NOT_STUCK)
        faces = reshuffled_faces(board, rng, budget)
        if faces is None:
            raise PuzzleError(sentences.NO_RESHUFFLE)
        return Played(board.then(Reshuffle(player, faces)), f"reshuffled the {len(faces)} tiles that are left")


def _solution_from(board: Board, budget: Budget) -> Solution[Board]:
    try:
        order = find_order(problem_of(board), budget)
    except GaveUp as error:
        return Solution(status="gave_up", steps=budget.steps, message=str(error), board=board)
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
