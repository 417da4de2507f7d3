"""The classic deck's cards by the numbers that snapshots and buttons store, for laying out positions."""

from solvers.uno.decks import CLASSIC

RED, YELLOW, GREEN, BLUE = COLOURS = (0, 1, 2, 3)
NO_COLOUR = 4
SKIP, REVERSE, DRAW_TWO = 10, 11, 12
WILD, WILD_DRAW_FOUR = 52, 53
CARDS = range(54)
COLOUR_OF = tuple(card // 13 for card in CARDS)
RANK_OF = (*(card % 13 for card in range(52)), 13, 14)
MATCHES = [
    [
        {card for card in CARDS if card >= WILD or COLOUR_OF[card] == colour or RANK_OF[card] == rank}
        for rank in range(15)
    ]
    for colour in COLOURS
]
[DECK] = CLASSIC.cards
card_name = CLASSIC.name_of


def card_of(colour, rank):
    return colour * 13 + rank
