"""Tables of vocabulary as learners keep them."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.puzzle import PuzzleError
from solvers.reading.cells import Section
from solvers.wordsearch.read.vocabulary import EVERY_COLUMN, Columns
from solvers.wordsearch.read.wordlist import exact_text, read_words

PAIRS = [("nutria", "otter"), ("garza", "grey heron"), ("rana", "frog")]
CLEAN = ["NUTRIA = otter", "GARZA = grey heron", "RANA = frog"]


def table(row, head="", end="\n"):
    return head + end.join(row.format(*pair, n=number) for number, pair in enumerate(PAIRS, 1))


TABLES = [
    table("{},{}"),
    table("{},{}", "Palabra,Traducción\n"),
    table("{},{}", "Kata,Arti\n"),
    table("{},{}", "front,back\n"),
    table("{},{}", "Español,Inglés\n"),
    table("{},{}", "Bahasa Spanyol,Bahasa Inggris\n"),
    table("{},{}", "Animal,What it is\n"),
    table("{1},{0}", "Meaning,Spanish\n"),
    table("{1},{0}", "Question,Answer\n"),
    table("{n},{},{}"),
    table("{n}.,{},{}", "#,Spanish,English\n"),
    table("{n},{},{}", "Entry,Left,Right\n"),
    table("{n},{},{}", ",Word,Clue\n"),
    table("noun,{},{}"),
    table("3,{},noun,{},x {n}", "Unit,Spanish,Part of speech,English,Example\n"),
    table("{},a note {n},{}", "Word,Notes,Definition\n"),
    table(",{},{},,", "Pond life,,,,\n,,,,\n,Word,Clue,,\n"),
    table("{},{}", "Pond life\n\n"),
    table("{},{}", "# Saved: 2026-01-05\n# From: Pond life\nWord,Clue\n"),
    table("{},{}", "Name:,Ana\nWord,Clue\n"),
    table("{},{}", "Word,Clue\n").replace("\nrana", "\n,\nUnit 2,\nWord,Clue\nrana"),
    table('"{}","{}"').replace("grey ", "grey\n"),
    table("{} (n.),{}", "Word,Clue\n"),
    table("{0}/{0}s,{1}", "Word,Clue\n"),
    table("水{n}鳥,{},{}"),
    table("{},{}", "es,en\n"),
    table("{},f,{}", "Spanish,,English\nWord,Gender,Meaning\n"),
    table("{},{}", "Word,Clue\nMAMMALS,\n").replace("\nrana", "\nOthers,\nrana"),
    table("{},{}", "Word,Clue\nsapo,#N/A\n#REF!,newt\n"),
    table("{},{}", "id,en\n"),
    table("{},{},sana{n}", "Spanish,English,Finnish word\n"),
    table("{},/ˈna.{n}/,{}"),
    table("la,{},{}").replace("la,garza", "las,garza").replace("la,rana", "el,rana"),
    table("{} / rata,{}", "Word,Clue\n").replace("garza / rata", "garza"),
    table("{},{}", "Word,Clue\n") + "\n\nSource: my notebook,2026",
    table("{n}, {}, {}, x {n}", "No,Word,Clue,Example\n"),
]


@pytest.mark.parametrize("text", TABLES)
def test_a_table_gives_the_same_list_however_it_is_saved(text):
    for delimiter in ",;\t":
        assert read_words(text.replace(",", delimiter)).entries == CLEAN
    if '"' not in text:
        assert read_words([Section([line.split(",") for line in text.splitlines()])]).entries == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        table("{}\t{}", "#separator:tab\n#html:false\n"),
        table('<b>{}</b>&nbsp;[sound:a.mp3]\t"<div class=""x"">{}</div>"').replace("grey ", "grey<br>"),
        table("g{n}xy\tBasic\t{}\t{}\tpond", "#separator:tab\n#guid column:1\n#notetype column:2\n#tags column:5\n"),
        table("{1}|{0}", "#separator:Pipe\n#columns:Back|Front\n"),
        table("{}\t{}", end=";"),
        table("{},{}", end=";"),
        table("{}\t{}", end="\n\n"),
        table("| {} | {} |", "| Word | Clue |\n|---|---|\n"),
        table("{}, {}", "Spanish, English\n"),
        table("{} - {}"),
        table("{} - {}", "Word - Meaning\n"),
        table("{}::{}"),
        table("{}/{}"),
        table("{n}, {}, {}"),
        table("{n}   {:9}{}", "No  Word     Meaning\n"),
        table("{},{},pond;wet", "Word,Clue,Tags\n"),
        json.dumps(dict(PAIRS)),
        json.dumps(PAIRS, indent=2),
        json.dumps({"unit": 3, "cards": [{"id": 7, "term": word, "meaning": [clue]} for word, clue in PAIRS]}),
    ],
)
def test_exports_of_flash_cards(text):
    assert read_words(text).entries == CLEAN


@pytest.mark.parametrize("gap", ["\t", ",", " = ", " - "])
def test_a_clue_keeps_its_commas_slashes_and_quotes(gap):
    clues = ["big / large", 'he, she or "it"', "a <b> tag"]
    found = read_words(
        "\n".join(word + gap + clue for word, clue in zip(["besar", "dia", "rumah"], clues, strict=True))
    )
    assert [word.clue for word in found.words] == clues
    assert read_words(exact_text(found)).words == found.words


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("mark", [", ", "; ", " | ", " / "])
def test_a_mark_that_is_in_every_clue_is_not_the_delimiter(delimiter, mark):
    rows = [(word, f"{clue}{mark}wet") for word, clue in PAIRS]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    assert read_words(text.getvalue()).entries == [f"{entry}{mark}wet" for entry in CLEAN]


def test_a_question_or_a_cloze_card_is_the_clue_of_its_answer():
    assert read_words("{{c1::Lima::city}} is in {{c2::Peru}}\t").entries == ["LIMA = … is in Peru"]
    assert read_words("What is in Peru?\tLima\nWhat is in Italy?\tRome").entries[1] == "ROME = What is in Italy?"


def test_a_quote_that_is_never_closed_swallows_nothing():
    assert len(read_words(table("{}\t{}").replace("otter", '"otter')).words) == 3


def test_an_unquoted_clue_may_run_on_but_a_word_may_lack_one():
    found = read_words("otter\ta swimmer\nthat eats fish\nnewt\nheron\ta bird\nfrog\ta jumper")
    assert found.entries == ["OTTER = a swimmer that eats fish", "NEWT", "HERON = a bird", "FROG = a jumper"]


@pytest.mark.parametrize(
    "text", ["kata,word\nbuku,book", "Ewe,Oveja\nCow,Vaca\nHen,Gallina", "back,espalda\narm,brazo\nleg,pierna"]
)
def test_a_first_entry_is_a_heading_only_if_that_is_said(text):
    found = read_words(text)
    assert len(found.words) == len(text.splitlines()) or "(“kata”)" in found.notes[0]


def test_the_answer_names_both_columns_and_what_was_left_out():
    found = read_words(table("3,{},{},noun", "Pond life\nUnit,Spanish,English,Type\n"))
    assert " ".join(found.notes) == (
        "The words are from column 2 (“Spanish”), and the clues from column 3 (“English”). "
        "Left out: column 4 (“Type”). Left out: “Pond life” (line 1)."
    )


@pytest.mark.parametrize(
    "entry", ["y,and", "猫,cat", "😀,smile", "gato,猫", "ab" * 13 + ",long", "sapo," + "toad " * 30]
)
def test_one_entry_that_cannot_be_used_is_left_out_and_named(entry):
    for text in (f"{table('{},{}')}\n{entry}", f"{table('{} = {}')}\n{entry.replace(',', ' = ')}"):
        found = read_words(text)
        assert found.entries == CLEAN and f"was left out: “{entry.split(',')[0]}”" in " ".join(found.notes)


def test_columns_may_be_chosen():
    text = table("{n},{},{}", "No,Spanish,English\n")
    assert read_words(text, Columns(3, 2)).entries[0] == "OTTER = nutria"
    assert read_words(text, Columns(3)).entries[0] == "OTTER"
    assert len(read_words(text, EVERY_COLUMN).words) == 6
    assert read_words(table("{}, {}"), Columns(1, 2)).entries == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "cat,dog,hen,cow,pig",
        '["cat", "dog", "hen", "cow", "pig"]',
        "Week 1,Week 2\ncat,dog\nhen,cow\npig,",
        "cat,dog,hen\ncow,pig,",
        "cat,dog,hen\ncow,pig",
        "cat, dog\nhen, cow, pig",
        "Word bank\ncat\tdog\then\ncow\tpig",
    ],
)
def test_words_in_rows_are_still_just_words(text):
    assert sorted(read_words(text).entries) == ["CAT", "COW", "DOG", "HEN", "PIG"]


def test_a_documents_word_bank_is_just_words():
    bank = [["cat", "dog", "hen"], ["cow", "pig", "ant"], ["bee", "owl", "fox"]]
    assert len(read_words([Section([["Friday"], ["Word bank"]]), Section(bank)]).words) == 9


def test_sheets_like_the_fullest_are_read_and_the_others_named():
    rows = [["Word", "Clue"], *map(list, PAIRS)]
    notes = [
        Section([["Print on Friday"], ["Bring pencils"]], "Sheet3"),
        Section([["By", "Ana"], ["For", "6B"]], "Notes"),
    ]
    found = read_words([notes[1], Section(rows[:3], "Unit 1"), Section(rows[::3], "Unit 2"), notes[0]])
    assert found.entries == CLEAN and found.notes[-1] == "Left out: the sheet “Notes” and the sheet “Sheet3”."
    assert "These sheets were read: “Unit 1” and “Unit 2”." in found.notes
    both_ways = [
        Section([["Spanish", "English"], *rows[1:]], "A"),
        Section([["English", "Spanish"], ["cat", "gato"]], "B"),
    ]
    assert read_words(both_ways).entries == CLEAN
    plain = [Section([["plum"], ["red oak"]], "A"), Section([["kiwi"]], "B"), *notes]
    assert read_words(plain).entries == ["PLUM", "RED OAK", "KIWI"]


PIECES = [
    *'ab,;\t|"/=:#(1 \n\n',
    "Word",
    "Clue",
    "plum",
    "Week 1",
    "red oak",
    "<b>",
    "é",
    "#columns:",
    '{"a":',
    *"[]}",
    "#tags column:1\n",
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([None, EVERY_COLUMN, Columns(2, 1)]))
def test_any_list_is_refused_or_stored_so_that_it_reads_the_same(pieces, columns):
    try:
        found = read_words("".join(pieces), columns)
    except PuzzleError:
        return
    assert read_words(exact_text(found)).words == found.words
