"""Making puzzles: which words to hide, and in how large a grid."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from solvers.options import NO_SUCH_DIFFICULTY, chosen
from solvers.puzzle import DIFFICULTIES, Assets, Budget, Made, Options, PuzzleError
from solvers.wording import NOTHING, Template, Text, joined, listed, shortened
from solvers.wordsearch.make.filler import FREQUENCIES
from solvers.wordsearch.make.hiding import ALL_TRIES, QUICK_TRIES, SIZES, Attempt, Grade, Setter, Style
from solvers.wordsearch.make.shapes import SHAPES, SQUARE, cell_count, longest_line, usual_size
from solvers.wordsearch.make.themes import choose_theme, language_of
from solvers.wordsearch.play.clues import check_clues, in_list_order
from solvers.wordsearch.read.wordlist import words_to_hide
from solvers.wordsearch.rules import Board, Word

_MOST_THEME_WORDS = 30
_SHORT_POOL = 20  # words: a week's list is hidden whole if it can be
_COMFORTABLE_SHARE = 0.65  # of the cells, for a member's own words

_WRONG_SIZE = Template("A word search can be made from size {least} to {most}, not {size}.")
_NO_SUCH_SHAPE = Template("{typed} is not a shape. Choose {names}.")
_TOO_SMALL = Template("That shape needs a size of at least {least}.")
_TOO_LONG = Template("No grid can hold {words}: the largest size is {size}, so a word can have at most {size} letters.")
_NO_ROOM = Template(
    "{words} does not fit in a grid of {size}×{size}.", "{words} do not fit in a grid of {size}×{size}."
)
_NO_SIZE = Template("Even size {size}, the largest, cannot hold each word just once: give fewer words.")
_SELECTION = Template("This board has {count} of the list's {total} words.")

_GRADES = {
    "easy": Grade(size=10, directions=2, crossing=0.0, cells_per_word=12.5, decoys=False),
    "medium": Grade(size=12, directions=4, crossing=0.4, cells_per_word=12, decoys=False),
    "hard": Grade(size=15, directions=8, crossing=0.8, cells_per_word=11.25, decoys=True),
}


def generate(options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[Board]:
    difficulty = chosen(options.difficulty, DIFFICULTIES, NO_SUCH_DIFFICULTY, "medium")
    grade, shape = _GRADES[difficulty], chosen(options.shape, SHAPES, _NO_SUCH_SHAPE, SQUARE)
    _check_size(options.size, shape)

    def maker(language: str | None) -> _Maker:
        # A seed must keep its grid, so a square of English, Indonesian or typed words leaves accents to chance.
        masks_accents = language in FREQUENCIES or shape != SQUARE or bool(options.pool)
        return _Maker(Style(grade, shape, language, masks_accents), options, rng, budget, assets)

    if options.words and options.words.strip(" "):  # line breaks alone are an empty file, which is refused
        words, notes = _members_words(options.words)
        title, (rows, remarks) = "", maker(_known_language(options, assets)).hide_all(words)
        instead = Text("Your own words were used instead of the theme.") if options.theme else None
        note = joined([instead, *notes, *remarks])
    elif options.pool:
        pool, _ = _members_words(options.pool)
        title, (words, rows) = options.theme or "", maker(_known_language(options, assets)).hide_some(pool)
        note = _SELECTION.fill(count=len(words), total=len(pool)) if len(words) < len(pool) else NOTHING
    else:
        theme = choose_theme(options.theme or "", language_of(options.language, assets), rng, assets)
        title, (words, rows) = theme.name, maker(theme.language).hide_theme(theme.words)
        note = NOTHING
    board = Board(rows, in_list_order(words), title, shape="" if shape == SQUARE else shape)
    return Made(board, difficulty, note, tuple(word.label for word in board.words))


def _check_size(size: int | None, shape: str) -> None:
    if size is not None and size not in SIZES:
        raise PuzzleError(_WRONG_SIZE.fill(least=SIZES[0], most=SIZES[-1], size=size))
    if size is not None and size < SHAPES[shape].smallest:
        raise PuzzleError(_TOO_SMALL.fill(least=SHAPES[shape].smallest))


def _members_words(text: str) -> tuple[tuple[Word, ...], list[Text]]:
    words, notes = words_to_hide(text)
    check_clues(words)
    return words, notes


def _known_language(options: Options, assets: Assets) -> str | None:
    """A member's own words may be in any language, whether or not it has themes."""
    with suppress(PuzzleError):
        return language_of(options.language, assets)
    return None


