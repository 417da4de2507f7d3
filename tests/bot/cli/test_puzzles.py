import shutil
from pathlib import Path

import pytest
from PIL import Image

from bot.cli import puzzles, terminal
from solvers.catalogue import KINDS, puzzle_of
from solvers.puzzle import Budget, Option
from solvers.wording import Language, Text

WORD_SEARCH = "C A T\nX O Y\nZ Q W\n\nCAT\nCOW\n"
SMALL = {
    "wordsearch": ["--size", 8],
    "kakuro": ["--size", 5, "--difficulty", "easy"],
    "antimagic": ["--size", 4, "--difficulty", "easy"],
    "mahjong": ["--layout", "mini"],
}


@pytest.fixture(autouse=True)
def samples(database):
    Path("good.txt").write_text(WORD_SEARCH)
    Path("impossible.txt").write_text(". . .\n. . .\n. . .\n")
    Path("blank.txt").write_text(". . . .\n" * 4)
    Path("empty.txt").touch()


@pytest.mark.parametrize("kind", KINDS)
def test_generated_puzzle_is_solved_and_its_hints_finish_it(tekateki, kind):
    made = tekateki("generate", kind, *SMALL[kind], "--seed", 1, "--png", "puzzle.png")
    Path("puzzle.txt").write_text(made.out, encoding="utf-8")

    solved = tekateki("solve", kind, "puzzle.txt", "--json", "--png", "solution.png")
    assert (made.status, solved.status, solved.records[0]["status"]) == (0, 0, "solved")
    pictures = {Path(name).read_bytes() for name in ("puzzle.png", "solution.png")}
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 2

    steps = tekateki("hint", kind, "puzzle.txt", "--all", "--json").records
    puzzle = puzzle_of(kind)
    board = puzzle.read(made.out)
    for step in steps:
        assert list(step) == ["technique", "text", "cells", "move"]
        board = puzzle.play(board, step["move"], 0).board if step["move"] else board
    assert puzzle.is_solved(board)


@pytest.mark.parametrize("kind", ["kakuro", "antimagic"])
def test_a_position_is_generated_for_a_technique(tekateki, kind):
    Path("puzzle.txt").write_text(tekateki("generate", kind, "--technique", "only place", "--seed", 1).out, "utf-8")
    assert tekateki("hint", kind, "puzzle.txt", "--json").records[0]["technique"] == "only place"
    refused = tekateki("generate", kind, "--technique", "luck")
    assert refused.status == 2 and "only place" in refused.err


def test_solve_reports_every_file_in_order(tekateki):
    outcome = tekateki("solve", "wordsearch", "missing.txt", "good.txt", "empty.txt", ".", "--json")
    assert [(record["file"], record["status"]) for record in outcome.records] == [
        ("missing.txt", "invalid"),
        ("good.txt", "solved"),
        ("empty.txt", "invalid"),
        (".", "invalid"),
    ]
    missing, good, *_ = outcome.records
    assert good["solution"] == {"CAT": [[1, 1, 1, 3]], "COW": [[1, 1, 3, 3]]}
    assert (missing["unique"], missing["solution"], missing["steps"]) == (None, None, 0)
    assert "no such file" in missing["message"]
    assert (outcome.status, outcome.err) == (2, "")


def test_errors_stay_off_standard_output(tekateki):
    outcome = tekateki("solve", "wordsearch", "good.txt", "two\nlines\x1b.txt")
    outcome.refused("two lines .txt")
    assert outcome.out.startswith("==> good.txt <==\n")
    assert "lines" not in outcome.out


def test_impossible_exits_1_unless_another_is_invalid(tekateki):
    tekateki("solve", "antimagic", "impossible.txt").refused("impossible.txt", status=1)
    assert tekateki("solve", "antimagic", "empty.txt", "impossible.txt").status == 2


def test_each_file_has_its_own_budget(tekateki, monkeypatch):
    budgets = iter([Budget(0), Budget(600)])
    monkeypatch.setattr(puzzles, "Budget", lambda: next(budgets))
    outcome = tekateki("solve", "antimagic", "blank.txt", "blank.txt", "--json")
    assert (outcome.status, [record["status"] for record in outcome.records]) == (1, ["gave_up", "solved"])


@pytest.mark.parametrize("arguments", [["hint", "antimagic", "blank.txt"], ["generate", "kakuro"]])
def test_giving_up_exits_1(tekateki, monkeypatch, arguments):
    monkeypatch.setattr(puzzles, "Budget", lambda: Budget(0))
    outcome = tekateki(*arguments)
    outcome.refused(status=1)
    assert outcome.out == ""


