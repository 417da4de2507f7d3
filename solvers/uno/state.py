"""A round, the moves that change it and the events that report it. All plain data, and stored in snapshots."""

from typing import Literal

from msgspec import Struct, field, json

from solvers.uno.cards import Card, Colour
from solvers.uno.deck import Deck
from solvers.uno.setup import Rules
from solvers.uno.tells import Tell
from solvers.wording import Explained

Seat = int

Phase = Literal[
    "turn",  # play or draw
    "drawn",  # play the card just drawn, if it fits, or pass
    "more",  # under multi-play, play another card of the same number, or pass
    "colour",  # name the colour
    "penalty",  # take the penalty, or where allowed challenge it or stack on it
    "over",
]
Naming = Literal[
    "first",  # for a wild that nobody played; then the namer plays
    "flipped",  # for a wild that the namer's Flip turned up; then the next player plays
    "roulette",  # then the namer draws until that colour comes
]


class IllegalMove(Explained):
    """The message is a plain sentence for the player who tried. Nothing has changed."""


class Evidence(Struct, frozen=True):
    """What a challenge of the top card is judged by, as it stood when the card was played."""

    seat: Seat
    colour: Colour  # in force before the card
    hand: tuple[Card, ...]  # what the player kept


class Backs(Struct):
    """The other face of each card of a two-sided deck, in the same places as the faces that are in play."""

    hands: list[list[Card]]
    pile: list[Card]
    discards: list[Card]


class Memory(Struct):
    """What a player still knows of a hand that they gave away."""

    owner: Seat
    holder: Seat
    cards: list[Card]


class SecretDraw(Struct):
    """A draw that only its holder knows of, so far. See secrecy.py."""

    before: "Round"
    events: "list[Event]"  # held back


class Round(Struct, kw_only=True, omit_defaults=True):
    """Everything about a round, hidden cards included. The lists of hands, tells and the like are by seat."""

    rules: Rules
    hands: list[list[Card]]  # each sorted; empty once its player has gone out or been put out
    pile: list[Card]  # drawn from the end
    discards: list[Card]  # the last is on top
    backs: Backs | None = None
    side: int = 0  # which of the deck's sides is in play
    flips_to: Card | None = None  # the bottom discard's back, if everyone saw it: the last Flip that was played
    colour: Colour  # in force; NO_COLOUR while there is one to name
    first: Seat  # the first player, before the first card took effect; the next round starts one seat on
    turn: Seat
    direction: int = 1  # 1 is up the seat numbers, -1 down
    phase: Phase = "turn"
    naming: Naming = "first"  # in the "colour" phase
    drawn: Card | None = None  # in the "drawn" phase; secret
    secret_draw: SecretDraw | None = None
    penalty: int = 0  # cards owed in the "penalty" phase; 0 if they are drawn until a colour comes
    evidence: Evidence | None = field(default=None, name="draw_four")  # while the top card can be challenged; secret
    called: list[bool]  # whose call of UNO stands
    catchable: Seat | None = None
    tells: list[Tell]
    memories: list[Memory] = []  # each is secret to its owner
    bluffed: list[bool]  # who has lost a challenge
    put_out: list[Seat] = []  # for holding too many cards, in order
    set_aside: list[Card] = []  # their cards, until the next reshuffle
    put_out_and_gone: int = 0  # how many of those have left the table; they still count for the winner
    winner: Seat | None = None  # the first to go out; None again if that seat is removed
    points: int = 0  # the winner's
    gone_out: int = 0  # how many have

    @property
    def deck(self) -> Deck:
        return self.rules.deck

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def colours(self) -> tuple[Colour, ...]:
        """Those that can be named now."""
        return self.deck.sides[self.side].colours

    @property
    def layers(self) -> "tuple[Round | Backs, ...]":
        return (self,) if self.backs is None else (self, self.backs)

    @property
    def drawable(self) -> int:
        """How many cards could be drawn, counting those that would be shuffled in."""
        return len(self.pile) + len(self.discards) - 1 + len(self.set_aside)

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def copy(self) -> "Round":
        return json.decode(json.encode(self), type=Round)

    def after(self, seat: Seat) -> Seat:
        """The next seat that holds cards."""
        seat = (seat + self.direction) % len(self.hands)
        return seat if self.hands[seat] else self.after(seat)

    def team_of(self, seat: Seat) -> list[Seat]:
        """The seat and its partners, if it has any."""
        return list(range(seat % 2, len(self.hands), 2)) if self.rules.teams else [seat]


class Move(Struct, frozen=True, gc=False, omit_defaults=True):
    kind: Literal["play", "draw", "pass", "challenge", "colour", "uno", "catch"]
    card: Card | None = None
    colour: Colour | None = None  # with a wild, or for a "colour" move
    target: Seat | None = None  # whom to swap with, for a 7 under seven-zero that is not the last card


DRAW, PASS, CHALLENGE, CALL_UNO, CATCH = Move("draw"), Move("pass"), Move("challenge"), Move("uno"), Move("catch")

EventKind = Literal[
    "high_card",  # `who` drew `card`, the highest number, and starts
    "first_card",  # `card` was turned up; `who` is the first player
    "played",  # `card`, with `colour` for a wild
    "jumped_in",  # with `card`
    "named",  # `colour`
    "drew",  # `count` cards, by choice or for want of a card to play
    "passed",
    "penalised",  # drew `count` cards and lost the turn
    "revealed",  # drew `cards` in the open, waiting for `colour`, and lost the turn
    "stacked",  # `who` now faces `count` cards
    "skipped",
    "skipped_everyone",  # and plays again
    "reversed",
    "flipped",  # every card turned over, and `card` came to the top
    "discarded",  # `cards`, along with the one played
    "swapped",  # hands with `other`
    "rotated",  # every hand moved on a seat
    "guilty",  # `who` challenged `other`, who drew `count`
    "innocent",  # `who` challenged `other` in vain, and drew `count`
    "uno",
    "caught",  # `who` caught `other`, who drew `count`
    "reshuffled",
    "timed_out",
    "joined",
    "left",
    "lapsed",  # the penalty that `who` faced is dropped, because a player left
    "won",  # went out, in any place, for `count` points
    "put_out",  # for holding `count` cards
    "outlasted",  # won for `count` points, as every rival was put out or left
    "drew_and_passed",  # this and those below come from the match, not the round
    "replaced",  # `who` left, and the computer `other` took their hand
    "removed",
    "removed_and_replaced",
    "away",
    "back",
    "hosting",
]


class Event(Struct, frozen=True, gc=False, omit_defaults=True, tag="event"):
    """Something that the whole table saw. A round names people by the seats that they had, a match by player number."""

    kind: EventKind
    who: int
    card: Card | None = None
    colour: Colour | None = None
    count: int = 0
    other: int | None = None
    cards: tuple[Card, ...] = ()


class PrivateReveal(Struct, frozen=True, tag="reveal"):
    """For `to` alone: the hand that `who` kept when playing `card` on `colour`."""

    to: int
    who: int
    card: Card
    colour: Colour
    cards: tuple[Card, ...]
