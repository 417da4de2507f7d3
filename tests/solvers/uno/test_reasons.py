"""Over random play under random house rules, each sentence of a hint is true, and speaks for the move."""

import re
from collections import Counter
from random import Random

from solvers.uno.advice import advise
from solvers.uno.cards import COLOUR_NAMES
from solvers.uno.legal import playable_cards
from solvers.uno.rules import apply
from solvers.uno.seats import deal
from solvers.uno.setup import Rules
from solvers.uno.state import CHALLENGE, DRAW
from solvers.uno.strategies import choose
from solvers.uno.view import view_of
from tests.solvers.uno.classic import CARDS, COLOUR_OF, DECK, RANK_OF, SKIP, WILD, WILD_DRAW_FOUR, card_name
from tests.solvers.uno.tables import NAMES, legal_moves, restored

_CARDS = {card_name(card): card for card in CARDS}
_PARTS = {
    "NAME": ("|".join(NAMES), NAMES.index),
    "CARD": ("|".join(sorted(_CARDS, key=len, reverse=True)), _CARDS.get),
    "COLOUR": ("|".join(COLOUR_NAMES.values()), {name: colour for colour, name in COLOUR_NAMES.items()}.get),
    "N": (r"\d+", int),
}


class Position:
    """A piece of advice, and what really comes of following it."""

    def __init__(self, round, move, drew_on):
        self.round, self.move, self.drew_on, self.seat = round, move, drew_on, round.turn
        self.hand = round.hands[self.seat]
        self.after = self.played(round, self.seat, move)
        self.kept = self.after.hands[self.seat]
        self.next = round.after(self.seat)
        self.unseen = [*(Counter(DECK) - Counter(self.hand + round.discards)).elements()]

    def played(self, round, seat, move):
        round = restored(round)
        apply(round, seat, move, Random(0))
        return round

    def plays_of(self, card):
        return [move for move in legal_moves(self.round, self.seat) if move.card == card]

    def certain_turn(self, move):
        """Who chooses a card next, whatever the others hold; None if that depends on their cards."""
        round = self.played(self.round, self.seat, move)
        for seat, hand in enumerate(round.hands):
            if seat != self.seat and hand:
                hand.append(move.card)
                if (seat != round.turn or round.phase == "penalty") and playable_cards(round, seat):
                    return None
        return round.after(round.turn) if round.phase == "penalty" else round.turn

    def unanswered(self):
        return self.played(self.after, self.after.turn, DRAW) if self.after.phase == "penalty" else self.after

    def count(self, seat):
        return len(self.round.hands[seat])

    def hurts(self, seat):
        return len(self.unanswered().hands[seat]) > self.count(seat)

    def follows(self, card):
        return self.unanswered().turn == self.seat and card in playable_cards(self.unanswered(), self.seat)

    def blocks(self, seat, colour):
        return seat != self.seat and colour == self.after.colour

    def only(self, *spared):
        return set(playable_cards(self.round, self.seat)) - {*spared} <= {self.move.card}


def of(colour, cards):
    return [card for card in cards if COLOUR_OF[card] == colour]


def colours(cards):
    return {COLOUR_OF[card] for card in cards if card < WILD}


