"""Chances that a player can work out from their own view."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from solvers.uno.cards import Card
from solvers.uno.deck import Deck, bits_of
from solvers.uno.rules import FAILED_CHALLENGE_PENALTY
from solvers.uno.state import Seat
from solvers.uno.tells import is_seen
from solvers.uno.view import View

# How likely a player is to bluff with a card that can be challenged, relative to playing one honestly.
_BLUFF_RATE, _KNOWN_BLUFFER_RATE = 0.02, 0.5
CARDS_TO_A_COLOUR = 4  # about how many are drawn before a given colour comes


@cache
def _layered(deck: Deck, side: int) -> tuple[int, int, list[int]]:
    """Physical cards are bits in layers, one for each copy, so that counting those of some kinds is one bit_count.

    These are the whole side, the multiplier that spreads a set of faces over every layer, and each face so spread.
    """
    copies, width = Counter(deck.cards[side]), len(deck.faces)
    layers = range(max(copies.values()))
    whole = sum(bits_of(card for card in copies if copies[card] > layer) << width * layer for layer in layers)
    every_copy = sum(1 << width * layer for layer in layers)
    return whole, every_copy, [every_copy << card for card in range(width)]


def seen_cards(view: View, seat: Seat) -> list[Card]:
    """Those of another's cards that this player has seen: a partner's, or ones flipped, drawn openly or given away."""
    return [bits.bit_length() - 1 for bits in view.tells[seat].could_be if is_seen(bits)]


class Odds:
    """Takes each hidden card to be any unseen card that its tell allows, independently of the others."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._unseen, self._every_copy, self._copies_of = _layered(view.deck, view.side)
        self._cross_off(view.hand + view.discards)
        if view.partners or view.rules.seven_zero or view.deck.shows_cards:
            for seat in range(len(view.counts)):
                self._cross_off(() if seat == view.seat else seen_cards(view, seat))
        self._hands: dict[Seat, list[tuple[int, int, int]]] = {}

    def _cross_off(self, cards: Iterable[Card]) -> None:
        unseen, copies_of = self._unseen, self._copies_of
        for card in cards:
            copies = unseen & copies_of[card]
            unseen ^= copies & -copies
        self._unseen = unseen

    def share(self, kinds: int) -> float:
        """The share of the unseen cards that are of these kinds."""
        return (self._unseen & kinds * self._every_copy).bit_count() / (self._unseen.bit_count() or 1)

    def holds_none(self, seat: Seat, kinds: int) -> float:
        wanted, chance = kinds * self._every_copy, 1.0
        for pool, size, cards in self._hand(seat):
            chance *= (1 - (pool & wanted).bit_count() / size) ** cards
        return chance

    def expected(self, seat: Seat, kinds: int) -> float:
        """How many cards of these kinds the seat holds, on average."""
        wanted = kinds * self._every_copy
        return sum([cards * (pool & wanted).bit_count() / size for pool, size, cards in self._hand(seat)])

    def _hand(self, seat: Seat) -> list[tuple[int, int, int]]:
        """Groups of cards with the same tell: the unseen cards they might be, how many those are, and how many held."""
        if seat not in self._hands:
            groups = self._hands[seat] = []
            side, could_be = self._view.deck.side_bits[self._view.side], self._view.tells[seat].could_be
            for kinds in dict.fromkeys(could_be):
                pool = kinds if is_seen(kinds) else self._unseen & (kinds & side) * self._every_copy or self._unseen
                groups.append((pool, pool.bit_count() or 1, could_be.count(kinds)))
        return self._hands[seat]


def worth_challenging(view: View) -> bool:
    if view.challengeable is None:
        return False
    seat, colour = view.challengeable
    honest = Odds(view).holds_none(seat, view.deck.colour_bits[colour])
    bluff = (1 - honest) * (_KNOWN_BLUFFER_RATE if view.bluffed[seat] else _BLUFF_RATE)
    # Winning saves the cards and the turn, and costs one of the rivals those cards.
    cards = view.penalty or CARDS_TO_A_COLOUR
    return bluff * (cards + 1 + cards / (len(view.counts) - 1)) > honest * FAILED_CHALLENGE_PENALTY
