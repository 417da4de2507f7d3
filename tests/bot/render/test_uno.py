from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.chat import MAX_ALT_TEXT
from bot.render.uno import HandView, SeatView, Step, TableView, draw_hand, draw_table, warm_up
from tests.solvers.uno.classic import (
    BLUE,
    CARDS,
    COLOUR_OF,
    COLOURS,
    DECK,
    GREEN,
    NO_COLOUR,
    RED,
    SKIP,
    WILD,
    WILD_DRAW_FOUR,
    card_of,
)

RED_3, RED_7, BLUE_SKIP = card_of(RED, 3), card_of(RED, 7), card_of(BLUE, SKIP)
SEATS = (SeatView("Ayu", 7), SeatView("Budi", 1, computer=True, called_uno=True, score=40), SeatView("Citra", 12))
TABLE = TableView(RED_3, RED, True, SEATS, turn=0)
HAND = HandView((WILD, RED_7, BLUE_SKIP, RED_7), frozenset({RED_7, WILD}), RED_3, RED, your_turn=True)
TOPS = [(card, COLOUR_OF[card]) for card in CARDS] + [(card, c) for card in (WILD, WILD_DRAW_FOUR) for c in COLOURS]


def opened(picture):
    return Image.open(BytesIO(picture.png))


def on_a_phone(picture):
    """At 360 px wide, and without its colours."""
    image = opened(picture).convert("L")
    return image.reduce(image.width // 360)


def plainly_differ(first, second):
    if first.size != second.size:
        return True
    return sum(ImageChops.difference(first, second).histogram()[48:]) >= 10


def with_seat(view, number, **changes):
    return replace(view, seats=tuple(replace(s, **changes) if n == number else s for n, s in enumerate(view.seats)))


def test_every_top_card_has_its_own_picture_on_the_table_and_in_the_hand():
    assert len({draw_table(replace(TABLE, top=top, colour=colour)).png for top, colour in TOPS}) == len(TOPS)
    assert len({draw_hand(replace(HAND, top=top, colour=colour)).png for top, colour in TOPS}) == len(TOPS)


@pytest.mark.parametrize("your_turn", [False, True])
def test_held_cards_are_told_apart_on_a_phone_without_colour(your_turn):
    images = [on_a_phone(draw_hand(HandView((card,), frozenset(), RED_3, RED, your_turn))) for card in CARDS]
    assert [(a, b) for a in CARDS for b in range(a) if not plainly_differ(images[a], images[b])] == []


@pytest.mark.parametrize(
    "changed",
    [
        replace(TABLE, clockwise=False),
        replace(TABLE, turn=1),
        replace(TABLE, turn=None),
        replace(TABLE, penalty=4),
        replace(TABLE, winner=2),
        with_seat(TABLE, 0, name="Dewi"),
        with_seat(TABLE, 0, cards=8),
        with_seat(TABLE, 0, score=0),
        with_seat(TABLE, 1, called_uno=False),
        with_seat(TABLE, 1, computer=False),
    ],
)
def test_each_fact_of_the_table_shows_without_colour_and_in_words(changed):
    before, after = draw_table(TABLE), draw_table(changed)
    assert plainly_differ(on_a_phone(before), on_a_phone(after))
    assert before.alt != after.alt
    assert before.text != after.text


@pytest.mark.parametrize(
    "changed",
    [
        replace(HAND, playable=frozenset({WILD})),
        replace(HAND, cards=(WILD, RED_7, BLUE_SKIP, BLUE_SKIP)),
        replace(HAND, your_turn=False),
        replace(HAND, drawn=WILD),
        replace(HAND, penalty=2),
    ],
)
def test_each_fact_of_the_hand_shows_without_colour_and_in_words(changed):
    before, after = draw_hand(HAND), draw_hand(changed)
    assert plainly_differ(on_a_phone(before), on_a_phone(after))
    assert before.alt != after.alt
    assert before.text != after.text


TRAIL = (Step("card", None, RED_7), Step("card", "Budi", RED_3), Step("penalty", "Citra", count=2))
AT_THE_TABLE = replace(HAND, seats=SEATS, turn=0, trail=TRAIL)


@pytest.mark.parametrize(
    "changed",
    [
        replace(AT_THE_TABLE, clockwise=False),
        replace(AT_THE_TABLE, turn=2),
        with_seat(AT_THE_TABLE, 2, cards=11),
        with_seat(AT_THE_TABLE, 1, called_uno=False),
        replace(AT_THE_TABLE, trail=(*TRAIL[:2], replace(TRAIL[2], count=4))),
        replace(AT_THE_TABLE, trail=(*TRAIL[:2], replace(TRAIL[2], name=None, hits_you=True))),
        replace(AT_THE_TABLE, trail=(TRAIL[0], replace(TRAIL[1], name="Citra"), TRAIL[2])),
        replace(AT_THE_TABLE, trail=(TRAIL[0], replace(TRAIL[1], card=BLUE_SKIP), TRAIL[2])),
    ],
)
def test_the_hand_shows_the_players_and_what_they_did_without_colour(changed):
    assert plainly_differ(on_a_phone(draw_hand(AT_THE_TABLE)), on_a_phone(draw_hand(changed)))


def test_what_hit_the_viewer_stays_in_the_picture_however_much_came_after():
    after = (Step("card", "Budi", RED_3),) * 20
    pictures = (draw_hand(replace(HAND, trail=(Step("penalty", None, count=n, hits_you=True), *after))) for n in (2, 4))
    assert plainly_differ(*map(on_a_phone, pictures))


@pytest.mark.parametrize("backs", [(), (RED_3,) * 7])
def test_ten_players_and_twenty_five_cards_fit_a_phone_with_text_and_five_rows_of_buttons(backs):
    hand = replace(AT_THE_TABLE, cards=tuple(range(25)), seats=(SeatView("Ayu", 7, backs=backs),) * 10)
    assert on_a_phone(draw_hand(hand)).height + 3 * 22 + 5 * 48 <= 740


@pytest.mark.parametrize("count", range(2, 11))
def test_seats_run_clockwise_and_never_overlap(count):
    table = replace(TABLE, seats=(SeatView("Ayu", 7),) * count, turn=None)
    idle = opened(draw_table(table)).convert("RGB")
    lit = [opened(draw_table(replace(table, turn=turn))).convert("RGB") for turn in range(count)]
    boxes = [ImageChops.difference(idle, image).getbbox() for image in lit]
    right = [box for box in boxes if box[0] > idle.width / 2]
    left = [box for box in boxes if box[2] < idle.width / 2]
    assert boxes == [left[0], *right, *left[1:]]
    for downward in (right, [left[0], *reversed(left[1:])]):
        edges = [0, *(edge for box in downward for edge in box[1::2]), idle.height]
        assert edges == sorted(set(edges))


@pytest.mark.parametrize("different", [8, 9, 18, 19, 53])
def test_every_card_of_a_hand_is_in_the_picture(different):
    hand = HandView(tuple(range(different)), frozenset(), RED_3, RED, your_turn=False)
    plain = opened(draw_hand(hand)).convert("RGB")
    lifted = (opened(draw_hand(replace(hand, playable=frozenset({card})))).convert("RGB") for card in hand.cards)
    boxes = [ImageChops.difference(plain, image).getbbox() for image in lifted]
    assert len(set(boxes)) == different
    assert all(
        0 < left <= right - 48 and right < plain.width and bottom < plain.height for left, _, right, bottom in boxes
    )


def test_the_table_in_words():
    assert draw_table(replace(TABLE, top=WILD_DRAW_FOUR, colour=GREEN, penalty=4)).text.splitlines() == [
        "Top card: Wild Draw Four, colour green",
        "Turn: Ayu",
        "Waiting to be drawn: 4 cards",
        "Play runs clockwise, down this list",
        "Ayu: 7 cards",
        "Budi (computer): 1 card, called UNO, 40 points",
        "Citra: 12 cards",
    ]
    assert "Wild, colour not yet named" in draw_table(replace(TABLE, top=WILD, colour=NO_COLOUR)).alt


def test_the_hand_in_words():
    assert draw_hand(HAND).alt == (
        "Your hand: 4 cards. Red 7 ×2. Blue Skip. Wild. Top card: Red 3. Your turn. You can play: Red 7; Wild."
    )


def test_a_won_round_has_no_turn_direction_or_penalty():
    won = replace(TABLE, winner=2)
    assert "Winner: Citra" in draw_table(won).alt
    assert draw_table(won) == draw_table(replace(won, turn=None, clockwise=False, penalty=2))


def test_a_name_that_cannot_be_drawn_is_numbered_in_the_picture_and_kept_in_words():
    picture = draw_table(with_seat(TABLE, 2, name="田中"))
    assert picture.png == draw_table(with_seat(TABLE, 2, name="Player 3")).png
    assert "田中: 12 cards" in picture.alt


def test_the_largest_hand_and_table_are_described_in_full():
    hand = HandView(DECK[1:], frozenset(CARDS), WILD_DRAW_FOUR, NO_COLOUR, True, WILD_DRAW_FOUR, 16)
    seats = (SeatView("W" * 80, 10, computer=True, called_uno=True, score=1000),) * 10
    table = TableView(WILD_DRAW_FOUR, NO_COLOUR, False, seats, 0, 16)
    for picture in (draw_hand(hand), draw_table(table)):
        assert picture.alt == picture.text.replace("\n", ". ") + "."
        assert len(picture.alt) <= MAX_ALT_TEXT


def test_a_picture_depends_on_neither_the_order_of_the_hand_nor_what_was_drawn_before():
    before = draw_hand(HAND), draw_table(TABLE)
    warm_up()
    assert (draw_hand(replace(HAND, cards=HAND.cards[::-1])), draw_table(TABLE)) == before


def test_everyday_pictures_are_small_and_wide():
    for picture in (draw_table(TABLE), draw_hand(replace(HAND, cards=DECK[::16]))):
        assert len(picture.png) < 25_000
        assert opened(picture).width > opened(picture).height


def check(picture):
    image = opened(picture)
    assert (image.format, image.mode, image.width) == ("PNG", "P", 720)
    assert len(picture.png) < 45_000
    assert 0 < len(picture.alt) <= MAX_ALT_TEXT
    assert picture.alt.isprintable()


any_seat = st.builds(
    SeatView, st.text(max_size=40), st.integers(0, 107), st.booleans(), st.booleans(), st.none() | st.integers(0, 9999)
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(TOPS), st.booleans(), st.lists(any_seat, min_size=2, max_size=10), st.integers(0, 16), st.data())
def test_any_table_draws(top, clockwise, seats, penalty, data):
    someone = st.none() | st.integers(0, len(seats) - 1)
    check(draw_table(TableView(*top, clockwise, tuple(seats), data.draw(someone), penalty, data.draw(someone))))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(TOPS), st.integers(0, 107), st.booleans(), st.integers(0, 16), st.randoms(use_true_random=True))
def test_any_hand_draws(top, size, your_turn, penalty, random):
    cards = tuple(random.sample(DECK, size))
    playable = frozenset(cards[: random.randint(0, size)])
    check(draw_hand(HandView(cards, playable, *top, your_turn, random.choice([None, *cards]), penalty)))
