"""The 42 faces, by the codes that files and snapshots use."""

import re
from collections.abc import Sequence

from solvers.wording import Text

FLOWER, SEASON = "F", "S"

# A seed's deal depends on this order.
FACE_NAMES = {
    **{f"B{number}": Text("Bamboo {number}", number=number) for number in range(1, 10)},
    **{f"C{number}": Text("Characters {number}", number=number) for number in range(1, 10)},
    **{f"D{number}": Text("Dots {number}", number=number) for number in range(1, 10)},
    **{"WE": Text("East Wind"), "WS": Text("South Wind"), "WW": Text("West Wind"), "WN": Text("North Wind")},
    **{"DR": Text("Red Dragon"), "DG": Text("Green Dragon"), "DW": Text("White Dragon")},
    **{f"{FLOWER}{number}": Text("Flower {number}", number=number) for number in range(1, 5)},
    **{f"{SEASON}{number}": Text("Season {number}", number=number) for number in range(1, 5)},
}
_GROUP_NAMES = {FLOWER: Text.meaning("mahjong tile", "Flower"), SEASON: Text.meaning("mahjong tile", "Season")}
_SUITED = [f"{suit}{number}" for suit in "BCD" for number in range(1, 10)]

# Unicode's mahjong tiles start at U+1F000, in this order.
_UNICODE_ORDER = (
    *("WE", "WS", "WW", "WN", "DR", "DG", "DW"),
    *(f"{suit}{number}" for suit in "CBD" for number in range(1, 10)),
    *("F1", "F2", "F4", "F3", "S1", "S2", "S3", "S4"),
)
GLYPHS = {face: chr(0x1F000 + index) for index, face in enumerate(_UNICODE_ORDER)}

# What people call the faces, in English. The order of a name's words does not matter.
_SUIT_WORDS = {
    "B": "bamboo bam stick sou",
    "C": "character char crak crack myriad man wan",
    "D": "dot circle coin ball wheel pin",
    FLOWER: "flower",
    SEASON: "season",
}
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_OWN_NAMES = {
    **{"east": "WE", "south": "WS", "west": "WW", "north": "WN", "red": "DR", "green": "DG", "white": "DW"},
    **{"plum": "F1", "orchid": "F2", "chrysanthemum": "F3"},
    **{"spring": "S1", "summer": "S2", "autumn": "S3", "fall": "S3", "winter": "S4"},
}
_FAMILY_WORDS = {"W": "wind", "D": "dragon", FLOWER: "flower", SEASON: "season"}
_FACE_OF_WORDS = {
    **{
        frozenset((suit, number)): f"{letter}{digit}"
        for letter, suits in _SUIT_WORDS.items()
        for suit in suits.split()
        for digit, word in enumerate(_NUMBER_WORDS, 1)
        for number in (str(digit), word)
        if f"{letter}{digit}" in FACE_NAMES
    },
    **{frozenset((name,)): face for name, face in _OWN_NAMES.items()},
    **{frozenset((name, _FAMILY_WORDS[face[0]])): face for name, face in _OWN_NAMES.items()},
    **{frozenset(("flower",)): "F1", frozenset(("season",)): "S1", frozenset(("bamboo", "flower")): "F4"},
}


def face_named(words: Sequence[str]) -> str | None:
    """The code for a name such as Red Dragon, bamboo-3 or Nine of Dots."""
    name = re.sub("(?<=[a-z])(?=[A-Z])", " ", " ".join(words)).lower()
    parts = [part.removesuffix("s") for part in re.findall(r"[^\W\d_]+|\d+", name) if part != "of"]
    return _FACE_OF_WORDS.get(frozenset(parts)) if len(parts) == len(set(parts)) else None


def group_of(face: str) -> str:
    """Tiles match when this is the same: any flower matches any flower, and any season any season."""
    return face[0] if face[0] in (FLOWER, SEASON) else face


def group_name(face: str) -> Text:
    return _GROUP_NAMES.get(face[0], FACE_NAMES[face])


def full_set() -> list[list[str]]:
    """The 144 tiles, as 36 groups of four that match."""
    groups: dict[str, list[str]] = {}
    for face in FACE_NAMES:
        groups.setdefault(group_of(face), []).append(face)
    return [faces * (4 // len(faces)) for faces in groups.values()]
