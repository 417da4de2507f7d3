import os
import pickle
import re
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.resources import ASSETS
from solvers.puzzle import DIFFICULTIES, Budget, GaveUp, Options, PuzzleError
from solvers.wordsearch.alphabet import bare
from solvers.wordsearch.make.themes import load_theme, suggest_themes
from solvers.wordsearch.puzzle import PUZZLE
from tests.solvers.wordsearch.samples import STEPS, direction, every_line, make, sightings

LANGUAGES = ("english", "indonesian", "spanish", "portuguese")
THEMES = ASSETS.names("words/english")
ANIMALS = load_theme("animals", "english", ASSETS).words
# Innocent in one country and rude in another, so not all are on the lists that filler is checked against.
RUDE_SOMEWHERE = {
    "english": "booby cock faggot fanny knob pecker pussy shag tit",
    "indonesian": "bajing butuh itil kimak pantek puki tempik",
    "spanish": "almeja bicho cachucha cajeta chucha coger concha cotorra cuca mamey paja panocha papaya pico pito",
    "portuguese": "broche grelo pau perereca periquita peru pinto pintinho piranha rabo racha rapariga saco veado",
}


def assert_each_word_has_one_place_of_its_own(board):
    seen = {word.letters: {frozenset(ray) for ray in sightings(board.rows, word.letters)} for word in board.words}
    for word, places in seen.items():
        longer = [place for other in seen if len(other) > len(word) for place in seen[other]]
        own = [place for place in places if not any(place < host for host in longer)]
        assert len(own) == len({word, word[::-1]} & set(seen)), (word, board.rows)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_themed_word_appears_exactly_once_at_every_size(difficulty):
    for size in range(8, 26):
        made = make(
            size, size=size, difficulty=difficulty, theme=THEMES[size % len(THEMES)], language=LANGUAGES[size % 4]
        )
        assert (made.board.height, made.board.width, made.difficulty) == (size, size, difficulty)
        assert len(made.words) >= 5
        assert [len(sightings(made.board.rows, word)) for word in made.words] == [1] * len(made.words)


@pytest.mark.parametrize(
    ("difficulty", "expected"),
    [("easy", [(0, 1), (1, 0)]), ("medium", [(0, 1), (1, 0), (1, 1), (-1, 1)]), ("hard", STEPS)],
)
def test_a_grade_uses_its_directions_evenly(difficulty, expected):
    used = Counter()
    for seed in range(20):
        made = make(seed, difficulty=difficulty)
        used.update(direction(sightings(made.board.rows, word)[0]) for word in made.words)
    assert set(used) == set(expected)
    assert max(used.values()) < 1.25 * min(used.values())


def test_hard_has_crossings_and_false_starts():
    for seed in range(10):
        made = make(seed, difficulty="hard")
        rows = made.board.rows
        uses = Counter(cell for word in made.words for cell in sightings(rows, word)[0])
        assert len(made.words) == 20
        assert sum(count > 1 for count in uses.values()) >= 4
        assert sum(len(word) > 3 and len(sightings(rows, word[:3])) > 1 for word in made.words) >= 5


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("latin", "fact, duck, shift, cult, kiss, stash, tusk, cask"),
        ("latin", "kantor, tolong, memang, taksi, ikan, otak"),
        ("cyrillic", "хутор, майка, блин, яд, сукно, ухо"),
        ("greek", "κουτι, μουσα, νικη, πολη, σκαλα"),
    ],
)
def test_filler_is_the_words_own_letters_and_never_rude(script, words):
    rude = ASSETS.read(f"words/rude/{script}.txt").upper().split()
    for seed in range(15):
        made = make(seed, words=words, size=20, difficulty=DIFFICULTIES[seed % 3])
        lines, intended = every_line(made.board.rows), every_line([" ".join(made.words)])
        assert set("".join(made.board.rows)) == set("".join(made.words))
        assert [word for word in rude if word in lines and word not in intended] == []


