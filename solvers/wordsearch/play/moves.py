"""Claiming words: reading what a player typed, and judging it by the letters on the board."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from solvers.grid import CELL_PATTERN, Cell, parse_cell
from solvers.puzzle import Event, PuzzleError
from solvers.wording import Template, Text, joined, listed, quoted
from solvers.wordsearch.alphabet import label_of, letters_of, plain_form
from solvers.wordsearch.play.clues import listed_as, words_clued
from solvers.wordsearch.rules import DIRECTIONS, HOLE, Board, Claim, Word, finders, spelt_between

_MAX_MOVE_LENGTH = 4000
_CELL = re.compile(CELL_PATTERN)
_JOINED_CELLS = re.compile(rf"({CELL_PATTERN})({CELL_PATTERN})")
_LINKS = ("to", "at", "from", "in", "ke", "di", "dari", "a", "en", "de", "desde", "hasta", "em", "até", "ate")

_HOW = Text("Give a word's two ends, as in B3 F7, or the word and its first cell, as in TIGER B3.")
_TOO_LONG = Text("That is more than {most} characters, the limit for one answer.", most=_MAX_MOVE_LENGTH)
_REPEATED = Template(
    "{words} has already been found. Try another word.", "{words} have already been found. Try another word."
)
_NO_CELL = Template("Say where {word} starts too: the word and then its first cell, as in {word} B3.")
_CROOKED = Template("{start} and {end} are not in one row, column or diagonal. Check both ends.")
_NO_WORD = Template("{start} to {end} spells {letters}, which is not on the list. Check both ends.")
_OTHER_WORD = Template("{start} to {end} spells another word, not {word}.")
_WRONG_START = Template("{word} does not start at {cell}, which holds {letter}. Give the word's first cell.")
_ONLY_A_CLUE = Template("{typed} is a clue. Give the word that it stands for, or that word's two ends.")
_IN_A_HOLE = Template("{cell} is outside the shape, and has no letter.")


def word_named(board: Board, typed: str) -> int | None:
    """The word's position in the list. Case and spacing do not matter, nor do accents unless they tell words apart."""
    wanted = letters_of(label_of(typed))
    alike = _by_bare_spelling(board.words).get(_bare(wanted), [])
    exact = [index for index in alike if letters_of(board.words[index].label) == wanted]
    return exact[0] if exact else alike[0] if len(alike) == 1 else None


