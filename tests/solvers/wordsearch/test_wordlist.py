import pytest

from solvers.puzzle import PuzzleError
from solvers.wording import Language
from solvers.wordsearch.read.wordlist import words_to_hide

FRUIT = ["PLUM", "RED OAK", "KIWI"]


def labels(text):
    return [word.label for word in words_to_hide(text)[0]]


@pytest.mark.parametrize(
    "text",
    [
        "Words: plum, red oak, kiwi",
        "Spelling words\nplum\nred oak\nkiwi",
        "Daftar kata:\r\nplum\r\nred oak\r\nkiwi\r\n",
        "a) plum\nb) red oak\nc) kiwi",
        "(a) plum (b) red oak (c) kiwi",
        "a) plum, b) red oak, c) kiwi",
        "A. plum\nB. red oak\nC. kiwi",
        "i. plum\nii. red oak\niii. kiwi",
        "1 - plum\n2 - red oak\n3 - kiwi",
        "1\tplum\n2\tred oak\n3\tkiwi",
        "o\tplum\no\tred oak\no\tkiwi",
        "o plum\no red oak\no kiwi",
        "- plum\n- red oak\n- kiwi",
        "§\tplum\n☐ red oak\n\uf0b7 kiwi",
        "plum, red oak, and kiwi.",
        "plum, red oak, dan kiwi",
        "plum\nred oak\ny kiwi",
        "plum (4), red oak (3,3), kiwi [4]",
        "plum (4 letters)\nred oak (3, 3)\nkiwi (4)",
        "plum - red oak - kiwi",
        "plum – red oak – kiwi",
        "plum/red oak/kiwi",
        "plum    red oak\nkiwi",
        "o plum o red oak o kiwi",
        "Ø plum\nØ red oak\nØ kiwi",
        "a.plum\nb.red oak\nc.kiwi",
        "a.) plum\nb.) red oak\nc.) kiwi",
        "a - plum\nb - red oak\nc - kiwi",
        "z) plum\naa) red oak\nbb) kiwi",
        "а) plum\nб) red oak\nв) kiwi",
        "#1 plum\n#2 red oak\n#3 kiwi",
        "1-plum\n2-red oak\n3-kiwi",
        "1 plum 2 red oak 3 kiwi",
        "1.1 plum\n1.2 red oak\n1.3 kiwi",
        "①plum ②red oak ③kiwi",
        "plum 4\nred oak 3,3\nkiwi 4",
        "plum, red oak, or kiwi",
        "plum,\nred oak and\nkiwi",
        "plum, red oak, kiwi, etc.",
    ],
)
def test_marks_that_only_set_a_list_out_need_no_note(text):
    words, notes = words_to_hide(text)
    assert ([(word.label, word.clue) for word in words], notes) == ([(label, "") for label in FRUIT], [])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Week 4: plum, red oak, kiwi", "“Week 4” (line 1)"),
        ("Week 4: plum\nred oak\nkiwi", "Week 4"),
        ("Week 4\nplum\nred oak\nkiwi", "Week 4"),
        ("Garden: plum, red oak, kiwi", "Garden"),
        ("Garden - plum, red oak, kiwi", "Garden"),
        ("Garden:\nplum\nred oak\nkiwi", "Garden"),
        ("Garden\n\nplum\nred oak\nkiwi", "Garden"),
        ("# Garden\nplum\nred oak\nkiwi", "Garden"),
        ("Garden\n1. plum\n2. red oak\n3. kiwi", "Garden"),
        ("Garden\nplum, red oak, kiwi", "Garden"),
        ("Trees: plum, red oak\nVines:\nkiwi", "“Vines” (line 2)"),
        ("plum (a fruit, purple), red oak, kiwi", "a fruit"),
        ("Word,Remarks\nplum,ok\nred oak,\nkiwi,new", "Remarks"),
        ("plum, red oak and kiwi", "two words"),
        ("Garden\n------\nplum\nred oak\nkiwi", "Garden"),
        ("Spelling list\nplum\nred oak\nkiwi", "Spelling list"),
        ("Garden words for Monday\nplum\nred oak\nkiwi", "Monday"),
        ("Week One\nplum\nred oak\n\nWeek Two\nkiwi", "“Week Two” (line 5)"),
        ("Trees\n- plum\n- red oak\n\nVines\n- kiwi", "“Vines” (line 5)"),
        ("Name: ______ Date: ____\n\nplum\nred oak\nkiwi", "Name"),
        ("word\nplum\nred oak\nkiwi", "“word” (line 1)"),
        ("plum (a fruit)\nred oak (tall, old)\nkiwi (green, hairy)", "a fruit"),
        ("plum, red oak e kiwi", "two words"),
    ],
)
def test_what_is_skipped_or_guessed_is_said(text, said):
    assert labels(text) == FRUIT
    assert said in " ".join(words_to_hide(text)[1])