def test_the_rude_list_never_bars_a_wanted_word():
    board = make(words="class, grass, anjing, babi").board
    assert_each_word_has_one_place_of_its_own(board)
    assert len(sightings(board.rows, "ASS")) == 2


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("Cat, dog\nCAT;  bird ,", ("BIRD", "CAT", "DOG")),
        ("ice cream, kupu-kupu, katak", ("ICE CREAM", "KATAK", "KUPU-KUPU")),
        ("ice cream", ("ICE CREAM",)),
        ("ice cream, icecream", ("ICE CREAM",)),
        ("cat dog bird", ("BIRD", "CAT", "DOG")),
        ("1. cat\n2. dog", ("CAT", "DOG")),
        ("tin, platinum, plat", ("PLAT", "PLATINUM", "TIN")),
        ("star, rats", ("RATS", "STAR")),
        ("zoo, e\u0301te\u0301, été, Straße, o’clock", ("ÉTÉ", "O'CLOCK", "STRASSE", "ZOO")),
        ("γάτα, σκύλος, πρωτεΐνη", ("ΓΆΤΑ", "ΠΡΩΤΕΪΝΗ", "ΣΚΎΛΟΣ")),
        ("кот, ёж, чай", ("ЁЖ", "КОТ", "ЧАЙ")),
        ("aa, aaa, ab", ("AA", "AAA", "AB")),
        ("in, on, at, to, it, is, as, an", ("AN", "AS", "AT", "IN", "IS", "IT", "ON", "TO")),
        ("<@123>, **bold**", ("123", "BOLD")),
    ],
)
def test_own_words_work_as_typed(typed, labels):
    for seed in range(6):
        made = make(seed, words=typed, difficulty=DIFFICULTIES[seed % 3])
        assert made.words == labels
        assert_each_word_has_one_place_of_its_own(made.board)


@pytest.mark.parametrize(("word", "script"), [("кот", "CYRILLIC"), ("γάτα", "GREEK"), ("cat", "LATIN")])
def test_a_short_list_borrows_filler_from_its_script(word, script):
    letters = set("".join(make(words=word).board.rows))
    assert len(letters) > 10
    assert {unicodedata.name(letter).split()[0] for letter in letters} == {script}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("abct", min_size=2, max_size=7), min_size=1, max_size=8), st.sampled_from(DIFFICULTIES))
def test_lists_full_of_overlaps(words, difficulty):
    made = make(words=",".join(words), difficulty=difficulty)
    assert set(made.words) == {word.upper() for word in words}
    assert_each_word_has_one_place_of_its_own(made.board)


def test_the_grid_grows_when_no_size_was_asked_for():
    made = make(words=",".join(ANIMALS[:44]), difficulty="easy")
    assert len(made.words) == 44
    assert f"grew to {made.board.width}×" in made.note
    assert_each_word_has_one_place_of_its_own(made.board)
    assert make(words="supercalifragilistic").board.width == 20


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_words_that_do_not_fit_are_named_with_a_size_that_works(difficulty):
    words = ",".join(ANIMALS[:20])
    with pytest.raises(PuzzleError, match=r"ALLIGATOR.* do not fit in a grid of 8×8") as refusal:
        make(words=words, size=8, difficulty=difficulty)
    size = int(re.search(r"Size (\d+) would do", str(refusal.value))[1])
    for seed in range(5):
        assert len(make(seed, words=words, size=size, difficulty=difficulty).words) == 20


def test_a_grid_can_be_filled_to_the_last_cell():
    made = make(
        words="elephant,kangaroo,squirrel,hedgehog,tortoise,antelope,flamingo,hornbill", size=8, difficulty="hard"
    )
    assert_each_word_has_one_place_of_its_own(made.board)
    assert "no room to use every direction" in made.note


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 7}, "8 to 25"),
        ({"size": 26}, "8 to 25"),
        ({"difficulty": "blank"}, "easy, medium or hard"),
        ({"theme": "../rude/latin"}, "Choose animals, birds"),
        ({"language": "french"}, "english, indonesian, portuguese or spanish"),
        ({"words": ", ,"}, "no words"),
        ({"words": "\n"}, "no words"),
        ({"words": "<b>x</b>"}, "“x” is too short"),
        ({"words": "قطة"}, "Arabic"),
        ({"words": "แมว"}, "Thai"),
        ({"words": "고양이"}, "Korean"),
        ({"words": "x" * 26}, "at most 25 letters"),
        ({"words": "cat, hippopotamus", "size": 8}, "HIPPOPOTAMUS does not fit .* Size 12 would do"),
        ({"words": ",".join(f"word{number}" for number in range(500))}, "Even size 25"),
        ({"words": ",".join(f"word{number}" for number in range(2001))}, "2,000 words"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_name_their_cause(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        make(**options)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("a", "“a” is too short"), ("c++", "“c++” leaves C, which is too short"), ("🐈", "emoji"), ("熊猫", "Chinese")],
)
def test_an_entry_that_cannot_be_hidden_is_left_out_with_its_cause_and_alone_is_refused(entry, cause):
    made = make(words=f"cat, {entry}")
    assert made.words == ("CAT",) and f"left out: “{entry}”" in made.note and cause in made.note
    with pytest.raises(PuzzleError) as refusal:
        make(words=entry)
    assert cause in str(refusal.value)