def test_fault_in_one_solve_is_one_line_and_spares_the_next(tekateki, monkeypatch):
    budgets = iter([lambda: 1 / 0, Budget])
    monkeypatch.setattr(puzzles, "Budget", lambda: next(budgets)())
    outcome = tekateki("solve", "wordsearch", "good.txt", "good.txt", "--json")
    outcome.refused("Internal error", "ZeroDivisionError", status=70)
    assert [record["status"] for record in outcome.records] == ["gave_up", "solved"]


def test_hint_can_be_about_one_thing(tekateki):
    for word, move in (("cat", "A1 C1"), ("cow", "A1 C3")):
        assert tekateki("hint", "wordsearch", "good.txt", "--cell", word, "--json").records[0]["move"] == move


def test_seed_repeats_its_puzzles_whatever_the_count(tekateki):
    def made(seed, count):
        return tekateki("generate", "wordsearch", "--size", 8, "--seed", seed, "--count", count, "--json").records

    three = made(1, 3)
    assert made(1, 2) == three[:2]
    assert len({record["puzzle"] for record in three + made(2, 3)}) == 6


def test_generate_takes_own_words(tekateki):
    (record,) = tekateki("generate", "wordsearch", "--words", "otter,heron", "--difficulty", "EASY", "--json").records
    assert (sorted(record["words"]), record["difficulty"]) == (["HERON", "OTTER"], "easy")


def test_generate_reads_an_option_from_a_file(tekateki):
    Path("words.txt").write_text("otter\nheron", encoding="utf-16")
    Path("pair.layout").write_text("kmahjongg-layout-v1.1\nw4\nh2\nd1\n1212\n4343")
    Path("mini").touch()
    Path("empty.layout").touch()
    (record,) = tekateki("generate", "wordsearch", "--words", "words.txt", "--json").records
    assert sorted(record["words"]) == ["HERON", "OTTER"]
    for layout, tiles in [("pair.layout", 2), ("mini", 36), ("empty.layout", 0)]:
        made = tekateki("generate", "mahjong", "--layout", layout)
        assert (made.status, len(made.out.splitlines())) == (0 if tiles else 2, tiles)


def test_generate_offers_whatever_a_kind_declares(tekateki, monkeypatch):
    kakuro, asked = type(puzzle_of("kakuro")), []
    declared = (Option("black_cells", Text("How many are black"), "integer"), Option("round", Text("Round"), "boolean"))
    monkeypatch.setattr(kakuro, "options", lambda *_: declared)
    monkeypatch.setattr(kakuro, "generate", lambda _, options, *rest: asked.append(options))
    assert "--black-cells N kakuro: How many are black." in " ".join(tekateki("generate", "--help").out.split())
    tekateki("generate", "kakuro", "--black-cells", 7, "--round")
    assert dict(asked[0].others) == {"black_cells": 7, "round": True}


class Shouted(Language):
    def template(self, template, count):
        return f"¡{super().template(template, count)}!"


def test_one_language_words_the_output_but_never_json(tekateki, monkeypatch):
    monkeypatch.setattr(terminal, "language", Shouted)
    tekateki("solve", "kakuro", "missing.txt").refused("missing.txt: ¡Cannot read it")
    assert tekateki("solve", "kakuro", "missing.txt", "--json").records[0]["message"].startswith("Cannot read it")
    assert "¡DISCORD_TOKEN is not set" in tekateki("doctor").out


def test_several_pictures_are_numbered(tekateki):
    shutil.copy("good.txt", "again.txt")
    tekateki("solve", "wordsearch", "good.txt", "empty.txt", "again.txt", "--png", "out.png")
    assert sorted(path.name for path in Path().glob("*.png")) == ["out-1.png", "out-3.png"]


def test_unwritable_picture_does_not_cost_the_answer(tekateki):
    outcome = tekateki("solve", "wordsearch", "good.txt", "--png", "nowhere/out.png")
    outcome.refused("Cannot write", "out.png")
    assert "COW" in outcome.out


def test_picture_never_replaces_a_puzzle(tekateki):
    tekateki("solve", "wordsearch", "--png", "good.txt", "empty.txt").refused(".png")
    assert Path("good.txt").read_text() == WORD_SEARCH


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve sudoku good.txt", "kakuro"),
        ("solve", "KIND"),
        ("solve kakuro", "FILE"),
        ("solve wordsearch good.txt good.txt --method guess", "scan"),
        ("hint wordsearch good.txt --all --cell A1", "not both"),
        ("hint wordsearch good.txt --cell Z99", "Z99"),
        ("hint kakuro empty.txt", "empty"),
        ("generate kakuro --size 99 --count 3", "12"),
        ("generate kakuro --size big", "--size"),
        ("generate kakuro --difficulty brutal", "medium"),
        ("generate kakuro --count 0", "--count"),
        ("generate mahjong --layout ../words", "turtle"),
        ("arena sharp psychic", "counting"),
        ("arena sharp random --players 11", "10"),
        ("arena sharp random --rounds 0", "--rounds"),
        ("dance", "dance"),
    ],
)
def test_bad_arguments_get_one_line(tekateki, arguments, words):
    outcome = tekateki(*arguments.split())
    outcome.refused(words)
    assert outcome.out == ""