@pytest.mark.parametrize(
    "text",
    [
        *(f"plum{sign}a sweet, dark fruit\nkiwi{sign}Hairy" for sign in (" = ", "=", " - ", " – ", ": ")),
        *(f"plum{sign}a sweet, dark fruit, kiwi{sign}Hairy" for sign in (" = ", " - ", ": ")),
        *(
            f"plum{sign}a sweet, dark fruit\nkiwi{sign}Hairy"
            for sign in ("- ", "–", " ... ", "：", "   ", "\t", " (4) ")
        ),
        "No\tWord\tMeaning\n1\tplum\ta sweet, dark fruit\n2\tkiwi\tHairy",
        "Term\tDefinition\nplum\ta sweet, dark fruit\nkiwi\tHairy",
        "Week 4: plum = a sweet, dark fruit; kiwi = Hairy",
        "Fruit\n1. plum (4) - a sweet, dark fruit\n2. kiwi (4) - Hairy",
        'No.,Word,Meaning\n1,plum,"a sweet, dark fruit"\n2,kiwi,Hairy',
    ],
)
def test_clues(text):
    assert [(word.label, word.clue) for word in words_to_hide(text)[0]] == [
        ("PLUM", "a sweet, dark fruit"),
        ("KIWI", "Hairy"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("São Paulo, crème brûlée", ["SÃO PAULO", "CRÈME BRÛLÉE"]),
        ("Нью-Йорк, д’Артаньян", ["НЬЮ-ЙОРК", "Д'АРТАНЬЯН"]),
        ("E. coli\nyeast\nmould", ["E. COLI", "YEAST", "MOULD"]),
        ("jazz\nrock and roll", ["JAZZ", "ROCK AND ROLL"]),
        ("salt and pepper, oil", ["SALT AND PEPPER", "OIL"]),
        ("find\nlose\nkeep", ["FIND", "LOSE", "KEEP"]),
        ("New York City, Rome\nOslo, The Hague", ["NEW YORK CITY", "ROME", "OSLO", "THE HAGUE"]),
        ("cat\ndog, hen", ["CAT", "DOG", "HEN"]),
        ("x axis, y axis", ["X AXIS", "Y AXIS"]),
        ("gene, Y chromosome", ["GENE", "Y CHROMOSOME"]),
        ("ghost, trick or treat", ["GHOST", "TRICK OR TREAT"]),
        ("o gato\no cão\na casa", ["O GATO", "O CÃO", "A CASA"]),
        ("Apollo 11\nApollo 13", ["APOLLO 11", "APOLLO 13"]),
        ("Нью–Йорк\nУлан–Удэ", ["НЬЮ-ЙОРК", "УЛАН-УДЭ"]),
        ("kata: word\nbuku: book", ["KATA", "BUKU"]),
        ("Fruit: plum, fig and kiwi\nPets: cat, dog", ["PLUM", "FIG", "KIWI", "CAT", "DOG"]),
        ("but, or, and", ["BUT", "OR", "AND"]),
        ("plum pear and kiwi", ["PLUM", "PEAR", "KIWI"]),
        ("Paris\nplum\npear", ["PARIS", "PLUM", "PEAR"]),
        ("plum\n\npear\n\nkiwi", ["PLUM", "PEAR", "KIWI"]),
    ],
)
def test_words_that_look_like_marks_are_kept(text, expected):
    assert labels(text) == expected


