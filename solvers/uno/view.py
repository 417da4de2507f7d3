"""What one player could see or remember at a real table. Strategies get this and nothing else."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from solvers.uno.cards import Card, Colour
from solvers.uno.deck import Deck
from solvers.uno.legal import is_bluff, playable_cards
from solvers.uno.secrecy import as_seen_by
from solvers.uno.setup import Rules
from solvers.uno.state import Move, Naming, Phase, Round, Seat
from solvers.uno.tells import Tell, knowing, known


class View(Struct, frozen=True, gc=False):
    """Those who hold no cards are left out, so seats here count only the others, and `seats` gives their numbers."""

    seat: Seat
    rules: Rules
    deck: Deck
    side: int
    hand: tuple[Card, ...]
    playable: tuple[Card, ...]  # what the rules allow now, bluffs and jump-ins included
    counts: tuple[int, ...]  # of cards, by seat
    discards: tuple[Card, ...]  # since the last reshuffle
    pile: int
    colour: Colour
    direction: int
    turn: Seat
    phase: Phase  # another player's "drawn" shows as "turn"
    naming: Naming
    drawn: Card | None  # only this player's own
    penalty: int
    challengeable: tuple[Seat, Colour] | None  # who played the top card, and on what colour
    catchable: Seat | None
    called: tuple[bool, ...]
    bluffed: tuple[bool, ...]
    tells: tuple[Tell, ...]  # with what only this player knows: a partner's hand, or one that they gave away
    seats: Sequence[Seat]
    gone_out: int
    partners: tuple[Seat, ...] = ()
    backs: tuple[tuple[Card, ...], ...] = ()  # by seat, in a two-sided deck; this player's own are left empty
    pile_back: Card | None = None
    flips_to: Card | None = None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def colours(self) -> tuple[Colour, ...]:
        return self.deck.sides[self.side].colours

    def for_the_round(self, move: Move) -> Move:
        return move if move.target is None else replace(move, target=self.seats[move.target])

    def from_the_round(self, move: Move) -> Move:
        return move if move.target is None else replace(move, target=self.seats.index(move.target))

    def neighbour(self, steps: int) -> Seat:
        """1 is the player after this one, -1 the player before."""
        return (self.seat + steps * self.direction) % len(self.counts)

    def rivals(self) -> list[Seat]:
        """In the order of play."""
        size = len(self.counts)
        others = [(self.seat + steps * self.direction) % size for steps in range(1, size)]
        return [seat for seat in others if seat not in self.partners] if self.partners else others

    def shortest_rival(self) -> Seat:
        """Of several with equally few cards, the one who plays soonest."""
        return min(self.rivals(), key=self.counts.__getitem__)

    def swap_gain(self, card: Card) -> int:
        """How many cards fewer this player could hold because the card moves hands, under seven-zero."""
        number = self.deck.symbol_of[card].number
        if not self.rules.seven_zero or number not in (0, 7) or len(self.hand) == 1:
            return 0
        giver = self.shortest_rival() if number == 7 else self.neighbour(-1)
        return len(self.hand) - 1 - self.counts[giver]

    def honest_cards(self) -> tuple[Card, ...]:
        """The playable cards that could not lose a challenge. A stacked card cannot be challenged."""
        cards, deck = self.playable, self.deck
        if self.phase == "penalty" or deck.bluffable.isdisjoint(cards):
            return cards
        return tuple([card for card in cards if not is_bluff(deck, card, self.hand, self.colour)])


def view_of(round: Round, seat: Seat) -> View:
    seats = len(round.hands)
    if not 0 <= seat < seats:
        raise ValueError(f"A table of {seats} has no seat {seat}.")
    if round.secret_draw:
        round = as_seen_by(round, seat)
    in_turn, evidence, rules = seat == round.turn, round.evidence, round.rules
    view = View(
        seat,
        rules,
        rules.deck,
        round.side,
        tuple(round.hands[seat]),
        tuple(playable_cards(round, seat)),
        tuple(map(len, round.hands)),
        tuple(round.discards),
        len(round.pile),
        round.colour,
        round.direction,
        round.turn,
        round.phase if in_turn or round.phase != "drawn" else "turn",
        round.naming,
        round.drawn if in_turn else None,
        round.penalty,
        None if evidence is None else (evidence.seat, evidence.colour),
        round.catchable,
        tuple(round.called),
        tuple(round.bluffed),
        tuple(round.tells),
        range(seats),
        round.gone_out,
    )
    if rules.teams or round.memories:
        partners = tuple(other for other in round.team_of(seat) if other != seat)
        view = replace(view, partners=partners, tells=_tells_for(round, seat, partners))
    if round.backs is not None:
        view = replace(view, backs=backs_seen_by(round, seat), pile_back=pile_back(round), flips_to=round.flips_to)
    return _among_those_still_in(view) if (round.gone_out or round.put_out) and round.phase != "over" else view


def _tells_for(round: Round, seat: Seat, partners: Sequence[Seat]) -> tuple[Tell, ...]:
    tells = list(round.tells)
    for memory in round.memories:
        if memory.owner == seat:
            tells[memory.holder] = knowing(tells[memory.holder], memory.cards)
    for partner in partners:
        tells[partner] = known(round.hands[partner])
    return tuple(tells)


def backs_seen_by(round: Round, seat: Seat) -> tuple[tuple[Card, ...], ...]:
    """By seat, and sorted so that their order says nothing. Nobody sees their own, so none may be shown in public."""
    hands = round.backs.hands if round.backs else [[]] * len(round.hands)
    return tuple([() if other == seat else tuple(sorted(backs)) for other, backs in enumerate(hands)])


def pile_back(round: Round) -> Card | None:
    """The face that the pile's top card shows to everyone, in a two-sided deck."""
    return round.backs.pile[-1] if round.backs and round.pile else None


