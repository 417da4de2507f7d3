import pickle
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.resources import ASSETS
from solvers.grid import Cell
from solvers.puzzle import DIFFICULTIES, Event, Marks, Options, PuzzleError
from solvers.wording import Language
from solvers.wordsearch.play.describe import spoken
from solvers.wordsearch.puzzle import PUZZLE
from solvers.wordsearch.rules import Claim
from tests.solvers.told import told
from tests.solvers.wordsearch.samples import GRID, PLAIN, budget, make, sightings

BOARD = PUZZLE.read(PLAIN)
TRICKY = PUZZLE.read(
    "P L A T I N U M\nI C E C R E A M\nS T A R X T I N\nR A T S É T É X\nK A T A K B 1 2\n\n"
    "platinum, tin, ice cream, star, rats, été, katak, B12"
)


@pytest.mark.parametrize(
    "move",
    ["A5 C3", "c3 a5", "a5-c3", "A5,C3", "a5c3", "from A5 to C3", "A5 → C3", "big a5", "A5 BIG", "Big at A5", "BIG: A5",
     "big, a5", "BIG A5 C3", "A5 C3 big", " Ａ５ C3. "],
)  # fmt: skip
def test_ways_to_claim_a_word(move):
    played = PUZZLE.play(BOARD, move, 3)
    assert told(PUZZLE, played) == "found BIG"
    assert played.board.claims == (Claim(0, Cell(4, 0), Cell(2, 2), 3),)


@pytest.mark.parametrize("moves", ["A5 C3, B3 D5", "A5 C3 D5 B3", "big a5 bos b3", "A5 C3\nbos B3", "big a5 c3; B3 D5"])
def test_several_claims_at_once(moves):
    played = PUZZLE.play(BOARD, moves, 0)
    assert (told(PUZZLE, played), PUZZLE.is_solved(played.board)) == ("found BIG and BOS", True)


@pytest.mark.parametrize(
    ("move", "word"),
    [
        ("D1 F1", "TIN"),
        ("H3 F3", "TIN"),
        ("tin d1", "TIN"),
        ("ice cream A2", "ICE CREAM"),
        ("icecream A2", "ICE CREAM"),
        ("e\u0301te\u0301 E4", "ÉTÉ"),
        ("ete G4", "ÉTÉ"),
        ("katak E5", "KATAK"),
        ("A3 D3", "STAR"),
        ("D3 A3", "RATS"),
        ("B12 F5", "B12"),
    ],
)
def test_awkward_words(move, word):
    assert told(PUZZLE, PUZZLE.play(TRICKY, move, 0)) == f"found {word}"


def test_one_line_can_give_both_its_words():
    board = PUZZLE.play(TRICKY, "A3 D3", 0).board
    assert told(PUZZLE, PUZZLE.play(board, "A3 D3", 0)) == "found RATS"


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("", "two ends"),
        ("A5", "not a whole answer"),
        ("big", "Say where BIG starts"),
        ("A1 B3", "not in one row, column or diagonal"),
        ("A1 D1", "spells “ASCG”"),
        ("A5 Z9", "off the board"),
        ("big A2", "BIG does not start at A2"),
        ("cat A1", "“cat” is not on the list"),
        ("bos A5 C3", "another word"),
        ("A5 C3, A1 D1", "spells “ASCG”"),
        ("A5 C3 " * 1000, "4,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_claims_say_why(move, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.play(BOARD, move, 0)


def test_a_word_belongs_to_its_first_finder():
    board = PUZZLE.play(BOARD, "A5 C3", 0).board
    with pytest.raises(PuzzleError, match="BIG has already been found"):
        PUZZLE.play(board, "C3 A5", 1)
    played = PUZZLE.play(board, "A5 C3, B3 D5", 1)
    assert told(PUZZLE, played) == "found BOS"
    assert PUZZLE.contributions(played.board) == {0: 1, 1: 1}
    assert PUZZLE.progress(board) == "1 of 2 words found"


def test_undo_takes_back_only_your_own_word():
    board = PUZZLE.play(PUZZLE.play(BOARD, "A5 C3", 0).board, "B3 D5", 1).board
    undone = PUZZLE.undo(board, 0)
    assert (told(PUZZLE, undone), PUZZLE.contributions(undone.board)) == ("took back BIG", {1: 1})
    with pytest.raises(PuzzleError, match="no word to take back"):
        PUZZLE.undo(undone.board, 0)


def test_a_win_is_judged_by_the_letters():
    false_claims = (Claim(0, Cell(0, 0), Cell(0, 2), 0), Claim(1, Cell(2, 1), Cell(4, 3), 0))
    assert not PUZZLE.is_solved(replace(BOARD, claims=false_claims))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(
        st.sampled_from(["A1", "h1", "A0", "ZZ999", "tin", "B12", "to", ",", " ", "-", "\n", "é"]) | st.text(max_size=2)
    )
)
def test_any_move_is_played_or_refused(pieces):
    for joiner in ("", " "):
        try:
            assert PUZZLE.play(TRICKY, joiner.join(pieces), 0).board.claims
        except PuzzleError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_hints_narrow_down_truthfully_and_finish_the_puzzle(difficulty):
    board = make(difficulty=difficulty).board
    for step in PUZZLE.walkthrough(board, budget()):
        assert PUZZLE.hint(board, budget()) == step
        played = PUZZLE.play(board, step.move, 0)
        word, (part, first, whole) = told(PUZZLE, played).removeprefix("found "), step.stages
        assert step.cells == tuple(Cell(*cell).name for cell in sightings(board.rows, word)[0])
        assert word in part.text
        assert step.cells[0] in part.marks.context
        assert 16 <= len(part.marks.context) <= board.width**2 / 4
        assert (part.marks.focus, first.marks.focus, first.marks.pairs) == ((), step.cells[:1], ())
        assert whole.marks.pairs == ((step.cells[0], step.cells[-1]),)
        board = played.board
    assert PUZZLE.is_solved(board)
    with pytest.raises(PuzzleError, match="Every word has been found"):
        PUZZLE.hint(board, budget())


