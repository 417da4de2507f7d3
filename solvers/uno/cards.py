"""The deck. A card is a small integer, colour * 13 + rank, and those numbers are stored in snapshots."""

Card = int
Colour = int

RED, YELLOW, GREEN, BLUE = COLOURS = (0, 1, 2, 3)
NO_COLOUR = 4
COLOUR_NAMES = ("red", "yellow", "green", "blue")

SKIP, REVERSE, DRAW_TWO, WILD_RANK, DRAW_FOUR_RANK = 10, 11, 12, 13, 14
RANK_NAMES = (*"0123456789", "Skip", "Reverse", "Draw Two", "Wild", "Wild Draw Four")

WILD, WILD_DRAW_FOUR = 52, 53
CARDS = range(54)

# Tables rather than functions: the arena looks these up millions of times.
COLOUR_OF = tuple(card // 13 for card in CARDS)
RANK_OF = (*(card % 13 for card in range(52)), WILD_RANK, DRAW_FOUR_RANK)


def card_of(colour: Colour, rank: int) -> Card:
    return colour * 13 + rank


def card_name(card: Card) -> str:
    """Such as "Red 7", "Blue Draw Two" or "Wild"."""
    rank = RANK_NAMES[RANK_OF[card]]
    return rank if card >= WILD else f"{COLOUR_NAMES[COLOUR_OF[card]].title()} {rank}"


DECK = tuple(card for card in CARDS for _ in range(4 if card >= WILD else 1 if RANK_OF[card] == 0 else 2))

POINTS_OF = tuple(50 if card >= WILD else 20 if RANK_OF[card] >= SKIP else RANK_OF[card] for card in CARDS)
OF_COLOUR = tuple(frozenset(card for card in CARDS if COLOUR_OF[card] == colour) for colour in COLOURS)

# MATCHES[colour in force][rank on top] is every card that may follow, wilds included.
MATCHES = tuple(
    tuple(
        frozenset(card for card in CARDS if card >= WILD or COLOUR_OF[card] == colour or RANK_OF[card] == rank)
        for rank in range(len(RANK_NAMES))
    )
    for colour in COLOURS
)
