"""All that a picture knows of a game."""

from typing import Literal

from msgspec import Struct

from solvers.uno.cards import Card, Colour
from solvers.uno.deck import Deck
from solvers.uno.decks import CLASSIC
from solvers.wording import Text


class SeatView(Struct, frozen=True):
    name: str
    cards: int
    computer: bool = False
    called_uno: bool = False
    score: int | None = None
    place: int | None = None  # once out, in a round that is played for places
    team: int | None = None  # 0 or 1
    is_put_out: bool = False  # for reaching the deck's card limit
    # These two are never for the public table.
    faces: tuple[Card, ...] = ()  # a partner's hand
    backs: tuple[Card, ...] = ()  # in a two-sided deck


class TableView(Struct, frozen=True):
    top: Card
    colour: Colour  # NO_COLOUR until a first-card Wild is named
    clockwise: bool  # toward rising seat numbers
    seats: tuple[SeatView, ...]
    turn: int | None
    penalty: int = 0  # cards waiting to be drawn
    winner: int | None = None  # with teams, their partners have won too
    deck: Deck = CLASSIC
    is_match_over: bool = False  # so the winner is the match's


class Step(Struct, frozen=True):
    """One thing that happened to one player."""

    kind: Literal["card", "drew", "penalty", "shed", "skipped", "swapped", "out"]
    name: str | None  # None for the viewer
    card: Card | None = None
    colour: Colour | None = None  # named with a wild
    count: int = 0
    hits_you: bool = False


class HandView(Struct, frozen=True):
    cards: tuple[Card, ...]
    playable: frozenset[Card]
    top: Card
    colour: Colour
    your_turn: bool
    drawn: Card | None = None
    penalty: int = 0
    deck: Deck = CLASSIC
    seats: tuple[SeatView, ...] = ()  # in the order of play, from the viewer's own
    turn: int | None = None  # among those
    clockwise: bool = True
    pile_back: Card | None = None
    trail: tuple[Step, ...] = ()  # from the viewer's last turn on
    told: tuple[Text, ...] = ()  # the same, in sentences
    played: Card | None = None  # in a review, with Hard's choice
    better: Card | None = None
