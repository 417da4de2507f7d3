"""The middle of a hand's picture: what has happened since the viewer's last turn, leading up to the top card."""

from functools import lru_cache

from bot.render.canvas import Canvas, Sprite, badge_width
from bot.render.lettering import text_width
from bot.render.shapes import OFF, Pen, Shape, cross
from bot.render.theme import INK, PAPER, UNO_WIDTH
from bot.render.uno.cards import card_height, top_card
from bot.render.uno.colours import ALARM, CLOTH, GLOW, MIST, PALETTE, PLATE
from bot.render.uno.figures import figure_of
from bot.render.uno.hand_words import YOUR_TURN
from bot.render.uno.players import MARGIN, name_in_picture
from bot.render.uno.runs import draw_run
from bot.render.uno.shapes import POINT_RIGHT
from bot.render.uno.views import HandView, Step
from bot.render.uno.words import NO_COLOUR_YET, TO_DRAW
from solvers.uno.cards import COLOUR_LABELS, NO_COLOUR, REVERSE, SKIP, Colour, Face

TRAIL_HEIGHT = 196
TOP_CARD_WIDTH, STEP_WIDTH = 96, 52
_TOP_PLATE_WIDTH = 128
_RIGHT = UNO_WIDTH - MARGIN - _TOP_PLATE_WIDTH - 22  # of the steps
_WIDEST_PITCH, _LEAST_PITCH_FOR_ONE_LINE, _MOST_STEPS = 136, 104, 9
_NAME_SIZE, _PILL_GAP = 24, 8
_ICONS: dict[str, Shape | None] = {"skipped": figure_of(SKIP), "swapped": figure_of(REVERSE), "out": cross}


def draw_trail(canvas: Canvas, view: HandView, top: int) -> None:
    caption = canvas.word(NO_COLOUR_YET if view.colour == NO_COLOUR else COLOUR_LABELS[view.colour])
    plate = _top_card_plate(view.deck.faces[view.top], view.colour, caption)
    canvas.put((UNO_WIDTH - MARGIN, top + TRAIL_HEIGHT // 2 - 2), plate, "right")
    steps = _most_telling(view.trail)
    pitch = min(_WIDEST_PITCH, (_RIGHT - MARGIN) // max(1, len(steps)))
    is_staggered = pitch < _LEAST_PITCH_FOR_ONE_LINE
    y = top + (42 if is_staggered else 52)
    for index, step in enumerate(steps):
        x = _RIGHT - (len(steps) - index) * pitch + pitch // 2
        canvas.put((x, y), _step(view, step))
        name = name_in_picture(canvas, step.name, _NAME_SIZE, pitch * (1 + is_staggered) - 8)
        reach = text_width(name, _NAME_SIZE) // 2 + 8
        at = min(max(x, reach), _RIGHT + 20 - reach), y + 55 + 30 * (is_staggered and index % 2)
        if step.hits_you:
            canvas.badge(at, name_in_picture(canvas, None, 0, 0), _NAME_SIZE, PAPER, ALARM, CLOTH)
        else:
            canvas.write_name(at, name, _NAME_SIZE, MIST if step.name is None else PAPER)
    if steps:
        canvas.icon((_RIGHT + 10, y), POINT_RIGHT, 18, MIST)
    _draw_state(canvas, view, top + TRAIL_HEIGHT - 26)


def _most_telling(trail: tuple[Step, ...]) -> tuple[Step, ...]:
    """When there are too many, the oldest go first: plain draws, then all but what hit the viewer, and its cause."""
    if len(trail) <= _MOST_STEPS:
        return trail

    def weight(index: int) -> tuple[bool, bool, int]:
        return any(step.hits_you for step in trail[index : index + 2]), trail[index].kind != "drew", index

    return tuple(trail[index] for index in sorted(sorted(range(len(trail)), key=weight)[-_MOST_STEPS:]))


def _step(view: HandView, step: Step) -> Sprite:
    if step.card is None:
        return _tile(step.kind, step.count, step.hits_you)
    face = view.deck.faces[step.card]
    return top_card(face, face.colour if step.colour is None else step.colour, STEP_WIDTH)


@lru_cache(maxsize=64)
def _tile(kind: str, count: int, hits_you: bool) -> Sprite:
    """A step that is not a card."""
    size, ground = (STEP_WIDTH, card_height(STEP_WIDTH)), ALARM if hits_you else PLATE
    canvas, middle = Canvas(PALETTE, *size, CLOTH), (size[0] // 2, size[1] // 2)
    canvas.plate(middle, size, 8, ground, ALARM if kind in ("penalty", "out") else None)
    if icon := _ICONS.get(kind):
        canvas.icon(middle, icon, 40, PAPER, ground)
    else:
        label = f"-{count}" if kind == "shed" else f"+{count}"
        canvas.write(middle, label, 30, MIST if kind == "drew" else PAPER, ground, room=STEP_WIDTH - 8)
    return Sprite(canvas.image)


@lru_cache(maxsize=192)
def _top_card_plate(face: Face, colour: Colour, caption: str) -> Sprite:
    x, height = _TOP_PLATE_WIDTH // 2, TRAIL_HEIGHT - 8
    canvas = Canvas(PALETTE, _TOP_PLATE_WIDTH, height, CLOTH)
    canvas.plate((x, height // 2), (_TOP_PLATE_WIDTH, height), 14, PLATE)
    canvas.put((x, 10 + card_height(TOP_CARD_WIDTH) // 2), top_card(face, colour, TOP_CARD_WIDTH, PLATE))
    canvas.write((x, height - 20), caption, 26, PAPER, PLATE, room=_TOP_PLATE_WIDTH - 12)
    return Sprite(canvas.image)


def _ring(pen: Pen) -> None:
    pen.bow((50, 52), 34, 10, 275, 13)
    pen.polygon([(82, 20), (48, 0), (52, 42)], 2)


def _ring_back(pen: Pen) -> None:
    pen.bow((50, 52), 34, 530, 265, 13)
    pen.polygon([(18, 20), (52, 0), (48, 42)], 2)


def _pile(pen: Pen) -> None:
    for corner in (34, 20, 6):
        pen.box(corner - 5, corner - 7, corner + 61, corner + 68, 12, OFF)
        pen.box(corner, corner - 2, corner + 56, corner + 63, 8)


def _draw_state(canvas: Canvas, view: HandView, y: int) -> None:
    """The direction, whether it is the viewer's turn, the penalty that is waiting, and in Flip the pile's back."""
    left, right = MARGIN, _RIGHT + 12
    if view.seats:
        left = canvas.icon((left, y), _ring if view.clockwise else _ring_back, 36, GLOW[view.colour], align="left") + 10
    if view.pile_back is not None:
        right -= 104
        start = canvas.icon((right + 4, y), _pile, 30, MIST, align="left") + 6
        draw_run(canvas, [view.deck.faces[view.pile_back]], start, y, 70)
    pills = [(YOUR_TURN, INK, PAPER)] * view.your_turn
    pills += [(TO_DRAW.fill(count=view.penalty), PAPER, ALARM)] * bool(view.penalty)
    size = _size_of_pills(tuple([canvas.word(pill[0]) for pill in pills]), right - left)
    for text, ink, fill in pills:
        left = canvas.badge((left, y), text, size, ink, fill, CLOTH, "left") + _PILL_GAP


@lru_cache(maxsize=128)
def _size_of_pills(pills: tuple[str, ...], room: int) -> int:
    def width(size: int) -> int:
        return sum(badge_width(text, size) + _PILL_GAP for text in pills)

    return next((size for size in (32, 28, 24, 20) if width(size) <= room), 16)
