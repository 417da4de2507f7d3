"""The decks. To add one, declare it and list it in DECKS. Never reorder the faces of one that has been released."""

from collections.abc import Iterable

from solvers.uno import cards
from solvers.uno.deck import Copies, Deck, Side
from solvers.wording import Text


def numbers(values: Iterable[int], copies: int) -> list[Copies]:
    return [Copies(cards.NUMBERS[value], copies, points=value) for value in values]


CLASSIC = Deck(
    Text.meaning("deck", "Classic"),
    Text("The 108 cards that everyone knows."),
    sides=(
        Side(
            cards.LIGHT,
            coloured=(
                *numbers([0], copies=1),
                *numbers(range(1, 10), copies=2),
                Copies(cards.SKIP, 2, points=20),
                Copies(cards.REVERSE, 2, points=20),
                Copies(cards.DRAW_TWO, 2, points=20),
            ),
            wilds=(Copies(cards.WILD, 4, points=50), Copies(cards.WILD_DRAW_FOUR, 4, points=50)),
        ),
    ),
)

FLIP = Deck(
    Text.meaning("deck", "Flip"),
    Text("Every card has a harsher dark side, and you see the backs of the others' cards."),
    sides=(
        Side(
            cards.LIGHT,
            coloured=(
                *numbers(range(1, 10), copies=2),
                Copies(cards.SKIP, 2, points=20),
                Copies(cards.REVERSE, 2, points=20),
                Copies(cards.DRAW_ONE, 2, points=10),
                Copies(cards.FLIP, 2, points=20),
            ),
            wilds=(Copies(cards.WILD, 4, points=40), Copies(cards.WILD_DRAW_TWO, 4, points=50)),
        ),
        Side(
            cards.DARK,
            coloured=(
                *numbers(range(1, 10), copies=2),
                Copies(cards.SKIP_EVERYONE, 2, points=30),
                Copies(cards.REVERSE, 2, points=20),
                Copies(cards.DRAW_FIVE, 2, points=20),
                Copies(cards.FLIP, 2, points=20),
            ),
            wilds=(Copies(cards.WILD, 4, points=40), Copies(cards.WILD_DRAW_COLOUR, 4, points=60)),
        ),
    ),
    starts_on_number=True,
)

NO_MERCY = Deck(
    Text.meaning("deck", "No Mercy"),
    Text("Penalties stack, hands change owners, and 25 cards put you out. Up to 6 players."),
    sides=(
        Side(
            cards.LIGHT,
            coloured=(
                *numbers(range(10), copies=2),
                Copies(cards.SKIP, 3, points=20),
                Copies(cards.SKIP_EVERYONE, 2, points=20),
                Copies(cards.REVERSE, 3, points=20),
                Copies(cards.DISCARD_ALL, 3, points=20),
                Copies(cards.DRAW_TWO, 3, points=20),
                Copies(cards.DRAW_FOUR, 2, points=20),
            ),
            wilds=(
                Copies(cards.WILD_ROULETTE, 8, points=50),
                Copies(cards.WILD_REVERSE_DRAW_FOUR, 8, points=50),
                Copies(cards.WILD_DRAW_SIX, 4, points=50),
                Copies(cards.WILD_DRAW_TEN, 4, points=50),
            ),
        ),
    ),
    target=1000,
    most_seats=6,
    starts_on_number=True,
    built_in=frozenset({"stacking", "mixed_stacking", "seven_zero", "draw_to_match", "force_play"}),
    card_limit=25,
    put_out_points=250,
)

# By the name that commands take and snapshots store.
DECKS = {"classic": CLASSIC, "flip": FLIP, "no-mercy": NO_MERCY}
