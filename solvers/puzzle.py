"""What every puzzle offers. Boards are immutable, so a refused move can never leave one half changed."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from copy import copy
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from solvers.pad import Pad, Tap, View
from solvers.wording import NOTHING, Explained, Text, joined, verbatim

if TYPE_CHECKING:
    from solvers.grid import Cell
    from solvers.parts import Part
    from solvers.reading.reader import Reader

BoardT = TypeVar("BoardT", bound=Struct)

BUDGET_SECONDS = 10.0
DIFFICULTIES = ("easy", "medium", "hard")
_GRADES = {
    "easy": Text.meaning("grade", "easy"),
    "medium": Text.meaning("grade", "medium"),
    "hard": Text.meaning("grade", "hard"),
    "imported": Text.meaning("grade", "imported"),
}


class PuzzleError(Explained):
    """Bad input. The message is one line of plain text that names the cause and what to do next."""


class GaveUp(Explained):
    """A search ran out of budget, which says nothing about whether an answer exists."""


class Budget:
    """The time that one piece of work may take, and a count of the steps it has made."""

    def __init__(self, seconds: float = BUDGET_SECONDS, max_steps: int | None = None) -> None:
        self.seconds = seconds
        self.steps = 0
        self._max_steps = max_steps
        self._deadline = time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def part(self, seconds: float, max_steps: int | None = None) -> "Budget":
        """For one stage of the work. It is of the same class, so whoever watches the whole also watches the part."""
        part = copy(self)
        Budget.__init__(part, seconds, max_steps)
        return part

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if time.monotonic() >= self._deadline:
            raise GaveUp(Text("Gave up after {seconds} s.", seconds=self.seconds))
        if self._max_steps is not None and self.steps > self._max_steps:
            raise GaveUp(
                Text.plural("Gave up after {count} step.", "Gave up after {count} steps.", count=self._max_steps)
            )


class Assets(Protocol):
    """Word lists and layouts, passed in so that solvers do no I/O of their own."""

    def read(self, path: str) -> str: ...

    def names(self, folder: str) -> list[str]:
        """The names of the folder's files without their suffixes, sorted."""


class Option(Struct, frozen=True):
    """One option of a command. The slash tree, the playground and the command line are all built from these."""

    name: str
    description: Text  # at most 100 characters, in every language
    type: Literal["text", "integer", "boolean", "member", "channel", "text channel", "file"] = "text"
    required: bool = False
    choices: tuple[str, ...] = ()
    suggests: bool = False  # `suggest` completes it
    reads_file: bool = False  # on the command line, the name of an existing file stands for that file's text


def difficulty_option() -> Option:
    return Option("difficulty", Text("How hard it is"), choices=DIFFICULTIES)


class Options(Struct, frozen=True, kw_only=True):
    """What was asked of a generator. None means the puzzle's default."""

    size: int | None = None
    difficulty: str | None = None
    theme: str | None = None
    language: str | None = None
    words: str | None = None
    pool: str | None = None  # a list like `words`, of which each board takes a selection; `theme` is then its title
    avoid: tuple[str, ...] = ()  # from `Made.words`: a theme or pool gives these only when it runs out of others
    layout: str | None = None
    shape: str | None = None
    others: tuple[tuple[str, str | int], ...] = ()  # whatever else a kind declares, by name

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Options":
        named = {name: value for name, value in given.items() if name in cls.__struct_fields__}
        others = tuple((name, value) for name, value in given.items() if name not in named and value is not None)
        return cls(**named, others=others)


class Made(Struct, Generic[BoardT], frozen=True):
    """A board that is ready to play."""

    board: BoardT
    difficulty: str  # the grade really made; for mahjong, the layout
    note: Text = NOTHING  # anything that differs from what was asked; said once, with the new board
    words: tuple[str, ...] | None = None


class Parsed(Struct, Generic[BoardT], frozen=True):
    """A board that was read from text, and what its reader has to own up to."""

    board: BoardT
    skipped: tuple[tuple[int, str], ...] = ()  # each line number and text that was left out
    notes: tuple[Text, ...] = ()  # guesses that are worth saying
    doubts: tuple[Text, ...] = ()  # guesses that the member should confirm


class Event(Struct, frozen=True):
    """What a move did, as it is stored: JSON values and no prose. Its kind's `tell` puts it into words."""

    name: str
    values: dict[str, Any] = {}


class Played(Struct, Generic[BoardT], frozen=True):
    board: BoardT
    event: Event


