"""How a deck is declared, and the tables that are compiled from the declaration for the arena to look up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solvers.uno.cards import NO_COLOUR, Card, Colour, Face, Symbol
from solvers.wording import Text

MIN_SEATS, MAX_SEATS = 2, 10


class Copies(NamedTuple):
    symbol: Symbol
    copies: int  # in each colour, or of a wild in all
    points: int


class Side(NamedTuple):
    """Faces are numbered in this order, colour by colour and then the wilds, and snapshots store those numbers."""

    colours: tuple[Colour, ...]
    coloured: Sequence[Copies]
    wilds: Sequence[Copies]


def bits_of(cards: Iterable[Card]) -> int:
    """A set of cards as an integer, with one bit for each face."""
    return sum(1 << card for card in set(cards))


@dataclass(eq=False)
class Deck:
    """The fields with defaults say how it differs from the classic game."""

    title: Text
    description: Text
    sides: tuple[Side, ...]  # with two, each card has a face from both, paired afresh each round
    target: int = 500  # of a usual match
    most_seats: int = MAX_SEATS
    starts_on_number: bool = False
    built_in: frozenset[str] = frozenset()  # house rules that are always on
    card_limit: int | None = None  # holding this many puts a player out of the round
    put_out_points: int = 0  # for the winner, for each rival who was put out

    def __post_init__(self) -> None:
        self.faces: list[Face] = []
        self.cards: list[tuple[Card, ...]] = []  # for each side, with every copy
        for side in self.sides:
            cards = []
            for colour in (*side.colours, NO_COLOUR):
                for symbol, copies, points in side.wilds if colour == NO_COLOUR else side.coloured:
                    cards += [len(self.faces)] * copies
                    self.faces.append(Face(colour, symbol, points, side.colours))
            self.cards.append(tuple(cards))
        if len(set(map(len, self.cards))) != 1:
            raise ValueError("Each side of a deck needs the same number of cards.")
        if len(self.sides) > 1 and self.card_limit:
            raise ValueError("A two-sided deck cannot put players out, as cards are set aside without their backs.")
        self._compile()

    def _compile(self) -> None:
        numbered = list(enumerate(self.faces))
        self.is_two_sided = len(self.sides) > 1
        self.colour_of = tuple(face.colour for face in self.faces)
        self.symbol_of = tuple(face.symbol for face in self.faces)
        self.shows_cards = any(symbol.flips or symbol.roulette for symbol in self.symbol_of)  # that are in a hand
        self.wilds = frozenset(card for card, face in numbered if face.is_wild)
        self.numbers = frozenset(card for card, face in numbered if face.symbol.number is not None)
        self.sweepers = frozenset(card for card, face in numbered if face.symbol.discards_colour)
        self.rebounds = any(symbol.reverses and symbol.punishes for symbol in self.symbol_of)  # between two
        self.bluffable = frozenset(card for card, face in numbered if face.symbol.can_be_challenged)
        self.of_colour: dict[Colour, frozenset[Card]] = {}
        # matches[colour in force][card on top] is every card that may follow, wilds included.
        self.matches: dict[Colour, list[frozenset[Card]]] = {}
        for side, cards in zip(self.sides, self.cards, strict=True):
            alike = {symbol: {card for card in cards if self.symbol_of[card] is symbol} for symbol in self.symbol_of}
            for colour in side.colours:
                self.of_colour[colour] = frozenset(card for card in cards if self.colour_of[card] == colour)
                always = self.of_colour[colour] | self.wilds.intersection(cards)
                following = {symbol: always | same for symbol, same in alike.items()}
                self.matches[colour] = [following[symbol] for symbol in self.symbol_of]

        self.side_bits = [bits_of(cards) for cards in self.cards]
        self.wild_bits = bits_of(self.wilds)
        self.punishing_bits = bits_of(card for card, face in numbered if face.symbol.punishes)
        self.flipping_bits = bits_of(card for card, face in numbered if face.symbol.flips)
        self.swapping_bits = bits_of(card for card, face in numbered if face.symbol.number in (0, 7))
        self.colour_bits = {colour: bits_of(cards) for colour, cards in self.of_colour.items()}
        self.match_bits = {colour: list(map(bits_of, by_top)) for colour, by_top in self.matches.items()}
        # The coloured cards on which each coloured card could be played.
        self.link_bits = [
            0 if face.is_wild else self.match_bits[face.colour][card] & ~self.wild_bits for card, face in numbered
        ]

    def is_near_limit(self, cards: int) -> bool:
        """Whether a hand of this size deserves a warning: it has two thirds of the cards that put a player out."""
        return self.card_limit is not None and 3 * cards >= 2 * self.card_limit

    def name_of(self, card: Card) -> Text:
        return self.faces[card].name
