"""The 42 faces, by the codes that files and snapshots use."""

SUITS = {"B": "Bamboo", "C": "Characters", "D": "Dots"}
FLOWER, SEASON = "F", "S"

FACE_NAMES = {
    **{f"{code}{number}": f"{suit} {number}" for code, suit in SUITS.items() for number in range(1, 10)},
    **{f"W{wind[0]}": f"{wind} Wind" for wind in ("East", "South", "West", "North")},
    **{f"D{colour[0]}": f"{colour} Dragon" for colour in ("Red", "Green", "White")},
    **{f"{FLOWER}{number}": f"Flower {number}" for number in range(1, 5)},
    **{f"{SEASON}{number}": f"Season {number}" for number in range(1, 5)},
}

# Unicode's mahjong tiles start at U+1F000, in this order.
_UNICODE_ORDER = (
    *("WE", "WS", "WW", "WN", "DR", "DG", "DW"),
    *(f"{suit}{number}" for suit in "CBD" for number in range(1, 10)),
    *("F1", "F2", "F4", "F3", "S1", "S2", "S3", "S4"),
)
GLYPHS = {face: chr(0x1F000 + index) for index, face in enumerate(_UNICODE_ORDER)}


def group_of(face: str) -> str:
    """Tiles match when this is the same: any flower matches any flower, and any season any season."""
    return face[0] if face[0] in (FLOWER, SEASON) else face


def group_name(face: str) -> str:
    return {FLOWER: "Flower", SEASON: "Season"}.get(face[0], FACE_NAMES[face])


def full_set() -> list[list[str]]:
    """The 144 tiles, as 36 groups of four that match."""
    groups: dict[str, list[str]] = {}
    for face in FACE_NAMES:
        groups.setdefault(group_of(face), []).append(face)
    return [faces * (4 // len(faces)) for faces in groups.values()]