def test_generate_loads_the_other_kinds_only_for_their_flags(tekateki, monkeypatch):
    loaded = set()
    monkeypatch.setattr("bot.cli.puzzles.puzzle_of", lambda kind: loaded.add(kind) or puzzle_of(kind))
    alone = tekateki("generate", "--seed=1", "Mahjong", "--layout", "mini")
    assert (alone.status, loaded) == (0, {"mahjong"})
    assert tekateki("generate", "mahjong", "--seed", 1, "--theme", "space").out == alone.out
    assert "--theme" in tekateki("generate", "mahjong", "-h").out


def test_words_are_in_the_locales_language_unless_another_is_asked_for(tekateki):
    asked = ("generate", "wordsearch", "--seed", 1, "--json")
    assert tekateki("--locale", "spanish", *asked).out == tekateki(*asked, "--language", "spanish").out
    assert tekateki("--locale", "spanish", *asked, "--language", "english").out == tekateki(*asked).out


@pytest.mark.parametrize(
    "arguments",
    [
        "solve auto --png a.png b.png",  # as a shell expands *.png
        "solve auto --png words square",
        "solve auto square --png square",
        "solve auto square --png link.png",
        "solve auto square out-2.png --png out.png",
        "generate wordsearch --words words --pdf words",
        "generate wordsearch --words words --png ./words",
        "generate wordsearch --words out-2.png --png out.png --count 2",
    ],
)
def test_no_output_replaces_an_input(tekateki, arguments):
    for name in ("a.png", "b.png", "out-2.png", "square"):
        Path(name).write_text("1 . 3 12\n15 9 . 10\n. 2 . 8\n14 6 11 .")
    Path("words").write_text("plum, pear")
    Path("link.png").hardlink_to("square")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    tekateki(*arguments.split()).refused("another name")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("flag", ["--png", "--pdf"])
def test_an_output_with_no_ending_replaces_only_its_like(tekateki, flag):
    Path(".env").write_text("# settings")
    tekateki("generate", "antimagic", flag, ".env").refused("another name")
    assert Path(".env").read_text() == "# settings"
    assert [tekateki("generate", "antimagic", flag, "out").status for _ in range(2)] == [0, 0]


def test_an_earlier_solutions_picture_is_replaced(tekateki):
    Path("a.png").write_text("1 . 3 12\n15 9 . 10\n. 2 . 8\n14 6 11 .")
    assert [tekateki("solve", "auto", "a.png", "--png", "out.png").status for _ in range(2)] == [0, 0]
    Image.open("out.png").verify()


def test_a_word_list_is_read_by_the_columns_asked_for(tekateki):
    Path("pond.csv").write_text("No,English,Spanish\n1,otter,nutria\n2,heron,garza\n")
    [found] = tekateki("read", "words", "pond.csv", "--json").records
    assert (found["kind"], found["status"], found["puzzle"]) == ("words", "read", "OTTER = nutria\nHERON = garza")
    assert "“English”" in found["message"] and "“Spanish”" in found["message"]
    assert tekateki("read", "words", "pond.csv", "--columns", "3,2").out == "NUTRIA = otter\nGARZA = heron\n"
    assert tekateki("read", "words", "pond.csv", "--columns", "3").out == "NUTRIA\nGARZA\n"
    assert tekateki("read", "words", "pond.csv", "--columns", "all").out == "OTTER\nHERON\nNUTRIA\nGARZA\n"
    for words in ("pond.csv", "otter = nutria, heron = garza"):
        columns = "3,2" if words == "pond.csv" else "2,1"
        assert "GARZA = heron" in tekateki("generate", "wordsearch", "--words", words, "--columns", columns).out
    tekateki("read", "words", "pond.csv", "--columns", "2,4").refused("Column 4 is empty")
    tekateki("read", "words", "pond.csv", "--columns", "2,2").refused("as in 2,3")
    tekateki("read", "kakuro", "pond.csv", "--columns", "2").refused("read words")
    tekateki("generate", "wordsearch", "--columns", "2").refused("needs --words")


def test_read_words_gives_the_cause_for_every_entry_that_it_left_out(tekateki):
    Path("list.txt").write_text("\n".join(["otter", *"bcdefghjkm", "猫"]), encoding="utf-8")
    [found] = tekateki("read", "words", "list.txt", "--json").records
    assert found["puzzle"] == "OTTER" and "“m” is too short" in found["message"] and "Chinese" in found["message"]
