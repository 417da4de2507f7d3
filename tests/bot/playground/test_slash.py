import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import Upload
from bot.commands.catalogue import COMMANDS
from bot.playground.completion import complete
from bot.playground.people import PLAYERS
from bot.playground.slash import Refusal, parse

MEMBERS = [player.member for player in PLAYERS]
CLUES = "tea: teh,ice tea: es teh, cat:kucing"


async def suggest(command, option, typed, options):
    themes = ["hewan"] if options.get("language") == "indonesian" else ["animals", "space"]
    return [theme for theme in themes if theme.startswith(typed)]


@pytest.mark.parametrize(
    ("line", "name", "options"),
    [
        ("/puzzle kakuro size:6 difficulty:easy", "puzzle kakuro", {"size": 6, "difficulty": "easy"}),
        ("  /Puzzle  KAKURO Size: 6 EASY ", "puzzle kakuro", {"size": 6, "difficulty": "easy"}),
        ("/puzzle kakuro private hard 6", "puzzle kakuro", {"size": 6, "difficulty": "hard", "private": True}),
        ("/puzzle mahjong private:no", "puzzle mahjong", {"private": False}),
        ("/puzzle wordsearch animals hard", "puzzle wordsearch", {"theme": "animals", "difficulty": "hard"}),
        ("/puzzle wordsearch words:ice cream, tea size:9", "puzzle wordsearch", {"words": "ice cream, tea", "size": 9}),
        ("/puzzle wordsearch words:tea: teh,ice tea: es teh, cat:kucing", "puzzle wordsearch", {"words": CLUES}),
        ("/answer B3 7", "answer", {"move": "B3 7"}),
        ("/answer b3:7, c3=9", "answer", {"move": "b3:7, c3=9"}),
        ('/answer move:"B3 across 798"', "answer", {"move": "B3 across 798"}),
        ("/help uno", "help", {"game": "uno"}),
        ("help", "help", {}),
        ("/uno new 3 500", "uno new", {"computers": 3, "target": 500}),
        ("/uno kick owl", "uno kick", {"member": MEMBERS[1]}),
        ("/stats member:@Owl", "stats", {"member": MEMBERS[1]}),
        ("/settings add_channel:#lounge daily_time:08:00", "settings", {"add_channel": 102, "daily_time": "08:00"}),
        ("/solve kakuro # 3\\ / \\3 .", "solve", {"kind": "kakuro", "text": "# 3\\ / \\3 ."}),
        ("/solve text:A B / Words: AB kind:wordsearch", "solve", {"kind": "wordsearch", "text": "A B / Words: AB"}),
        ("/solve wordsearch A B / Words: AB", "solve", {"kind": "wordsearch", "text": "A B / Words: AB"}),
        ("/solve kakuro https://a.invalid/p?k/2", "solve", {"kind": "kakuro", "text": "https://a.invalid/p?k/2"}),
    ],
)
def test_commands_are_read(line, name, options):
    assert parse(line, MEMBERS) == (name, options)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("hello", "reads only commands"),
        ("/anser B3 7", "no command “/anser”. Did you mean /answer?"),
        ("/kakuro", "Did you mean /puzzle kakuro?"),
        ("/uno", "Follow it with new, hand"),
        ("/puzzle kakoru", "Did you mean kakuro?"),
        ("/puzzle kakuro sise:6", "no option “sise”. Did you mean size?"),
        ("/puzzle wordsearch words:a, b colour:red", "no option “colour”"),
        ("/puzzle kakuro size:big", "size cannot be “big”. Give a whole number."),
        ("/puzzle kakuro size:" + "9" * 5000, "Give a whole number."),
        ("/puzzle kakuro difficulty:", "difficulty has no value. Give easy, medium or hard."),
        ("/puzzle kakuro size:6 size:7", "size is given twice"),
        ("/puzzle kakuro tricky", "cannot use “tricky”. It takes difficulty (easy, medium or hard), size and private."),
        ("/uno hand now", "It takes no options."),
        ("/uno host Badger", "cannot use “Badger”"),
        ("/answer", "/answer needs move"),
        ("/puzzle race", "needs kind: wordsearch, kakuro, antimagic or mahjong."),
        ("/solve file:puzzle.txt", "A file cannot be typed"),
        ("/settings 30", "Put an option's name before “30”"),
        ("/answer " + "x" * 6000, "6,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_are_explained(line, error):
    with pytest.raises(Refusal) as refusal:
        parse(line, MEMBERS)
    assert error in str(refusal.value)


def test_a_file_needs_a_command_that_takes_one():
    upload = Upload("puzzle.txt", 0, None)
    assert parse("/solve kakuro", MEMBERS, upload)[1]["file"] is upload
    with pytest.raises(Refusal, match="use /solve, /puzzle import or /theme save"):
        parse("/help", MEMBERS, upload)


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("/", [f"/{name} " for name, spec in COMMANDS.items() if not spec.on_message]),
        ("/uno h", ["/uno hand ", "/uno hint ", "/uno host "]),
        ("/hint", ["/hint ", "/uno hint "]),
        ("/kak", ["/puzzle kakuro "]),
        ("/puzzle mahjong easy ", ["/puzzle mahjong easy layout:", "/puzzle mahjong easy private:"]),
        ("/puzzle mahjong mini easy ", ["/puzzle mahjong mini easy private:"]),
        ("/puzzle mahjong layout:tu", ["/puzzle mahjong layout:turtle "]),
        ("/puzzle kakuro size:6 d", ["/puzzle kakuro size:6 difficulty:"]),
        ("/help u", ["/help game:uno "]),
        ("/stats member:o", ["/stats member:@Owl "]),
        ("/settings add_channel:", ["/settings add_channel:#games ", "/settings add_channel:#lounge "]),
        ("/puzzle wordsearch theme:a", ["/puzzle wordsearch theme:animals "]),
        ("/puzzle wordsearch indonesian theme:", ["/puzzle wordsearch indonesian theme:hewan "]),
        ("/answer B3 ", []),
        ("/nothing", []),
    ],
)
async def test_completion(line, lines):
    assert [offer.line for offer in (await complete(line, MEMBERS, suggest)).offers] == lines


LABELS = sorted({f"{option.name}:" for spec in COMMANDS.values() for option in spec.options})
PIECES = st.sampled_from([*LABELS, " ", " ", "\n", "easy", "6", "@Owl", "#games", '"', ",", ":"]) | st.text(max_size=4)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(["", "/", *(f"/{name} " for name in COMMANDS)]), st.lists(PIECES, max_size=8))
def test_any_line_gives_a_well_formed_command_or_a_one_line_refusal(start, pieces):
    line = start + "".join(pieces)
    assert all(offer.label for offer in asyncio.run(complete(line, MEMBERS, suggest)).offers)
    try:
        name, values = parse(line, MEMBERS)
    except Refusal as refusal:
        assert str(refusal).isprintable()
        return
    options = {option.name: option for option in COMMANDS[name].options}
    assert all(value in options[key].choices for key, value in values.items() if options[key].choices)
    assert all(option.name in values for option in options.values() if option.required)
