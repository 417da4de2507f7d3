"""Chances that a player can work out from their own view."""

from collections import Counter

from solvers.uno.cards import CARDS, DECK, Card
from solvers.uno.state import Seat
from solvers.uno.tells import COLOUR_BITS, bits_of
from solvers.uno.view import View

# Physical cards are bits in four layers, one for each copy, so that counting those of some kinds is one bit_count.
_LAYER = len(CARDS)
_EVERY_COPY = sum(1 << _LAYER * copy for copy in range(4))
_WHOLE_DECK = sum(bits_of(card for card in CARDS if DECK.count(card) > copy) << _LAYER * copy for copy in range(4))
_COPIES_OF = tuple(_EVERY_COPY << card for card in CARDS)

# How likely a player is to bluff with a Wild Draw Four, relative to playing one honestly.
_BLUFF_RATE, _KNOWN_BLUFFER_RATE = 0.02, 0.5


def _without(deck: int, cards: tuple[Card, ...]) -> int:
    for card in cards:
        copies = deck & _COPIES_OF[card]
        deck ^= copies & -copies
    return deck


class Odds:
    """Takes each hidden card to be any unseen card that its tell allows, independently of the others."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._unseen = _without(_WHOLE_DECK, view.hand + view.discards)
        self._hands: dict[Seat, list[tuple[int, int, int]]] = {}

    def share(self, kinds: int) -> float:
        """The share of the unseen cards that are of these kinds."""
        return (self._unseen & kinds * _EVERY_COPY).bit_count() / max(1, self._unseen.bit_count())

    def holds_none(self, seat: Seat, kinds: int) -> float:
        wanted, chance = kinds * _EVERY_COPY, 1.0
        for pool, size, cards in self._hand(seat):
            chance *= (1 - (pool & wanted).bit_count() / size) ** cards
        return chance

    def expected(self, seat: Seat, kinds: int) -> float:
        """How many cards of these kinds the seat holds, on average."""
        wanted = kinds * _EVERY_COPY
        return sum([cards * (pool & wanted).bit_count() / size for pool, size, cards in self._hand(seat)])

    def _hand(self, seat: Seat) -> list[tuple[int, int, int]]:
        """Groups of cards with the same tell: the unseen cards they might be, how many those are, and how many held."""
        if seat not in self._hands:
            groups = self._hands[seat] = []
            for kinds, cards in Counter(self._view.tells[seat].could_be).items():
                pool = self._unseen & kinds * _EVERY_COPY or self._unseen
                groups.append((pool, max(1, pool.bit_count()), cards))
        return self._hands[seat]


def worth_challenging(view: View) -> bool:
    if view.challengeable is None:
        return False
    seat, colour = view.challengeable
    honest = Odds(view).holds_none(seat, COLOUR_BITS[colour])
    bluff = (1 - honest) * (_KNOWN_BLUFFER_RATE if view.bluffed[seat] else _BLUFF_RATE)
    # Winning saves four cards and the turn, and costs one of the rivals four. Losing costs two more.
    return bluff * (5 + 4 / (len(view.counts) - 1)) > honest * 2