def test_the_words_of_a_hint():
    assert [stage.text for stage in PUZZLE.hint(BOARD, budget(), "bos").stages] == [
        "BOS starts in the block from A3 to B5. 2 cells there hold its B.",
        "BOS starts at B3. Look next to it for O.",
        "BOS runs down and to the right, from B3 to D5.",
    ]


def test_a_hint_prefers_a_words_own_place():
    assert PUZZLE.hint(TRICKY, budget(), "tin").move == "F3 H3"


@pytest.mark.parametrize(
    ("asked", "cause"), [("B3", "such as BOS"), ("big", "already been found"), ("cow", "not hold COW")]
)
def test_hints_that_cannot_be_given(asked, cause):
    board = PUZZLE.play(PUZZLE.read(PLAIN + "COW"), "A5 C3", 0).board
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.hint(board, budget(), asked)


def test_an_import_with_absent_words_can_be_finished():
    board = PUZZLE.read(PLAIN + "COW\nHEN")
    assert PUZZLE.check(board, budget()).text == "COW and HEN are not in the grid."
    assert len(list(PUZZLE.walkthrough(board, budget()))) == 2
    made = PUZZLE.prepare(board, budget())
    assert made.note == "COW and HEN are not in the grid, so they were left out."
    assert "2 words to go" in PUZZLE.check(made.board, budget()).text
    assert PUZZLE.is_solved(PUZZLE.play(made.board, "A5 C3, B3 D5", 0).board)
    assert PUZZLE.solve(made.board, budget()).solution["HEN"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A B\nC D\n\nCOW", "nothing to find: COW is not"),
        ("熊 猫\n山 水\n\n熊猫", "Chinese"),
        ("कि ता\nबे टा\n\nकिता", "Devanagari"),
    ],
)
def test_imports_that_cannot_be_played(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        PUZZLE.prepare(PUZZLE.read(text), budget())


def test_moves_are_stored_as_events_and_told_to_anyone():
    played = PUZZLE.play(PUZZLE.read(PLAIN), "A5 C3, BOS B3", 0)
    undone = PUZZLE.undo(played.board, 0)
    assert (told(PUZZLE, played), told(PUZZLE, undone)) == ("found BIG and BOS", "took back BOS")
    found, undo = (msgspec.json.decode(msgspec.json.encode(move.event), type=Event) for move in (played, undone))
    assert (PUZZLE.tell(found, "Ana"), PUZZLE.tell(found, None)) == ("Ana found BIG and BOS.", "You found BIG and BOS.")
    assert (PUZZLE.tell(undo, "Ana"), PUZZLE.tell(undo, None)) == ("Ana took back BOS.", "You took back BOS.")


class Shouting(Language):
    """Leaves no small letter in any template, so that one which is left was never a template."""

    def template(self, template, count):
        return re.sub(
            r"\{\w+\}|([a-z])", lambda found: "X" if found[1] else found[0], super().template(template, count)
        )

    def series(self, items, joiner):
        return super().series(items, "&")


def refusal(action, *arguments, **options):
    with pytest.raises(PuzzleError) as caught:
        action(*arguments, **options)
    return caught.value.text


def test_every_sentence_can_be_worded_in_another_language():
    board = PUZZLE.read(PLAIN + "COW\nB\n")
    solution = PUZZLE.solve(board, budget())
    played = PUZZLE.play(board, "A5 C3", 0)
    unreadable = [
        "",
        GRID,
        "6 4\n" + PLAIN,
        "A B C D\n" + PLAIN,
        PLAIN + "\n" + PLAIN.replace("B", "W"),
        PLAIN.replace("L ", ""),
    ]
    texts = [
        PUZZLE.heading(board),
        PUZZLE.progress(board),
        PUZZLE.tally(2),
        PUZZLE.tell(played.event, None),
        PUZZLE.check(board, budget()).text,
        PUZZLE.prepare(board, budget()).note,
        solution.text,
        solution.message,
        spoken(played.board, [""], Marks(pairs=(("A5", "C3"),)), 1000),
        make(words="CAT CAT ABCDEFGHIJKLMNOP", theme="x").note,
        *(option.description for option in PUZZLE.options(ASSETS)),
        *(hint.text for hint in PUZZLE.walkthrough(make(difficulty="hard").board, budget())),
        *(refusal(PUZZLE.play, played.board, move, 0) for move in ("", "A5 C3", "A1 B3", "A1 C1", "BOS", "BOS A1")),
        *(refusal(PUZZLE.read, text) for text in unreadable),
        *(refusal(make, words=words, size=8) for words in ("C++", "ABCDEFGHIJ", "A" * 30, ",")),
    ]
    for text in pickle.loads(pickle.dumps(texts)):
        assert text and not re.search("[a-z]", Shouting().word(text)), text


def test_options_follow_the_generator_and_the_assets():
    options = {option.name: option for option in PUZZLE.options(ASSETS)}
    assert list(options) == ["difficulty", "size", "theme", "language", "words", "shape"]
    assert options["size"].description == "Letters along a side, 8 to 25"
    assert options["language"].choices == ("english", "indonesian", "portuguese", "spanish")
    assert PUZZLE.suggest("theme", "anim", Options(), ASSETS) == ["animals"]
    assert "hewan" in PUZZLE.suggest("theme", "", Options(language="indonesian"), ASSETS)
