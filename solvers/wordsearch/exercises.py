"""The questions of the word search course, and why each wrong answer is wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from solvers.grid import Cell
from solvers.lessons import Choice, Exercise, Figure, Page, Question, Workshop
from solvers.puzzle import Marks, Options
from solvers.wording import Template, Text, verbatim
from solvers.wordsearch.make.themes import languages
from solvers.wordsearch.play.keys import COMPASS, letters_from
from solvers.wordsearch.puzzle import PUZZLE
from solvers.wordsearch.rules import DIRECTIONS, Board, Span, Word, cells_between, step_between
from solvers.wordsearch.solve import find_words

_SIZE = 8
_FIRST_LETTERS = range(3, 7)  # cells that hold the first letter: enough to search, and few enough for a phone
_RARE_LETTERS = range(2, 4)
_NO_NEIGHBOUR = Template("There is no {wanted} next to the {letter} at {cell}.")
_BREAKS_OFF = Template("From {first} to {last} the letters read {letters}, and there {word} breaks off.")
_FOUND = Template("{word} runs from {start} to {end}.")


def guided(board: Board, leads: Sequence[tuple[Text, Text]], workshop: Workshop) -> Exercise:
    """For each word in turn, what is said before finding its first letter, and before choosing its way."""
    questions = []
    for word, (seek, steer) in zip(board.words, leads, strict=True):
        span = _place(board, word, workshop)
        start = _which_cell(board, word, span, 0, seek)
        # The way is the next question, so the answer to this one must not tell it.
        begun = Page(Text("{word} starts at {cell}.", word=word.label, cell=span[0].name), Figure(board))
        choices = tuple(choice._replace(verdict=begun) if choice.is_right else choice for choice in start.choices)
        questions += [start._replace(choices=choices), _which_way(board, word, span, steer)]
        board = _claimed(board, span)
    return tuple(questions)


def first_letter(workshop: Workshop) -> Exercise:
    for board, word, span in _words("easy", workshop):
        if len(_holders(board, word.letters[0])) in _FIRST_LETTERS:
            lead = Text(
                "Go to each {first}, and look next to it for {second}.", first=word.letters[0], second=word.letters[1]
            )
            return (_which_cell(board, word, span, 0, lead),)
    raise AssertionError("boards never run out")


def rare_letter(workshop: Workshop) -> Exercise:
    for board, word, span in _words("medium", workshop):
        counts = Counter("".join(board.rows))
        rarest = min(word.letters, key=counts.__getitem__)
        if (
            counts[rarest] in _RARE_LETTERS
            and counts[word.letters[0]] > 2 * counts[rarest]
            and word.letters.count(rarest) == 1
        ):
            lead = Text(
                "The letter {first} is in {many} cells, but {rare} is in only {few}.",
                first=word.letters[0],
                many=counts[word.letters[0]],
                rare=rarest,
                few=counts[rarest],
            )
            return (_which_cell(board, word, span, word.letters.index(rarest), lead),)
    raise AssertionError("boards never run out")


def every_direction(workshop: Workshop) -> Exercise:
    for board, word, span in _words("hard", workshop):
        leads = sum(letters_from(board, span[0], step).startswith(word.letters[:2]) for step in DIRECTIONS)
        if step_between(*span) in DIRECTIONS[3:] and leads > 1:
            lead = Text("{word} starts at {cell}.", word=word.label, cell=span[0].name)
            return (_which_way(board, word, span, lead),)
    raise AssertionError("boards never run out")


def _words(grade: str, workshop: Workshop) -> Iterator[tuple[Board, Word, Span]]:
    """Those of one fresh board after another."""
    rng, budget, assets, language = workshop
    options = Options(size=_SIZE, difficulty=grade, language=language if language in languages(assets) else None)
    while True:
        board = PUZZLE.generate(options, rng, budget, assets).board
        for word in rng.sample(board.words, len(board.words)):
            if word.letters != word.letters[::-1]:
                yield board, word, _place(board, word, workshop)


def _place(board: Board, word: Word, workshop: Workshop) -> Span:
    return find_words(board.rows, [word.letters], workshop.budget)[word.letters][0]


def _holders(board: Board, letter: str) -> list[Cell]:
    return [
        Cell(row, col) for row, letters in enumerate(board.rows) for col, held in enumerate(letters) if held == letter
    ]


def _claimed(board: Board, span: Span) -> Board:
    return PUZZLE.play(board, f"{span[0].name} {span[1].name}", 0).board


def _found(board: Board, word: Word, span: Span) -> Page:
    return Page(_FOUND.fill(word=word.label, start=span[0].name, end=span[1].name), Figure(_claimed(board, span)))


def _which_cell(board: Board, word: Word, span: Span, index: int, lead: Text) -> Question:
    """Which cell holds the word's letter at this index."""
    letter, home = word.letters[index], cells_between(*span)[index]
    cells = _holders(board, letter)
    choices = tuple(
        Choice(verbatim(cell.name), _found(board, word, span), True)
        if cell == home
        else Choice(verbatim(cell.name), _not_here(board, word, index, cell))
        for cell in cells
    )
    if index:
        ask = Text("Which cell holds the {letter} of {word}?", letter=letter, word=word.label)
    else:
        ask = Text("Where does {word} start?", word=word.label)
    return Question(Page(lead, Figure(board, Marks(focus=tuple(cell.name for cell in cells)))), ask, choices)


def _not_here(board: Board, word: Word, index: int, cell: Cell) -> Page:
    """Follows the word both ways from the cell, in whichever direction it goes furthest."""

    def reach(down: int, across: int) -> tuple[int, int]:
        behind = _agreeing(letters_from(board, cell, (-down, -across)), word.letters[index::-1])
        return behind - 1, _agreeing(letters_from(board, cell, (down, across)), word.letters[index:]) - 1

    down, across = max(DIRECTIONS, key=lambda step: sum(reach(*step)))
    behind, ahead = reach(down, across)
    if not behind + ahead:
        wanted = word.letters[index + 1 :][:1] or word.letters[index - 1]
        text = _NO_NEIGHBOUR.fill(wanted=wanted, letter=word.letters[index], cell=cell.name)
        return Page(text, Figure(board, Marks(focus=(cell.name,))))
    first, last = (Cell(cell.row + down * steps, cell.col + across * steps).name for steps in (-behind, ahead))
    letters = word.letters[index - behind : index + ahead + 1]
    text = _BREAKS_OFF.fill(first=first, last=last, letters=letters, word=word.label)
    return Page(text, Figure(board, Marks(pairs=((first, last),))))


def _agreeing(letters: str, wanted: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, letters, wanted)))


def _which_way(board: Board, word: Word, span: Span, lead: Text) -> Question:
    """Its keys are the pad's compass."""
    start = span[0]

    def choice(arrow: str, down: int, across: int) -> Choice:
        letters = letters_from(board, start, (down, across))[: len(word.letters)]
        if len(letters) < 2:
            return Choice(verbatim(arrow or letters))
        if letters == word.letters:
            return Choice(verbatim(arrow), _found(board, word, span), True)
        end = Cell(start.row + down * (len(letters) - 1), start.col + across * (len(letters) - 1))
        text = Text("That way the letters read {letters}, not {word}.", letters=letters, word=word.label)
        return Choice(verbatim(arrow), Page(text, Figure(board, Marks(pairs=((start.name, end.name),)))))

    choices = tuple(choice(arrow, down, across) for row in COMPASS for _, arrow, down, across in row)
    ask = Text("Which way does {word} run?", word=word.label)
    return Question(Page(lead, Figure(board, Marks(focus=(start.name,)))), ask, choices, row_length=3)
