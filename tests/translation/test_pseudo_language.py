"""Whatever is still in Latin letters, once every template is not, was never a template."""

import re
import string

from bot import app
from bot.commands.catalogue import COMMANDS, GROUPS
from bot.commands.core import language_choice
from bot.languages import OWN_NAME
from bot.languages import languages as spoken
from bot.render import canvas
from bot.render.uno import players, trail
from bot.resources import ASSETS
from solvers.wording import Language, Text
from tests.bot.commands.conftest import no_errors_logged, room, seeded  # noqa: F401
from tests.translation.tour import Tour

_GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩΣΧΥΖ")
_NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|<t:\d+:R>|“.*?”|\S+\.\w{3}\b", re.DOTALL)
_MEMBERS = "Ana Budi Admin"
_COMPUTERS = "Kancil Komodo Elang Tapir Anoa Merak Penyu Badak Tarsius Kakatua"


class Pseudo(Language):
    name = "english"  # as far as word lists go

    def template(self, template, count):
        parts = re.split(r"(\{\w+\}|`[^`]*`)", super().template(template, count))
        return "".join(part if index % 2 else part.translate(_GREEK) for index, part in enumerate(parts))

    def day(self, day):
        return str(day)

    def series(self, items, joiner):
        return " & ".join(items)


def data_words():
    """Names, the values of options, and the titles of word lists, which are in their words' own language."""
    choices = [choice for spec in COMMANDS.values() for option in spec.options for choice in option.choices]
    languages = next(option.choices for option in COMMANDS["settings"].options if option.name == "language")
    lists = [f"words/{language}/{theme}.txt" for language in languages for theme in ASSETS.names(f"words/{language}")]
    titles = [ASSETS.read(path).partition("\n")[0] for path in lists]
    titles += [language.word(OWN_NAME) for language in spoken()]
    grades = {"easy", "medium", "hard", "blank", "all", "week", "month", "today", "daily"}
    return set(re.findall(r"\w+", " ".join(["Tekateki", _MEMBERS, _COMPUTERS, *choices, *titles]).lower())) - grades


def english_in(texts):
    data = data_words()
    return {
        word: text[:200]
        for text in texts
        for word in re.findall(r"\b[A-Za-z][a-z]+\b", _NOT_PROSE.sub("", text))
        if word.lower() not in data
    }


async def test_no_english_is_left_in_any_command_or_game(room, monkeypatch):  # noqa: F811
    pseudo = Pseudo()
    for chooser in ("language_for", "language_named"):
        monkeypatch.setattr(language_choice, chooser, lambda _: pseudo)
    monkeypatch.setattr(app, "language_named", lambda _: pseudo)
    drawn = set()
    for name in ("_text", "_name"):
        sprite = getattr(canvas, name)
        monkeypatch.setattr(canvas, name, lambda text, *rest, sprite=sprite: drawn.add(text) or sprite(text, *rest))
    for holds_text in (canvas._badge, players._chip, trail._top_card_plate):
        holds_text.cache_clear()
    tour = Tour(room)
    await tour.run()
    alt_texts = [picture.alt for picture in await tour.pictures()]
    assert len(alt_texts) > 50 and len(drawn) > 50 and tour.forms
    assert english_in([*tour.shown(), *alt_texts, *drawn]) == {}


def test_every_command_describes_itself_with_templates():
    described = [each for spec in COMMANDS.values() for each in (spec, *spec.options)]
    descriptions = [*GROUPS.values(), *(each.description for each in described)]
    assert all(isinstance(description, Text) for description in descriptions)
    assert english_in(map(Pseudo().word, descriptions)) == {}


def test_a_bare_string_is_noticed():
    assert english_in([Pseudo().word(Text("{name} won.", name="Ana")) + " Well done."]).keys() == {"Well", "done"}
