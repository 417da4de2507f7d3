"""Clues, shapes, saved lists and languages."""

from collections import Counter

import pytest

from bot.resources import ASSETS
from solvers.puzzle import DIFFICULTIES, Marks, PuzzleError
from solvers.wordsearch.alphabet import bare
from solvers.wordsearch.make.shapes import SHAPES
from solvers.wordsearch.make.themes import load_theme, suggest_themes
from solvers.wordsearch.play.describe import monospaced, spoken
from solvers.wordsearch.puzzle import PUZZLE
from tests.solvers.wordsearch.samples import budget, every_line, make, sightings

CLUED = "kucing = cat\nanjing = dog\nburung = a bird, small or large\nikan"
THEMES = ASSETS.names("words/english")
LONG_LIST = sorted({word for key in THEMES[:5] for word in load_theme(key, "english", ASSETS).words})[:200]


def told(board):
    """Without the rows of letters."""
    alt, text = spoken(board, ("Ana",), Marks(), 1024), monospaced(board, ("Ana",), Marks())
    return alt.partition("Rows from")[0] + text[text.index("To find") :]


def test_a_clue_stands_for_its_word_until_it_is_found():
    board = make(words=CLUED).board
    assert "a bird, small or large (6), cat (6), dog (6) and IKAN" in told(board)
    assert "KUCING" not in told(board)
    board = PUZZLE.play(board, PUZZLE.hint(board, budget(), "cat").move, 0).board
    assert ("KUCING" in told(board), "ANJING" in told(board)) == (True, False)


@pytest.mark.parametrize("asked", ["cat", " CAT (6)", "kucing"])
def test_a_hint_goes_by_the_clue(asked):
    text = PUZZLE.hint(make(words=CLUED).board, budget(), asked).text
    assert "“cat (6)” starts in" in text
    assert "KUCING" not in text


def test_a_hint_prefers_the_clue_that_shows_to_a_word_that_is_hidden():
    assert "cat (6)" in PUZZLE.hint(make(words="kucing = cat, cat = paint").board, budget(), "cat").text


@pytest.mark.parametrize("move", ["kucing", "kucing L12", "cat A1", "horse A1", "A1 B1"])
def test_no_refusal_names_a_hidden_word(move):
    board = make(words=CLUED).board
    for attempt in (lambda: PUZZLE.play(board, move, 0), lambda: PUZZLE.hint(board, budget(), "horse")):
        with pytest.raises(PuzzleError) as refusal:
            attempt()
        assert not any(word in str(refusal.value) for word in ("KUCING", "ANJING", "BURUNG"))


@pytest.mark.parametrize(("clue", "cause"), [("猫", "Chinese"), ("قطة", "Arabic"), ("pet 🐈", "🐈 in the clue")])
def test_an_entry_whose_clue_cannot_be_drawn_is_left_out_and_named(clue, cause):
    made = make(words=f"kucing = {clue}, anjing = dog")
    assert made.words == ("ANJING",) and "left out: “kucing”" in made.note and cause in made.note
    with pytest.raises(PuzzleError, match=cause):
        make(words=f"kucing = {clue}")


@pytest.mark.parametrize("shape", sorted(set(SHAPES) - {"square"}))
def test_a_shape_holds_each_word_once_and_every_method_finds_it(shape):
    for seed, size in enumerate([None, None, None, *range(SHAPES[shape].smallest, 26)]):
        board = make(seed, shape=shape, size=size, difficulty=DIFFICULTIES[seed % 3]).board
        outline = [[letter == "." for letter in row] for row in board.rows]
        assert outline[0][0]
        assert all(row == row[::-1] and not all(row) for row in outline)
        seen = {word.label: sightings(board.rows, word.letters) for word in board.words}
        assert len(seen) >= 3
        assert {len(rays) for rays in seen.values()} == {1}
        ends = {label: [[place + 1 for place in (*ray[0], *ray[-1])]] for label, (ray,) in seen.items()}
        assert all(PUZZLE.solve(board, budget(), method).solution == ends for method in PUZZLE.methods)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_read_back_with_its_clues_and_can_be_finished_by_hints(shape):
    board = make(shape=shape, words=CLUED).board
    again = PUZZLE.read(PUZZLE.write(board))
    assert (again.rows, again.words) == (board.rows, board.words)
    for hint in PUZZLE.walkthrough(board, budget()):
        board = PUZZLE.play(board, hint.move, 0).board
    assert PUZZLE.is_solved(board)


