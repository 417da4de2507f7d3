from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from bot.render.shapes import stencil
from bot.render.uno.cards import held_card
from bot.render.uno.colours import COLOUR_EMOJI, PALETTE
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
