"""Over random play with any deck and rules, each sentence of a hint is true, and speaks for the move."""

import re
from random import Random

from solvers.uno.advice import advise, why_rather
from solvers.uno.cards import COLOUR_NAMES
from solvers.uno.decks import DECKS
from solvers.uno.legal import playable_cards
from solvers.uno.odds import seen_cards
from solvers.uno.rules import apply
from solvers.uno.seats import deal
from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, DRAW
from solvers.uno.view import view_of
from tests.solvers.uno.tables import NAMES, any_rules, legal_moves

_CARD_NAMES = {face.name for deck in DECKS.values() for face in deck.faces}
_PARTS = {
    "NAME": ("|".join(NAMES), NAMES.index),
    "CARD": ("|".join(sorted(_CARD_NAMES, key=len, reverse=True)), str),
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
        self.deck, self.partners = round.deck, set(round.team_of(self.seat)) - {self.seat}
        self.face = None if move.card is None else self.deck.faces[move.card]

    def unseen(self, colour):
        view = view_of(self.round, self.seat)
        seen = [card for seat in range(len(view.counts)) if seat != view.seat for card in seen_cards(view, seat)]
        return len(self.of(colour, self.deck.cards[self.round.side])) - len(
            self.of(colour, self.hand + self.round.discards + seen)
        )

    def card(self, name):
        """Of the side in play, if both have one of that name."""
        cards = [card for card, face in enumerate(self.deck.faces) if face.name == name]
        return max(cards, key=self.deck.cards[self.round.side].__contains__)

    def of(self, colour, cards):
        return [card for card in cards if self.deck.colour_of[card] == colour]

    def coloured(self, cards):
        return [card for card in cards if card not in self.deck.wilds]

    def colours(self, cards):
        return {self.deck.colour_of[card] for card in self.coloured(cards)}

    def instead(self, card):
        return Position(self.round, self.plays_of(card)[0], {})

    def backs(self, seat):
        return [self.deck.faces[card] for card in self.round.backs.hands[seat]]

    def is_rival(self, seat):
        return seat not in self.round.team_of(self.seat)

    def played(self, round, seat, move):
        round = round.copy()
        apply(round, seat, move, Random(0))
        return round

    def plays_of(self, card):
        return [move for move in legal_moves(self.round, self.seat) if move.card == card]

    def certain_turn(self, move):
        """Who chooses a card next, whatever the others hold; None if that depends on their cards."""
        round = self.played(self.round, self.seat, move)
        for seat, hand in enumerate(round.hands):
            if seat != self.seat and hand:
                hand.append(round.top)
                if (seat != round.turn or round.phase == "penalty") and playable_cards(round, seat):
                    return None
        return round.after(round.turn) if round.phase in ("penalty", "colour") else round.turn

    def unanswered(self):
        if self.after.naming == "roulette":
            return self.played(self.after, self.after.turn, legal_moves(self.after, self.after.turn)[0])
        return self.played(self.after, self.after.turn, DRAW) if self.after.phase == "penalty" else self.after

    def count(self, seat):
        return len(self.round.hands[seat])

    def hurts(self, seat):
        return len(self.unanswered().hands[seat]) > self.count(seat) or seat in self.unanswered().put_out

    def follows(self, card):
        round = self.unanswered()
        return round.turn == self.seat and (round.phase == "over" or card in playable_cards(round, self.seat))

    def blocks(self, seat, colour):
        return self.is_rival(seat) and colour == self.after.colour

    def helps(self, seat):
        round = self.unanswered()
        fits = (
            self.deck.matches[round.colour][round.top].intersection(round.hands[seat])
            if round.phase == "turn"
            else True
        )
        return seat in self.partners and (round.phase == "over" or round.turn == seat) and fits

    def only(self, *spared):
        return set(playable_cards(self.round, self.seat)) - {*spared} <= {self.move.card}


CLAIMS = {
    "NAME drew on COLOUR last turn": lambda p, seat, c: p.drew_on[seat][-1] == c and p.blocks(seat, c),
    "NAME drew on COLOUR earlier, and probably still has none": lambda p, s, c: c in p.drew_on[s] and p.blocks(s, c),
    "NAME probably has no COLOUR": Position.blocks,
    "Going by .*, NAME is likely to hold less COLOUR than COLOUR": lambda p, s, c, d: p.blocks(s, c) and c != d,
    "NAME chose COLOUR, and probably wants it": lambda p, seat, colour: colour != p.after.colour,
    "Fewer unseen cards match its number, .* stay COLOUR": lambda p, c: (
        p.move.card in p.deck.numbers and c == p.after.colour
    ),
    "Fewer unseen cards match its symbol, .* stay COLOUR": lambda p, c: (
        p.move.card not in p.deck.numbers and c == p.after.colour
    ),
    "Fewer COLOUR cards than COLOUR are still unseen": lambda p, c, d: (
        c == p.after.colour and p.unseen(c) < p.unseen(d)
    ),
    "You will still hold N COLOUR cards? to follow with": lambda p, n, c: (
        c == p.after.colour and len(p.of(c, p.hand if p.move == DRAW else p.kept)) == n
    ),
    "You will still hold a COLOUR action card to follow with": lambda p, c: p.of(c, p.kept)[-1] not in p.deck.numbers,
    "It leaves you nothing but wilds, which go on any colour": lambda p: not p.coloured(p.kept),
    "It leaves you one coloured card to shed .*": lambda p: len(p.coloured(p.kept)) == 1 < len(p.kept),
    "It sheds your only COLOUR card .*": lambda p, colour: p.of(colour, p.hand) == [p.move.card],
    "It leaves you cards in N colours, .*": lambda p, count: len(p.colours(p.kept)) == count == len(p.colours(p.hand)),
    "It leaves fewer of your action cards without a number .*": lambda p: not p.only(),
    "The cards that you keep will fit more of those still to come": lambda p: not p.only(),
    "You would have nothing to follow your CARD with": lambda p, card: (
        (card != p.move.card and not playable_cards(p.instead(card).unanswered(), p.seat)) or card in p.deck.wilds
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
        or p.unanswered().put_out != p.round.put_out
    ),
    "It turns play towards NAME, who has more cards than NAME": lambda p, seat, other: (
        p.after.turn == seat and other == p.next and p.count(seat) > p.count(other)
    ),
    "NAME will have to draw, unless a card is stacked on it": lambda p, seat: p.round.rules.stacking and p.hurts(seat),
    "It costs NAME a turn, unless someone jumps in": lambda p, seat: (
        (p.round.rules.jump_in and seat == p.next != p.after.turn) or p.face.symbol.roulette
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
    "Changing hands would give away your CARD": lambda p, card: (
        p.round.rules.seven_zero and card in p.hand and card in p.kept and p.deck.symbol_of[card].draws
    ),
    "It sheds more points, in case you lose the round": lambda p: p.move.card is not None,
    "It is your last card, so it wins the round": lambda p: p.after.winner == p.seat,
    "It is your last card, so it takes the next place": lambda p: p.round.gone_out and not p.kept,
    "You can play out your whole hand from here before NAME gets another turn": lambda p, seat: (
        p.certain_turn(p.move) == p.seat
    ),
    "You can play out your whole hand from here, unless NAME has .*": lambda p, seat: p.unanswered().turn == p.seat,
    "Your CARD would be a bluff, since you hold COLOUR": lambda p, card, c: (
        c == p.round.colour and p.of(c, p.hand) and card in p.deck.bluffable.intersection(p.hand)
    ),
    "None of your cards can be played": lambda p: p.move.card is None and p.only(),
    "You have no card that you can stack on it": lambda p: p.round.rules.stacking and p.move == DRAW and p.only(),
    "A drawn card that fits must be played": lambda p: p.round.rules.force_play and p.move.card == p.round.drawn,
    "It fits, and passing would gain nothing": lambda p: p.move.card == p.round.drawn,
    "It is the only card that you can play": Position.only,
    "It is the only card that you can play without bluffing": lambda p: p.only(*p.deck.bluffable),
    "Stacking saves you N cards?, and NAME will face N": lambda p, saved, seat, total: (
        (p.round.penalty, p.after.turn, p.after.penalty) == (saved, seat, total)
    ),
    "There is too little sign that NAME bluffed, .*": lambda p, seat: p.move == DRAW and p.round.evidence.seat == seat,
    "NAME has bluffed before in this round, .*": lambda p, seat: p.move == CHALLENGE and p.round.bluffed[seat],
    "Going by .*, NAME may well hold .*": lambda p, seat: p.move == CHALLENGE and p.round.evidence.seat == seat,
    "You play again, and can follow it with CARD": lambda p, card: p.certain_turn(p.move) == p.seat and p.follows(card),
    "With two players, your CARD would hit you": lambda p, card: p.instead(card).hurts(p.seat),
    "Your CARD would hit your partner": lambda p, card: any(map(p.instead(card).hurts, p.partners)),
    "It comes back to you, .*": lambda p: p.after.turn == p.seat and playable_cards(p.after, p.seat),
    "Few COLOUR cards are unseen, .*": lambda p, c: p.face.symbol.draws_to_colour and c == p.after.colour,
    "Unless NAME can answer it, it puts them out of the round": lambda p, seat: seat in p.unanswered().put_out,
    "NAME probably cannot answer it, and would face N cards?": lambda p, seat, count: (
        (p.after.turn, p.after.penalty) == (seat, count)
    ),
    "(?:It|Taking this penalty) keeps your CARD (?:to answer|for a worse) .*": lambda p, card: (
        card in p.kept and p.deck.symbol_of[card].draws and p.round.rules.stacking
    ),
    "It takes N more cards? with it": lambda p, count: len(p.kept) == len(p.hand) - 1 - count,
    "It lets you shed all of your cards in this turn": lambda p: (
        not p.kept or (p.after.phase == "more" and playable_cards(p.after, p.seat) == p.kept)
    ),
    "You can follow it at once with N more cards? of that number": lambda p, count: (
        p.after.phase == "more" and len(playable_cards(p.after, p.seat)) == count
    ),
    "It brings back the CARD, and none of the backs that NAME shows fits it": lambda p, card, seat: (
        (p.after.top, p.after.turn) == (card, seat) and not playable_cards(p.after, seat)
    ),
    "It turns over the CARD that NAME holds": lambda p, card, s: p.face.symbol.flips and card in p.round.hands[s],
    "Your rivals' backs show no wild and no drawing card": lambda p: (
        not any(
            face.is_wild or face.symbol.punishes
            for seat in p.round.still_in
            if p.is_rival(seat)
            for face in p.backs(seat)
        )
    ),
    "You hold no wild to lose by flipping": lambda p: p.face.symbol.flips and p.coloured(p.hand) == p.hand,
    "A Flip would turn over your CARD": lambda p, card: card in p.kept and p.after.side == p.round.side,
    "A Flip would give NAME a CARD": lambda p, seat, card: (
        p.is_rival(seat) and p.deck.name_of(card) in [face.name for face in p.backs(seat)]
    ),
    "NAME is less likely to have a drawing card that fits it": Position.is_rival,
    "Your partner NAME is next to play, and can go out on it": lambda p, seat: p.helps(seat) and p.count(seat) == 1,
    "Your partner NAME is next to play, and can follow it": Position.helps,
    "Your partner NAME holds COLOUR": lambda p, s, c: (
        s in p.partners and p.of(c, p.round.hands[s]) and c == p.after.colour
    ),
    "More COLOUR cards than COLOUR are unseen, .*": lambda p, c, d: p.move.colour == c and p.unseen(c) > p.unseen(d),
    "Playing sheds a card, and there is little to gain by waiting": lambda p: p.move.card is not None,
    "It is a close call|Several small things favour it|Next best: .*": lambda p: len(legal_moves(p.round, p.seat)) > 1,
}
_PART = re.compile(rf"\b({'|'.join(_PARTS)})\b")
_PATTERNS = {claim: re.compile(_PART.sub(lambda part: f"({_PARTS[part[1]][0]})", claim)) for claim in CLAIMS}


def checked(position, sentence):
    for claim, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(sentence):
            values = [_PARTS[part][1](word) for part, word in zip(_PART.findall(claim), found.groups(), strict=True)]
            values = [position.card(value) if isinstance(value, str) else value for value in values]
            assert CLAIMS[claim](position, *values), (sentence, position.move, position.round)
            return claim
    raise AssertionError(f"Nothing checks: {sentence}")


def sentences(reason):
    return reason.removesuffix(".").split(". ")


def test_every_reason_is_true_and_supports_its_move(rounds=100):
    rng, seen = Random(0), set()
    for _ in range(rounds):
        round, _ = deal(*any_rules(rng), rng)
        drew_on = {seat: [] for seat in range(len(round.hands))}
        for _ in range(60):
            seat, view = round.turn, view_of(round, round.turn)
            given = advise(view, NAMES)
            position, said = Position(round, given.move, drew_on), sentences(given.reason)
            move = given.move
            if not seat:  # seat 0 is careless, and has its moves reviewed
                move = rng.choice([each for each in legal_moves(round, seat) if each not in (CALL_UNO, CATCH)])
            if move != given.move:
                names, moves = [NAMES[each] for each in view.seats], map(view.from_the_round, (given.move, move))
                said += sentences(why_rather(view, names, *moves))
            seen |= {checked(position, sentence) for sentence in said}
            if round.phase == "turn":
                drew_on[seat].append(round.colour if move == DRAW else None)
            apply(round, seat, move, rng)
            if round.phase == "over":
                break
    assert len(seen) >= len(CLAIMS) - 5, CLAIMS.keys() - seen