def test_shapes_refuse_clearly_and_keep_their_own_records():
    with pytest.raises(PuzzleError, match="at least 13"):
        make(shape="star", size=9)
    with pytest.raises(PuzzleError, match=r"not a shape\. Choose square, circle"):
        make(shape="cat")
    with pytest.raises(PuzzleError, match="A1 is outside the shape"):
        PUZZLE.play(make(shape="heart").board, "A1 E5", 0)
    assert len({PUZZLE.size(make(shape=shape, size=15).board) for shape in SHAPES}) == len(SHAPES)


@pytest.mark.parametrize("options", [{}, {"size": 8}, {"shape": "star", "size": 13}, {"difficulty": "hard"}])
def test_a_long_saved_list_gives_a_different_selection_each_time(options):
    boards = [make(seed, theme="Week 3", pool="\n".join(LONG_LIST), **options).board for seed in range(8)]
    assert len({board.words for board in boards}) == 8
    for board in boards:
        assert (board.title, board.width) == ("Week 3", options.get("size", board.width))
        assert len(board.words) >= 4
        assert all(word.label in LONG_LIST and len(sightings(board.rows, word.letters)) == 1 for word in board.words)


def test_a_short_saved_list_is_hidden_whole_where_it_fits():
    pool = ", ".join([*LONG_LIST[:17], "incomprehensible"])
    assert len(make(pool=pool).words) == 18
    made = make(pool=pool, size=8)
    assert f"has {len(made.words)} of the list's 18 words" in made.note
    with pytest.raises(PuzzleError, match="Size 16 would do"):
        make(pool="incomprehensible", size=8)


@pytest.mark.parametrize(("language", "own", "foreign"), [("spanish", "Ñ", "Ç"), ("portuguese", "Ç", "Ñ")])
def test_filler_is_the_languages_own_and_accents_give_nothing_away(language, own, foreign):
    rude, filler = ASSETS.read(f"words/rude/{language}.txt").upper().split(), Counter()
    for seed in range(42):
        board = make(seed, language=language, theme=THEMES[seed % 14], difficulty=DIFFICULTIES[seed % 3]).board
        spellings = [word.letters for word in board.words]
        used = {cell for word in spellings for cell in sightings(board.rows, word)[0]}
        cells = [(row, col) for row in range(board.height) for col in range(board.width)]
        spare = Counter(board.rows[row][col] for row, col in cells if (row, col) not in used)
        assert all(spare[letter] >= 2 for letter in "".join(spellings) if not letter.isascii())
        lines, intended = bare(every_line(board.rows)), bare(every_line([" ".join(spellings)]))
        assert [word for word in rude if word in lines and word not in intended] == []
        filler += spare
    commonest = [letter for letter, _ in filler.most_common(4)]
    assert (set(commonest[:2]), set(commonest[2:])) == (set("AE"), set("OR"))  # in Spanish, O and R nearly tie
    assert filler[own] > filler[foreign] == 0


@pytest.mark.parametrize(
    ("theme", "language", "title"),
    [
        ("espaco", None, "Espaço"),
        ("ESPAC\u0327O", "es", "Espacio"),
        ("océano", None, "Océano"),
        ("musica", "pt-BR", "Música"),
        ("weather", "Español", "Clima"),
        ("profissoes", "english", "Jobs"),
        ("hewan", "português", "Animais"),
        ("esp", "spanish", "Espacio"),
    ],
)
def test_a_theme_answers_to_its_name_in_any_language(theme, language, title):
    assert make(theme=theme, language=language).board.title == title


def test_themes_are_offered_in_the_language_asked_for():
    assert suggest_themes("es", "portuguese", ASSETS) == ["escola", "espaço", "esportes", "aves", "profissões"]
    assert suggest_themes("musi", "spanish", ASSETS) == ["música"]
    with pytest.raises(PuzzleError, match="Choose animales, aves, clima"):
        make(theme="zzz", language="spanish")