@pytest.mark.parametrize(
    ("text", "expected", "said"),
    [
        ("Fruit\nplum\nred oak\nkiwi", ["FRUIT", *FRUIT], "“Fruit” was taken for a word"),
        ("FRUIT\nPlum\nRed oak\nKiwi", ["FRUIT", *FRUIT], "“FRUIT” was taken for a word"),
        ("Plum\nred oak\nKiwi", FRUIT, ""),
        *((f"kuda{gap}horse\nsapi{gap}cow", ["KUDA", "SAPI"], "clues from column 2") for gap in "\t,;"),
        ("kuda, horse\nsapi, cow", ["KUDA", "HORSE", "SAPI", "COW"], "Every column"),
        ("Word\tClue\nkuda\thorse\nsapi\tcow", ["KUDA", "SAPI"], "words are from column 1 (“Word”)"),
        ("plum\tred oak\nkiwi", FRUIT, ""),
        ("plum = sweet, red oak = tall, kiwi - hairy", FRUIT, ""),
        ("plum = sweet, colour: purple", ["PLUM"], "part of a clue: “colour: purple”"),
        ("plum = sweet, red oak, kiwi = hairy", ["PLUM", "KIWI"], "part of a clue: “red oak”"),
        ("plum = sweet / red oak, kiwi = hairy", FRUIT, "Taken for a word: “red oak”"),
        ("plum = sweet/sour / red oak = tall / kiwi = hairy", FRUIT, ""),
        ("Term\nPlum\nRed oak\nKiwi", ["TERM", *FRUIT], "“Term” was taken for a word"),
        ("English\nplum\nred oak\nkiwi", FRUIT, "Left out: “English”"),
        ("English\nSpanish\nFrench", ["ENGLISH", "SPANISH", "FRENCH"], ""),
        ("INGLÉS = English\nCASA = house\nPAN = bread", ["INGLÉS", "CASA", "PAN"], ""),
    ],
)
def test_a_list_that_can_be_read_two_ways_says_which_was_taken(text, expected, said):
    notes = " ".join(words_to_hide(text)[1])
    assert labels(text) == expected
    assert said in notes if said else not notes


def test_a_long_clue_is_refused():
    with pytest.raises(PuzzleError, match="“plum” is longer than 100"):
        words_to_hide("plum = " + "fruit " * 20)


@pytest.mark.parametrize(
    "text", ["plum: purple, sweet\npear\nkiwi", "PLUM - purple, sweet\nPEAR - green, hard", "Plum: purple, sweet\nPear"]
)
def test_a_first_word_with_a_comma_in_its_clue_is_no_heading(text):
    words, notes = words_to_hide(text)
    assert (words[0].label, words[0].clue, words[1].label, notes) == ("PLUM", "purple, sweet", "PEAR", [])


def test_a_script_is_named_in_the_readers_language():
    class Shouted(Language):
        def template(self, template, count):
            return super().template(template, count).replace("Thai", "THAI")

    with pytest.raises(PuzzleError) as refusal:
        words_to_hide("แมว")
    assert "THAI script" in Shouted().word(refusal.value.text)


@pytest.mark.parametrize(
    "text", ["😀\n" + "ab\n" * 80_000, "a " * 7000, str([{}] * 7000)], ids=["lines", "spaced", "json"]
)
def test_far_too_many_entries_are_refused_before_any_is_looked_at(text):
    with pytest.raises(PuzzleError, match="more than 2,000 words"):
        words_to_hide(text)