def test_generating_keeps_to_its_budget():
    with pytest.raises(GaveUp):
        PUZZLE.generate(Options(), Random(1), Budget(max_steps=0), ASSETS)


def test_a_seed_gives_one_puzzle_whatever_the_hash_seed():
    script = "from tests.solvers.wordsearch.samples import make; print(make(5, difficulty='hard').board.rows)"
    for hash_seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(
            [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[3]
        )
        assert printed.decode().strip() == str(make(5, difficulty="hard").board.rows)


def test_a_board_survives_storage():
    board = make().board
    board = PUZZLE.play(board, PUZZLE.hint(board, Budget(600)).move, 2).board
    assert msgspec.json.decode(msgspec.json.encode(board), type=PUZZLE.board_type) == board
    assert pickle.loads(pickle.dumps(board)) == board


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_themes_are_full_and_clean(language):
    lists = [ASSETS.read(f"words/rude/{name}.txt") for name in {"latin", language} & set(ASSETS.names("words/rude"))]
    rude = set(" ".join([*lists, RUDE_SOMEWHERE[language]]).upper().split())
    assert ASSETS.names(f"words/{language}") == THEMES
    assert len(THEMES) >= 12
    for key in THEMES:
        words = list(map(bare, load_theme(key, language, ASSETS).words))
        assert len(set(words)) == len(words) >= 100
        assert [word for word in load_theme(key, language, ASSETS).words if word == word[::-1]] == []  # found twice
        assert sum(len(word) < 8 for word in words) >= 30, key  # the smallest grid takes only these
        assert [word for word in words if not re.fullmatch("[A-Z]{3,14}", word) or word in rude] == []


@pytest.mark.parametrize(
    ("theme", "language", "title"),
    [
        ("animals", None, "Animals"),
        (" Animal", "EN-gb", "Animals"),
        ("animals", "id", "Hewan"),
        ("hewan", None, "Hewan"),
        ("hewan", "english", "Animals"),
        ("fruits", "Bahasa Indonesia", "Buah"),
    ],
)
def test_a_theme_answers_to_either_name(theme, language, title):
    assert make(theme=theme, language=language).board.title == title


@pytest.mark.parametrize("source", [{"theme": "música"}, {"pool": ",".join(ANIMALS)}], ids=["theme", "pool"])
def test_avoided_words_come_only_when_the_others_run_out(source):
    first = make(**source).words
    second = make(avoid=first, **source).words
    assert len(first) == len(second) == len({*first, *second}) / 2
    everything = (*ANIMALS, *load_theme("music", "spanish", ASSETS).words)
    used = (*first[3:], *(word for word in everything if word not in first))
    assert make(avoid=used, **source).words == first  # three fresh words, then the earliest of the avoided


def test_without_a_theme_one_is_picked():
    assert len({make(seed).board.title for seed in range(20)}) > 5


def test_suggestions():
    assert suggest_themes("", None, ASSETS) == THEMES
    assert suggest_themes("", "id", ASSETS)[:3] == ["alam", "antariksa", "buah"]
    assert suggest_themes("SP", "english", ASSETS) == ["space", "sports"]
    assert suggest_themes("hew", "nonsense", ASSETS) == ["hewan"]
    assert suggest_themes("zzz", None, ASSETS) == []


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_the_outer_lines_get_about_their_share_of_the_words(difficulty):
    lines = []
    for seed in range(80):
        board = make(seed, difficulty=difficulty, size=12).board
        for word in board.words:
            (row, col), (next_row, next_col), *_ = sightings(board.rows, word.letters)[0]
            lines += [row] if row == next_row else [col] if col == next_col else []
    assert 0.12 < sum(line in (0, 11) for line in lines) / len(lines) < 0.25  # two lines in twelve


def test_a_slash_parts_words_only_where_nothing_else_does():
    assert make(words="AC/DC, queen").words == ("AC DC", "QUEEN")
    assert make(words="cat/dog").words == make(words="cat / dog, cat").words == ("CAT", "DOG")


def test_symbols_that_were_left_out_are_reported():
    made = make(words="cat🐈, dog!")
    assert (made.words, made.note) == (("CAT", "DOG"), "Symbols were left out of “cat🐈”.")
