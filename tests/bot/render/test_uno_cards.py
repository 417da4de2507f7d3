from itertools import combinations
from random import Random

import pytest
from PIL import ImageChops, ImageStat

from bot.render.canvas import Canvas
from bot.render.shapes import stencil
from bot.render.uno.cards import held_card
from bot.render.uno.colours import CLOTH, COLOUR_EMOJI, PALETTE
from bot.render.uno.runs import draw_run
from bot.render.uno.shapes import SYMBOLS
from solvers.uno.decks import FLIP, NO_MERCY


def grey(face, dim=False):
    """A card of a large hand on a phone, without its colours."""
    image = held_card(face, 70, dim).image.copy()
    PALETTE.encode(image)  # gives it the palette
    return image.convert("L").reduce(2)


def differing_pixels(first, second):
    return sum(ImageChops.difference(first, second).histogram()[48:])


@pytest.mark.parametrize("dim", [False, True])
@pytest.mark.parametrize("deck", [FLIP, NO_MERCY], ids=["flip", "no-mercy"])
def test_every_face_is_told_apart_on_a_phone_without_colour(deck, dim):
    images = {face: grey(face, dim) for face in deck.faces}
    assert [(a.name, b.name) for a, b in combinations(images, 2) if differing_pixels(images[a], images[b]) < 10] == []


def test_eight_colours_have_eight_shapes_and_emoji():
    assert len(set(COLOUR_EMOJI.values())) == len(SYMBOLS) == 8
    assert all(differing_pixels(stencil(a, 14), stencil(b, 14)) > 25 for a, b in combinations(SYMBOLS.values(), 2))


def test_the_dark_side_is_black_where_the_light_side_is_painted():
    light, dark = (
        [ImageStat.Stat(grey(FLIP.faces[card]).crop((3, 3, 32, 33))).median[0] for card in side] for side in FLIP.cards
    )
    assert max(dark) < min(light)


def run_of(faces, room):
    canvas = Canvas(PALETTE, 500, 40, CLOTH)
    draw_run(canvas, faces, 20, 20, room)
    return ImageChops.difference(canvas.image, Canvas(PALETTE, 500, 40, CLOTH).image)


@pytest.mark.parametrize("room", [170, 440])
@pytest.mark.parametrize("count", [1, 7, 12, 60])
def test_a_run_of_any_length_stays_in_its_room(count, room):
    faces = [FLIP.faces[card] for card in Random(count).sample(FLIP.cards[1], count)]
    left, _, right, _ = run_of(faces, room).getbbox()
    assert 18 <= left < right <= 22 + room


def test_a_run_with_room_tells_every_face_apart():
    for deck, cards in ((FLIP, FLIP.cards[0]), (FLIP, FLIP.cards[1]), (NO_MERCY, NO_MERCY.cards[0])):
        assert len({run_of([deck.faces[card]], 170).tobytes() for card in set(cards)}) == len(set(cards))
