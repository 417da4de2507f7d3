"""All that a picture knows of a game."""

from dataclasses import dataclass

from solvers.uno.cards import Card, Colour
from solvers.uno.deck import Deck
from solvers.uno.decks import CLASSIC


@dataclass(frozen=True)
class SeatView:
    name: str
    cards: int
    computer: bool = False
    called_uno: bool = False
    score: int | None = None
    place: int | None = None  # once out, in a round that is played for places
    team: int | None = None  # 0 or 1
    is_put_out: bool = False  # for reaching the deck's card limit


@dataclass(frozen=True)
class TableView:
    top: Card
    colour: Colour  # NO_COLOUR until a first-card Wild is named
    clockwise: bool  # toward rising seat numbers
    seats: tuple[SeatView, ...]
    turn: int | None
    penalty: int = 0  # cards waiting to be drawn
    winner: int | None = None  # with teams, their partners have won too
    deck: Deck = CLASSIC
    is_match_over: bool = False  # so the winner is the match's


@dataclass(frozen=True)
class HandView:
    cards: tuple[Card, ...]
    playable: frozenset[Card]
    top: Card
    colour: Colour
    your_turn: bool
    drawn: Card | None = None
    penalty: int = 0
    deck: Deck = CLASSIC