CLAIMS = {
    "NAME drew on COLOUR last turn": lambda p, seat, c: p.drew_on[seat][-1] == c and p.blocks(seat, c),
    "NAME drew on COLOUR earlier, and probably still has none": lambda p, s, c: c in p.drew_on[s] and p.blocks(s, c),
    "NAME probably has no COLOUR": Position.blocks,
    "Going by .*, NAME is likely to hold less COLOUR than COLOUR": lambda p, s, c, d: p.blocks(s, c) and c != d,
    "NAME chose COLOUR, and probably wants it": lambda p, seat, colour: colour != p.after.colour,
    "Fewer unseen cards match its number, .* stay COLOUR": lambda p, c: (
        RANK_OF[p.move.card] < SKIP and c == p.after.colour
    ),
    "Fewer unseen cards match its symbol, .* stay COLOUR": lambda p, c: (
        RANK_OF[p.move.card] >= SKIP and c == p.after.colour
    ),
    "Fewer COLOUR cards than COLOUR are still unseen": lambda p, c, d: (
        c == p.after.colour and len(of(c, p.unseen)) < len(of(d, p.unseen))
    ),
    "You will still hold N COLOUR cards? to follow with": lambda p, n, c: (
        c == p.after.colour and len(of(c, p.hand if p.move == DRAW else p.kept)) == n
    ),
    "You will still hold a COLOUR action card to follow with": lambda p, c: RANK_OF[of(c, p.kept)[-1]] >= SKIP,
    "It leaves you nothing but wilds, which go on any colour": lambda p: min(p.kept) >= WILD,
    "It leaves you one coloured card to shed .*": lambda p: p.kept[0] < WILD <= p.kept[1],
    "It sheds your only COLOUR card .*": lambda p, colour: of(colour, p.hand) == [p.move.card],
    "It leaves you cards in N colours, .*": lambda p, count: len(colours(p.kept)) == count == len(colours(p.hand)),
    "It leaves fewer of your action cards without a number .*": lambda p: not p.only(),
    "The cards that you keep will fit more of those still to come": lambda p: not p.only(),
    "You would have nothing to follow your CARD with": lambda p, card: (
        (card != p.move.card and not playable_cards(Position(p.round, p.plays_of(card)[0], {}).unanswered(), p.seat))
        or card == WILD_DRAW_FOUR
    ),
    "You can follow at once with CARD": Position.follows,
    "With two players you play again, and can follow it with CARD": lambda p, card: (
        p.certain_turn(p.move) == p.seat and p.follows(card)
    ),
    "With two players you play again unless it is answered, and can follow it with CARD": Position.follows,
    "NAME has only N cards?": lambda p, seat, count: p.count(seat) == count <= 3,
    "This is no time to hold cards back": lambda p: p.move.card is not None,
    "Holding it back is not worth having an extra card": lambda p: p.move.card is not None,
    "It saves your CARD for when .*": lambda p, card: p.plays_of(card) and card != p.move.card and card in p.kept,
    "Your CARD would give them the turn": lambda p, card: (
        p.count(p.certain_turn(p.plays_of(card)[0])) < p.count(p.unanswered().turn)
    ),
    "It turns play towards NAME, who has more cards than NAME": lambda p, seat, other: (
        p.after.turn == seat and other == p.next and p.count(seat) > p.count(other)
    ),
    "NAME will have to draw, unless a card is stacked on it": lambda p, seat: p.round.rules.stacking and p.hurts(seat),
    "It costs NAME a turn, unless someone jumps in": lambda p, seat: (
        p.round.rules.jump_in and seat == p.next != p.after.turn
    ),
    "It costs NAME a turn": lambda p, seat: seat == p.next and p.certain_turn(p.move) not in (seat, None),
    "It costs NAME a turn and adds to their hand": lambda p, seat: (
        p.certain_turn(p.move) not in (seat, None) and p.hurts(seat)
    ),
    "You give away N cards? and get N from NAME": lambda p, mine, theirs, seat: (
        p.kept == p.round.hands[seat] and len(p.hand) - 1 == mine > theirs == len(p.kept)
    ),
    "Taking the hand of NAME instead would leave you with N cards?": lambda p, seat, count: (
        p.count(seat) == count > len(p.kept)
    ),
    "It sheds more points, in case you lose the round": lambda p: p.move.card is not None,
    "It is your last card, so it wins the round": lambda p: p.after.winner == p.seat,
    "It is your last card, so it takes the next place": lambda p: p.round.gone_out and not p.kept,
    "You can play out your whole hand from here before NAME gets another turn": lambda p, seat: (
        p.certain_turn(p.move) == p.seat
    ),
    "You can play out your whole hand from here, unless NAME has .*": lambda p, seat: p.unanswered().turn == p.seat,
    "Your Wild Draw Four would be a bluff, since you hold COLOUR": lambda p, c: (
        c == p.round.colour and of(c, p.hand) and WILD_DRAW_FOUR in p.hand
    ),
    "None of your cards can be played": lambda p: p.move.card is None and p.only(),
    "You have no card that you can stack on it": lambda p: p.round.rules.stacking and p.move == DRAW and p.only(),
    "Force play is on, so you must": lambda p: p.round.rules.force_play and p.move.card == p.round.drawn,
    "It fits, and passing would gain nothing": lambda p: p.move.card == p.round.drawn,
    "It is the only card that you can play": Position.only,
    "It is the only card that you can play without bluffing": lambda p: p.only(WILD_DRAW_FOUR),
    "Stacking saves you N cards, and NAME will face N": lambda p, saved, seat, total: (
        (p.round.penalty, p.after.turn, p.after.penalty) == (saved, seat, total)
    ),
    "There is too little sign that NAME bluffed, .*": lambda p, seat: p.move == DRAW and p.round.evidence.seat == seat,
    "NAME has bluffed before in this round, .*": lambda p, seat: p.move == CHALLENGE and p.round.bluffed[seat],
    "Going by .*, NAME may well hold .*": lambda p, seat: p.move == CHALLENGE and p.round.evidence.seat == seat,
    "It is a close call|Several small things favour it|Next best: .*": lambda p: len(legal_moves(p.round, p.seat)) > 1,
}
_PART = re.compile(rf"\b({'|'.join(_PARTS)})\b")
_PATTERNS = {claim: re.compile(_PART.sub(lambda part: f"({_PARTS[part[1]][0]})", claim)) for claim in CLAIMS}


def checked(position, sentence):
    for claim, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(sentence):
            values = [_PARTS[part][1](word) for part, word in zip(_PART.findall(claim), found.groups(), strict=True)]
            assert CLAIMS[claim](position, *values), (sentence, position.move, position.round)
            return claim
    raise AssertionError(f"Nothing checks: {sentence}")


def test_every_reason_is_true_and_supports_its_move(rounds=80):
    rng, seen = Random(0), set()
    for _ in range(rounds):
        rules = Rules(*(rng.random() < 0.4 for _ in range(9)))
        round, _ = deal(rng.choice([2, 2, 3, 4, 7]), rules, rng)
        drew_on = {seat: [] for seat in range(len(round.hands))}
        while round.phase != "over":
            seat, view = round.turn, view_of(round, round.turn)
            given = advise(view, NAMES)
            position = Position(round, given.move, drew_on)
            seen |= {checked(position, sentence) for sentence in given.reason.removesuffix(".").split(". ")}
            move = given.move if seat else choose("random", view, rng)
            if round.phase == "turn":
                drew_on[seat].append(round.colour if move == DRAW else None)
            apply(round, seat, move, rng)
    assert len(seen) >= len(CLAIMS) - 5, CLAIMS.keys() - seen