def blanked(round: Round, seat: Seat) -> Round:
    """A copy that gives this seat the same view, in which every card that it cannot see is card 0."""
    copy, team = as_seen_by(round, seat).copy(), round.team_of(seat)
    copy.hands = [hand if other in team else _blanks(hand) for other, hand in enumerate(copy.hands)]
    copy.pile, copy.set_aside, copy.secret_draw = _blanks(copy.pile), _blanks(copy.set_aside), None
    copy.memories = [memory for memory in copy.memories if memory.owner == seat]
    copy.drawn = copy.drawn if seat == round.turn else None
    copy.evidence = copy.evidence and replace(copy.evidence, hand=())
    if backs := copy.backs:
        backs.hands = [_blanks(hand) if other == seat else sorted(hand) for other, hand in enumerate(backs.hands)]
        backs.pile, backs.discards = _blanks(backs.pile[:-1]) + backs.pile[-1:], _blanks(backs.discards)
    return copy


def _blanks(cards: list[Card]) -> list[Card]:
    return [0] * len(cards)


def _among_those_still_in(view: View) -> View:
    seats = tuple(seat for seat in view.seats if view.counts[seat] or seat == view.seat)
    return replace(
        view,
        seats=seats,
        seat=seats.index(view.seat),
        turn=seats.index(view.turn),
        challengeable=view.challengeable and (seats.index(view.challengeable[0]), view.challengeable[1]),
        catchable=None if view.catchable is None else seats.index(view.catchable),
        counts=tuple([view.counts[seat] for seat in seats]),
        called=tuple([view.called[seat] for seat in seats]),
        bluffed=tuple([view.bluffed[seat] for seat in seats]),
        tells=tuple([view.tells[seat] for seat in seats]),
        partners=tuple([seats.index(seat) for seat in view.partners if seat in seats]),
        backs=view.backs and tuple([view.backs[seat] for seat in seats]),
    )
