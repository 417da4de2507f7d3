"""Colours and sizes that every picture shares. Pictures bring their own background, so they suit any chat theme."""

Rgb = tuple[int, int, int]

BOARD_WIDTH = 900
# These come to 12 px on a phone 360 px wide: in a picture that fills it, and in a pad's, which may get only 288.
TEXT_SIZE, PAD_TEXT_SIZE = 30, 38
UNO_WIDTH = 720

PAPER: Rgb = (250, 246, 236)
WHITE: Rgb = (255, 255, 255)
INK: Rgb = (32, 38, 56)
SLATE: Rgb = (48, 58, 84)
MUTED: Rgb = (104, 110, 128)
RULE: Rgb = (200, 196, 186)
FAINT_RULE: Rgb = (225, 223, 217)
FIRM_RULE: Rgb = (135, 141, 156)
ACCENT: Rgb = (14, 124, 134)
GOOD: Rgb = (30, 128, 72)
GOOD_TINT: Rgb = (214, 240, 220)

FOCUS: Rgb = (226, 140, 0)
FOCUS_TINT: Rgb = (255, 222, 122)
CONTEXT_TINT: Rgb = (255, 243, 200)
WRONG: Rgb = (200, 36, 48)
WRONG_TINT: Rgb = (255, 216, 214)

# Dark enough to read as text on paper. None is red, which means a mistake.
PLAYER_COLOURS: tuple[Rgb, ...] = (
    (28, 100, 210),
    (196, 92, 0),
    (20, 132, 92),
    (142, 62, 190),
    (196, 50, 134),
    (0, 126, 156),
    (122, 116, 0),
    (128, 84, 56),
)


def player_colour(player: int) -> Rgb:
    return PLAYER_COLOURS[player % len(PLAYER_COLOURS)]


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    """The colour `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def tint(colour: Rgb) -> Rgb:
    return mix(WHITE, colour, 0.2)