class Marks(Struct, frozen=True, kw_only=True):
    """What to point at in a picture, by the names that /answer uses for cells or tiles."""

    focus: tuple[str, ...] = ()
    context: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()  # numbered tile pairs, or a word's two ends


class Remark(Struct, frozen=True):
    text: Text
    marks: Marks = Marks()


class Hint(Struct, frozen=True):
    technique: str
    stages: tuple[Remark, ...]  # each gives away more than the last: where to look, why, the answer
    cells: tuple[str, ...]
    move: str | None  # as /answer takes it

    @property
    def text(self) -> Text:
        return joined(stage.text for stage in self.stages)


class Solution(Struct, Generic[BoardT], frozen=True, kw_only=True):
    status: Literal["solved", "impossible", "gave_up"]
    steps: int
    unique: bool | None = None
    solution: object = None  # as `solve --json` prints it
    text: Text = NOTHING  # the same for a person to read
    message: Text = NOTHING  # why it is not solved, or where two solutions differ, or which words are absent
    board: BoardT | None = None  # what to draw
    marks: Marks = Marks()


class Action(Struct, frozen=True):
    """Something besides a move that a position allows, such as a reshuffle. It is shown as a button."""

    name: str  # part of a button's id, so it never changes
    label: Text
    reason: Text  # why it is on offer


