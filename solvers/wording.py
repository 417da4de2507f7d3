"""Sentences as data: a whole template and its values, to be worded for one reader when a message is made.

A `Text` is also the `str` that it reads as in English, which is what scripts and logs get. String operations give a
bare `str` that can no longer be translated, so sentences are put together only with templates, `listed` and `joined`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any, Literal, NamedTuple, Self, TypeVar

Joiner = Literal["and", "or"]
Escape = Callable[[str], str]


class Template(NamedTuple):
    """A sentence that is still to be given its values, for tables of sentences. `many` goes by the value `count`."""

    one: str
    many: str | None = None
    context: str | None = None

    def fill(self, /, **values: object) -> "Text":
        return Text.of(self, values)


_template = cache(Template)  # they are literals, and finding one is quicker than making it


class Language:
    """English, in which the templates are written."""

    name, code = "english", "en"

    def __reduce__(self) -> str | tuple[Any, ...]:
        return "ENGLISH"

    def template(self, template: Template, count: object) -> str:
        return template.one if template.many is None or count == 1 else template.many

    def number(self, number: float) -> str:
        return f"{number:,}" if isinstance(number, int) else f"{number:g}"

    def day(self, day: date) -> str:
        return f"{day:%A} {day.day} {day:%B}"

    def series(self, items: Sequence[str], joiner: str) -> str:
        return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)

    def word(self, value: object, escape: Escape | None = None) -> str:
        """Any value of a template, in this language. Whatever is not known to be markup goes through `escape`."""
        if type(value) is str:  # most values, and a walkthrough has thousands
            return escape(value) if escape else value
        if isinstance(value, Text):
            return str(value) if self is ENGLISH and not escape else value.worded(self, escape)
        if isinstance(value, (int, float)):
            return self.number(value)
        text = self.day(value) if isinstance(value, date) else str(value)
        return escape(text) if escape else text


ENGLISH = Language()


class Text(str):
    """Plain text, such as `Text("Put {digit} in {cell}.", digit=7, cell="B3")`."""

    template: Template
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        return cls.of(_template(template), values)

    @classmethod
    def plural(cls, one: str, many: str, /, *, count: int, **values: object) -> Self:
        return cls.of(Template(one, many), {"count": count, **values})

    @classmethod
    def meaning(cls, context: str, template: str, /, **values: object) -> Self:
        """For a short template that English uses in several senses, such as "Draw" or "Play"."""
        return cls.of(Template(template, None, context), values)

    @classmethod
    def of(cls, template: Template, values: Mapping[str, object]) -> Self:
        english = ENGLISH.template(template, values.get("count"))
        text = str.__new__(cls, english.format_map(_in_english(values)))
        text.template, text.values = template, values
        return text

    def worded(self, language: Language, escape: Escape | None) -> str:
        word, form = language.word, self._form(language, escape)
        return form.format_map(self.values and {name: word(value, escape) for name, value in self.values.items()})

    def _form(self, language: Language, escape: Escape | None) -> str:
        form = language.template(self.template, self.values.get("count"))
        return _escaped(form, escape) if escape else form

    def __reduce__(self) -> tuple[Any, ...]:
        return _made, (type(self), str(self), vars(self))


class Markup(Text):
    """A template in chat's Markdown. Its values are escaped as it is filled, unless they are markup themselves."""

    def _form(self, language: Language, escape: Escape | None) -> str:
        return super()._form(language, None)


class Raw(Text):
    """What needs no more wording or escaping: a mention, say, or a sentence that has been worded for its reader."""

    def __new__(cls, markup: str) -> Self:
        return str.__new__(cls, markup)

    def worded(self, language: Language, escape: Escape | None) -> str:
        return str(self)


class _Composed(Text):
    """Parts that are worded one by one. A separator is a `Joiner` for a list, or else punctuation."""

    parts: Sequence[object]
    separator: str

    def worded(self, language: Language, escape: Escape | None) -> str:
        words = [part if type(part) is Raw else language.word(part, escape) for part in self.parts]
        return _strung(words, self.separator, language)


class _Cut(Text):
    whole: Text
    most: int

    def worded(self, language: Language, escape: Escape | None) -> str:
        return shortened(language.word(self.whole, escape), self.most)


TextT = TypeVar("TextT", bound=Text)


def _made(kind: type[TextT], english: str, fields: Mapping[str, object]) -> TextT:
    text = str.__new__(kind, english)
    text.__dict__.update(fields)
    return text


def _in_english(values: Mapping[str, object]) -> Mapping[str, object]:
    """Most values are strings, which read in English as they are."""
    for value in values.values():
        if not isinstance(value, str):
            return {name: each if isinstance(each, str) else ENGLISH.word(each) for name, each in values.items()}
    return values


@cache
def _escaped(form: str, escape: Escape) -> str:
    """With its placeholders as they were."""
    return re.sub(r"\{.*?\}", lambda found: found[0].replace("\\", ""), escape(form))


def _strung(words: Sequence[str], separator: str, language: Language) -> str:
    return language.series(words, separator) if separator in ("and", "or") else separator.join(words)


def _compose(parts: Sequence[object], separator: str) -> Text:
    english = [part if isinstance(part, str) else ENGLISH.word(part) for part in parts]
    text = str.__new__(_Composed, _strung(english, separator, ENGLISH))
    text.parts, text.separator = parts, separator
    return text


def joined(parts: Iterable[object], separator: str = " ") -> Text:
    """Whole sentences, lines or items, one after another. Those that are None or empty are left out."""
    return _compose([part for part in parts if part is not None and part != ""], separator)


def listed(items: Iterable[object], joiner: Joiner = "and", most: int | None = None) -> Text:
    """Such as "a, b and c", or "a, b and 3 more" when there are more than `most`."""
    parts = list(items)
    if most is not None and len(parts) > most:
        parts[most:] = [Text.plural("{count} more", "{count} more", count=len(parts) - most)]
    return _compose(parts, joiner)


def verbatim(text: str) -> Text:
    """What is the same in every language, such as a cell or a member's name, where a `Text` is wanted."""
    return joined([text])


NOTHING = joined([])


def clipped(text: Text, most: int) -> Text:
    """No longer than `most` characters, in whichever language it is worded."""
    return _made(_Cut, shortened(str(text), most), {"whole": text, "most": most})


def shortened(text: str, most: int) -> str:
    """For what is already worded, or someone's own text."""
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str) -> str:
    """Someone's own text, made short and printable enough for a one-line error."""
    return "“" + "".join(c if c.isprintable() else " " for c in shortened(text, 30)) + "”"


class Explained(Exception):
    """An error whose message is meant for a person."""

    @property
    def text(self) -> Text:
        message = self.args[0] if self.args else ""
        return message if isinstance(message, Text) else verbatim(str(self))