class _Maker:
    def __init__(self, style: Style, options: Options, rng: Random, budget: Budget, assets: Assets) -> None:
        self._style, self._shape = style, style.shape
        self._asked, self._usual = options.size, usual_size(style.shape, style.grade.size)
        self._avoided = {label: rank for rank, label in enumerate(options.avoid, 1)}  # the earliest come back first
        self._rng, self._budget, self._assets = rng, budget, assets

    def hide_theme(self, spellings: Sequence[str]) -> tuple[tuple[Word, ...], tuple[str, ...]]:
        size = self._asked or self._usual
        pool = [Word(word, word) for word in spellings if len(word) < longest_line(self._shape, size)]
        while True:
            picked = self._selection(pool, size)
            if rows := self._setter(picked).fit(size, QUICK_TRIES).rows:
                return picked, rows

    def hide_some(self, pool: Sequence[Word]) -> tuple[tuple[Word, ...], tuple[str, ...]]:
        """A selection of a saved list. With no size asked for, the grid grows to take its long words."""
        size = self._asked or SIZES[-1]
        fitting = tuple(word for word in pool if len(word.letters) <= longest_line(self._shape, size))
        if not fitting:
            return tuple(pool), self._grid_for(pool).rows  # which says why not
        picked = fitting if len(fitting) <= _SHORT_POOL else self._selection(fitting, self._asked or self._usual)
        while True:
            setter = self._setter(picked)
            attempt = setter.fit(size, QUICK_TRIES) if self._asked else setter.grow(self._roomy_size(picked))
            if attempt.rows or len(picked) == 1:
                return picked, attempt.rows or self._grid_for(picked).rows
            dropped = self._rng.choice(attempt.left_out)
            picked = tuple(word for word in picked if word.letters != dropped)

    def hide_all(self, words: Sequence[Word]) -> tuple[tuple[str, ...], list[Text]]:
        rows, _, directions = self._grid_for(words)
        notes = []
        if directions < min(self._style.grade.directions, len(words)):
            notes.append(Text("There was no room to use every direction."))
        if self._asked is None and len(rows) > self._usual:
            notes.append(Text("The grid grew to {size}×{size} to hold every word.", size=len(rows)))
        return rows, notes

    def _setter(self, words: Sequence[Word]) -> Setter:
        return Setter([word.letters for word in words], self._style, self._rng, self._budget, self._assets)

    def _selection(self, pool: Sequence[Word], size: int) -> tuple[Word, ...]:
        count = min(round(cell_count(self._shape, size) / self._style.grade.cells_per_word), _MOST_THEME_WORDS)
        picked: list[Word] = []
        for word in sorted(self._rng.sample(pool, len(pool)), key=lambda word: self._avoided.get(word.label, 0)):
            # A word inside another would be seen twice.
            readings = (word.letters, word.letters[::-1])
            if not any(text in other.letters or other.letters in text for other in picked for text in readings):
                picked.append(word)
            if len(picked) == count:
                break
        return tuple(picked)

    def _roomy_size(self, words: Sequence[Word]) -> int:
        lengths = [len(word.letters) for word in words]
        for size in range(self._usual, SIZES[-1]):
            has_room = cell_count(self._shape, size) >= sum(lengths) / _COMFORTABLE_SHARE
            if has_room and size >= max(lengths):
                return size
        return SIZES[-1]

    def _grid_for(self, words: Sequence[Word]) -> Attempt:
        """Raises PuzzleError unless every word goes in."""
        labels = {word.letters: shortened(word.label, 30) for word in words}
        size, largest = self._asked, SIZES[-1]
        if too_long := [label for letters, label in labels.items() if len(letters) > largest]:
            raise PuzzleError(_TOO_LONG.fill(words=listed(too_long, most=8), size=largest))
        setter = self._setter(words)
        attempt = setter.grow(self._roomy_size(words)) if size is None else setter.fit(size, ALL_TRIES)
        if attempt.rows:
            return attempt
        longest = max(map(len, labels))
        enough = len(setter.grow(max(size + 1, longest)).rows) if size is not None and size < largest else 0
        advice = Text("Size {size} would do.", size=enough) if enough else _NO_SIZE.fill(size=largest)
        left_out = listed((labels[letters] for letters in attempt.left_out), most=20)
        refusal = _NO_ROOM.fill(count=len(attempt.left_out), words=left_out, size=size or largest)
        raise PuzzleError(joined([refusal, advice]))