@lru_cache(maxsize=4)
def _by_bare_spelling(words: tuple[Word, ...]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for index, word in enumerate(words):
        positions.setdefault(_bare(letters_of(word.label)), []).append(index)
    return positions


def _bare(letters: list[str]) -> str:
    return "".join(map(plain_form, letters)).replace("ẞ", "SS")


def play(board: Board, moves: str, player: int) -> tuple[Board, Event]:
    if len(moves) > _MAX_MOVE_LENGTH:
        raise PuzzleError(_TOO_LONG)
    taken = set(finders(board))
    fresh = []
    repeated = []
    for tokens in _phrases(moves):
        for readings in _claims(board, tokens, player):
            # One line can spell two words, as with STAR and RATS.
            if claim := next((claim for claim in readings if claim.word not in taken), None):
                taken.add(claim.word)
                fresh.append(claim)
            else:
                repeated.append(board.words[readings[0].word].label)
    if not fresh:
        labels = dict.fromkeys(repeated)
        raise PuzzleError(_REPEATED.fill(count=len(labels), words=listed(labels, most=6)) if labels else _HOW)
    event = Event("found", {"words": [board.words[claim.word].label for claim in fresh]})
    return replace(board, claims=(*board.claims, *fresh)), event


def undo(board: Board, player: int) -> tuple[Board, Event]:
    for index, claim in reversed(list(enumerate(board.claims))):
        if claim.player == player:
            claims = board.claims[:index] + board.claims[index + 1 :]
            return replace(board, claims=claims), Event("undo", {"words": [board.words[claim.word].label]})
    raise PuzzleError(Text("You have no word to take back on this board."))


def _phrases(moves: str) -> Iterator[list[str]]:
    """The tokens between commas. Half a claim, as in "B3, F7", runs on into the next phrase."""
    held: list[str] = []
    for part in re.split(r"[,;/\n]", unicodedata.normalize("NFKC", moves)):
        for token in re.findall(r"[^\s=:>→–—()`*\"“”.@-]+", part):
            cells = _JOINED_CELLS.fullmatch(token)
            held += cells.groups() if cells else [token]
        if len(held) > 1 and any(map(_CELL.fullmatch, held)):
            yield held
            held = []
    if held:
        yield held


def _claims(board: Board, tokens: list[str], player: int) -> list[list[Claim]]:
    """For each claim in the phrase, the words that it could mean."""
    try:
        return [_judge(board, parts, player) for parts in _split(board, tokens)]
    except PuzzleError:
        # A word may itself look like a cell, as VITAMIN B12 does.
        word = word_named(board, " ".join(tokens[:-1]))
        if word is None or not _CELL.fullmatch(tokens[-1]) or not any(map(_CELL.fullmatch, tokens[:-1])):
            raise
        return [[_from_first_cell(board, word, parse_cell(tokens[-1], board.height, board.width), player)]]


def _split(board: Board, tokens: list[str]) -> list[list[str]]:
    """Each claim's cells and word."""
    parts: list[str] = []
    for run in re.split(rf"(?<!\S)({CELL_PATTERN})(?!\S)", " ".join(tokens)):
        words = run.split()
        if words and words[-1].lower() in _LINKS and word_named(board, run) is None:
            words.pop()
        if words:
            parts.append(" ".join(words))
    shape = "".join("C" if _CELL.fullmatch(part) else "W" for part in parts)
    for pattern, length in (("(WCC)+|(CCW)+", 3), ("(CC|WC|CW)+", 2)):
        if re.fullmatch(pattern, shape):
            return [parts[index : index + length] for index in range(0, len(parts), length)]
    if shape == "W" and (word := word_named(board, parts[0])) is not None:
        raise PuzzleError(_HOW if board.words[word].clue else _NO_CELL.fill(word=board.words[word].label))
    raise PuzzleError(joined([Text("{typed} is not a whole answer.", typed=quoted(" ".join(tokens))), _HOW]))


def _judge(board: Board, parts: list[str], player: int) -> list[Claim]:
    cells = [parse_cell(part, board.height, board.width) for part in parts if _CELL.fullmatch(part)]
    if hole := next((cell for cell in cells if board.rows[cell.row][cell.col] == HOLE), None):
        raise PuzzleError(_IN_A_HOLE.fill(cell=hole.name))
    typed = next((part for part in parts if not _CELL.fullmatch(part)), None)
    if typed is None:
        return _from_ends(board, cells[0], cells[1], player)
    word = word_named(board, typed)
    if word is None and words_clued(board, typed):
        raise PuzzleError(_ONLY_A_CLUE.fill(typed=quoted(typed)))
    if word is None:
        raise PuzzleError(joined([Text("{typed} is not on the list.", typed=quoted(typed)), _HOW]))
    if len(cells) == 1:
        return [_from_first_cell(board, word, cells[0], player)]
    if claims := [claim for claim in _from_ends(board, cells[0], cells[1], player) if claim.word == word]:
        return claims
    raise PuzzleError(_OTHER_WORD.fill(start=cells[0].name, end=cells[1].name, word=listed_as(board.words[word])))


def _from_ends(board: Board, first: Cell, second: Cell, player: int) -> list[Claim]:
    spelt = spelt_between(board, first, second)
    if not spelt:
        raise PuzzleError(_CROOKED.fill(start=first.name, end=second.name))
    claims = [
        Claim(index, start, end, player)
        for letters, start, end in ((spelt, first, second), (spelt[::-1], second, first))
        for index, word in enumerate(board.words)
        if word.letters == letters
    ]
    if not claims:
        raise PuzzleError(_NO_WORD.fill(start=first.name, end=second.name, letters=quoted(board.shown(spelt))))
    return claims


def _from_first_cell(board: Board, index: int, start: Cell, player: int) -> Claim:
    word = board.words[index]
    reach = len(word.letters) - 1
    for down, across in DIRECTIONS:
        end = Cell(start.row + down * reach, start.col + across * reach)
        on_board = 0 <= end.row < board.height and 0 <= end.col < board.width
        if on_board and spelt_between(board, start, end) == word.letters:
            return Claim(index, start, end, player)
    held = board.shown(board.rows[start.row][start.col])
    raise PuzzleError(_WRONG_START.fill(word=listed_as(word), cell=start.name, letter=held))
