import json
import pickle
import re

from solvers.wording import ENGLISH, Explained, Language, Markup, Raw, Text, clipped, joined, listed, quoted, shortened


def test_lists():
    assert [listed(range(count)) for count in range(4)] == ["", "0", "0 and 1", "0, 1 and 2"]
    assert listed("ab", "or") == "a or b"
    assert listed("abc", most=3) == "a, b and c"
    assert listed("abcde", most=2) == "a, b and 3 more"


def test_counts():
    counts = [Text.plural("{count} cell", "{count} cells", count=number) for number in (0, 1, 2000)]
    assert counts == ["0 cells", "1 cell", "2,000 cells"]


def test_shortening_keeps_within_the_length():
    assert [shortened("abcde", most) for most in (5, 4)] == ["abcde", "abc…"]


def test_quoted_text_is_one_short_printable_line():
    assert quoted("a\nb\0\ud800") == "“a b  ”"
    assert quoted("x" * 99) == "“" + "x" * 29 + "…”"


class Shouting(Language):
    def template(self, template, count):
        return re.sub(
            r"\{\w+\}|(\w+)",
            lambda found: found[0].upper() if found[1] else found[0],
            super().template(template, count),
        )


def starred(text):
    return text.replace("*", "\\*")


def test_a_text_is_its_english_until_it_is_worded():
    text = Text("{name} holds {cards}.", name="Ana", cards=Text.plural("{count} card", "{count} cards", count=2000))
    assert text == "Ana holds 2,000 cards." and json.dumps(text) == '"Ana holds 2,000 cards."'
    assert Shouting().word(text) == "Ana HOLDS 2,000 CARDS."


def test_lists_lines_and_cuts_are_worded_after_a_trip_to_a_worker():
    text = joined([listed([Text("one"), "b", "c"], most=2), None, "", clipped(Text("a long tail"), 5)], "\n")
    error = pickle.loads(pickle.dumps(Explained(text)))
    assert str(error) == "one, b and 1 more\na lo…"
    assert Shouting().word(error.text) == "ONE, b and 1 MORE\nA LO…"


def test_only_markup_is_spared_escaping():
    text = Markup("**{name}** {said} {link}", name="*{x}*", said=Text("2 * {n}", n=3), link=Raw("*"))
    assert ENGLISH.word(text, starred) == "**\\*{x}\\*** 2 \\* 3 *"
    assert ENGLISH.word(listed(["*", Markup("*a*")]), starred) == "\\* and *a*"


def test_each_value_is_escaped_by_itself_so_that_it_has_no_say_over_the_sentence():
    text = Text("{first_name} won.", first_name="Ana")
    assert ENGLISH.word(text, lambda part: part.replace("_", "\\_").replace("Ana", "<Ana>")) == "<Ana> won."