class Puzzle(ABC, Generic[BoardT]):
    """One kind of puzzle.

    A board holds its own history. Players are small numbers, in the order they first moved.
    Methods that take a budget run in a worker process; the others must return within a few milliseconds.
    All text is plain: the caller escapes it. Commands, help, the daily puzzle and records follow from what it declares.
    """

    kind: ClassVar[str]
    title: ClassVar[Text]
    invitation: ClassVar[Text]  # its command's description: "Start a kakuro"
    emoji: ClassVar[str] = "🧩"
    tagline: ClassVar[Text] = NOTHING  # such as "A crossword of sums"
    starter: ClassVar[str] = ""  # the options for a gentle first game, as typed in chat
    board_type: type[BoardT]
    reader: "Reader[BoardT]"  # finds its puzzle in a text, and tells it from the other kinds
    methods: ClassVar[tuple[str, ...]]  # the first is the default
    techniques: ClassVar[tuple[str, ...]] = ()  # those that `practice` can set, easiest first
    goal: ClassVar[Text] = NOTHING  # the rules in a line, for someone's first board
    example_note: ClassVar[Text] = NOTHING  # what to notice in `text_example` once it is solved
    rules: ClassVar[Text]  # how to play, with an example, for /help
    move_examples: ClassVar[tuple[str, ...]]  # the simplest first
    move_words: ClassVar[tuple[Text, ...]] = ()  # words in its moves, which members may type in their own language
    text_example: ClassVar[str]  # a tiny puzzle that `read` accepts
    has_words: ClassVar[bool] = False  # so that a member's own board can say something to a channel
    daily: ClassVar[Options] = Options(difficulty="medium")

    def options(self, assets: Assets) -> tuple[Option, ...]:
        """What `generate` can be asked for."""
        return ()

    def suggest(self, option: str, typed: str, given: Options, assets: Assets) -> list[str]:
        """Completions for an option that `suggests`."""
        return []

    @abstractmethod
    def generate(self, options: Options, rng: Random, budget: Budget, assets: Assets) -> Made[BoardT]:
        """Raises PuzzleError for options it cannot honour, and GaveUp if it made nothing in time."""

    def practice(self, technique: str, rng: Random, budget: Budget) -> Made[BoardT]:
        """A small position with one solution, whose next hint is of that one of `techniques`."""
        raise PuzzleError(Text("This kind of puzzle has no techniques to practise."))

    def parse(self, text: str) -> Parsed[BoardT]:
        """Raises PuzzleError with the line and the cause."""
        return self.reader.parse(text)

    def read(self, text: str) -> BoardT:
        """The board alone, without what its reader skipped or guessed."""
        return self.parse(text).board

    @abstractmethod
    def write(self, board: BoardT) -> str:
        """The present position, as `read` takes it."""

    @abstractmethod
    def heading(self, board: BoardT) -> Text:
        """Such as "Kakuro 8×8"."""

    @abstractmethod
    def progress(self, board: BoardT) -> Text:
        """Such as "12 of 40 cells filled"."""

    @abstractmethod
    def play(self, board: BoardT, moves: str, player: int) -> Played[BoardT]:
        """Applies all of the moves, or raises PuzzleError if any is bad or nothing would change."""

    @abstractmethod
    def undo(self, board: BoardT, player: int) -> Played[BoardT]:
        """Raises PuzzleError if there is nothing for this player to take back."""

    @abstractmethod
    def is_solved(self, board: BoardT) -> bool:
        """Judged by the rules, never against a stored answer."""

    @abstractmethod
    def contributions(self, board: BoardT) -> dict[int, int]:
        """How many units of the present position each player made."""

    @abstractmethod
    def check(self, board: BoardT, budget: Budget) -> Remark:
        """Whether the position can still be finished, and if not, what is wrong."""

    @abstractmethod
    def hint(self, board: BoardT, budget: Budget, cell: str | None = None) -> Hint:
        """The same position always gives the same hint. Raises PuzzleError if there is none to give, or GaveUp."""

    @abstractmethod
    def solve(self, board: BoardT, budget: Budget, method: str | None = None) -> Solution[BoardT]:
        """Solves the puzzle, whatever mistakes players have made in it. Never raises GaveUp."""

    def walkthrough(self, board: BoardT, budget: Budget) -> Iterator[Hint]:
        """Every step from this position to the end."""
        while not self.is_solved(board):
            hint = self.hint(board, budget)
            yield hint
            if hint.move is None:
                return
            board = self.play(board, hint.move, 0).board

    def prepare(self, board: BoardT, budget: Budget) -> Made[BoardT]:
        """Makes a member's own puzzle ready to play, or raises PuzzleError if it cannot be played."""
        if self.is_solved(board):
            raise PuzzleError(Text("That puzzle is already finished, so there is nothing to play."))
        solution = self.solve(board, budget)
        if solution.status == "impossible":
            raise PuzzleError(solution.message)
        return Made(board, "imported", solution.message)

    def rude_word(self, board: BoardT, assets: Assets, is_imported: bool) -> str | None:
        """For a kind that `has_words`: one that a member put in it. Only an imported grid's letters are theirs."""
        return None

    def size(self, board: BoardT) -> str:
        """Such as "8×8", or nothing if the grade says it all. Records are stored under this, so it never changes."""
        return ""

    def grade(self, difficulty: str) -> Text:
        """The name of a `Made.difficulty`."""
        return _GRADES.get(difficulty) or verbatim(difficulty)

    def tally(self, count: int) -> Text:
        """So many of what `contributions` counts."""
        return Text.plural("{count} cell", "{count} cells", count=count)

    def tell(self, event: Event, name: str | None) -> Text:
        """A whole sentence, such as "Ana put 7 in B3." With no name it speaks to the player: "You put 7 in B3"."""
        return Text("You made a move.") if name is None else Text("{name} made a move.", name=name)

    def pad(self, board: BoardT, view: View) -> Pad:
        """The keys on offer. A kind with none is played by typing."""
        return Pad()

    def pad_in_words(self, board: BoardT, view: View) -> Pad:
        """The same keys for someone who has no picture."""
        return self.pad(board, view)

    def in_words(self, board: BoardT, view: View | None, marks: Marks) -> list[Text]:
        """The position for a screen reader, a line at a time. What matters most comes first, as the rest may be cut."""
        return [verbatim(line) for line in self.write(board).splitlines()]

    def clues(self, board: BoardT) -> list[Text]:
        """What is too long to be read in a picture on a phone, and so goes in the message's text."""
        return []

    def part(self, board: BoardT, middle: "Cell | None" = None) -> "Part | None":
        """If the board is too large to be read whole on a phone: the cells round this one, or round the latest move."""
        return None

    def tap(self, board: BoardT, view: View, key: str) -> Tap:
        """What a key means. It may come from an older pad, and one that no longer makes sense changes nothing."""
        return Tap(view)

    def pointed(self, board: BoardT, view: View, marks: Marks) -> View:
        """The view with its cursor where a hint's stage points, giving away no more than the stage does."""
        return view

    def mistakes(self, board: BoardT, view: View) -> set[str]:
        """Those that `pointed` has shown this member, and that are still to be mended."""
        return set()

    def example_move(self, board: BoardT) -> str:
        """A well-formed move for this board, which gives nothing away."""
        return self.move_examples[0]

    def actions(self, board: BoardT) -> tuple[Action, ...]:
        return ()

    def act(self, name: str, board: BoardT, player: int, rng: Random, budget: Budget) -> Played[BoardT]:
        """Carries out one of `actions`."""
        raise PuzzleError(Text("That cannot be done on this board."))
