"""Rounds set out by hand. A card is written as colour and rank, "r7", "gS", "bR", "y+", or "W" or "W4"."""

import copy
from collections import Counter
from random import Random

import msgspec
import pytest

from solvers.uno import tells
from solvers.uno.decks import DECKS
from solvers.uno.legal import objection, playable_cards, ways_to_play
from solvers.uno.rules import apply
from solvers.uno.seats import deal
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.setup import Rules, in_force
from solvers.uno.state import CALL_UNO, CATCH, CHALLENGE, DRAW, PASS, Backs, IllegalMove, Move, Round
from tests.solvers.uno.classic import COLOUR_OF, DECK, WILD, WILD_DRAW_FOUR, card_of

NAMES = ["Ana", "Dita", "Budi", "Eko", "Fitri", "Gita", "Hadi", "Indah", "Joko", "Kiki"]


def card(text):
    wilds = {"W": WILD, "W4": WILD_DRAW_FOUR}
    return wilds[text] if text in wilds else card_of("rygb".index(text[0]), "0123456789SR+".index(text[1]))


def cards(text):
    return [card(word) for word in text.split()]


def table(top, *hands, draws="", colour=None, **rules):
    """Seat 0 is to play. `draws` come off the pile first, in order; the rest of the deck lies under them."""
    held = [sorted(cards(hand)) for hand in hands]
    used = Counter([card(top), *cards(draws), *(each for hand in held for each in hand)])
    assert not used - Counter(DECK), "the deck has too few of a card"
    return Round(
        rules=Rules(**rules),
        hands=held,
        pile=[*(Counter(DECK) - used).elements()][::-1] + cards(draws)[::-1],
        discards=[card(top)],
        colour=COLOUR_OF[card(top)] if colour is None else "rygb".index(colour),
        first=0,
        turn=0,
        called=[False] * len(held),
        tells=[tells.unknown(len(hand)) for hand in held],
        bluffed=[False] * len(held),
    )


def named(deck_name, text, side=0):
    """Cards of any deck, by their full names, apart by commas."""
    deck = DECKS[deck_name]
    by_name = {deck.name_of(card): card for cards in (*deck.cards, deck.cards[side]) for card in cards}
    return [by_name[name.strip()] for name in text.split(",") if name]


def laid_out(deck_name, top, *hands, draws="", side=0, **rules):
    """As `table`, for any deck. In a two-sided one, `set_backs` can then choose the backs that matter."""
    rules, stock = in_force(Rules(deck_name=deck_name, **rules)), DECKS[deck_name].cards
    held = [sorted(named(deck_name, hand, side)) for hand in hands]
    discards, coming = named(deck_name, top, side), named(deck_name, draws, side)
    used = Counter([*discards, *coming, *(each for hand in held for each in hand)])
    assert not used - Counter(stock[side]), "the deck has too few of a card"
    round = Round(
        rules=rules,
        hands=held,
        pile=[*(Counter(stock[side]) - used).elements()][::-1] + coming[::-1],
        discards=discards,
        side=side,
        colour=rules.deck.colour_of[discards[-1]],
        first=0,
        turn=0,
        called=[False] * len(held),
        tells=[tells.unknown(len(hand)) for hand in held],
        bluffed=[False] * len(held),
    )
    if rules.deck.is_two_sided:
        backs = iter(stock[1 - side])
        *hands, pile, discards = ([next(backs) for _ in cards] for cards in (*held, round.pile, discards))
        round.backs = Backs(hands, pile, discards)
    return round


def set_backs(round, discards, *hands):
    for cards, text in zip([round.backs.discards, *round.backs.hands], [discards, *hands], strict=False):
        cards[:] = named(round.rules.deck_name, text, 1 - round.side) or cards


def playing(round, name, colour=None, target=None):
    return Move("play", *named(round.rules.deck_name, name, round.side), colour, target)


def names(round, cards):
    return ", ".join(map(round.deck.name_of, cards))


def load(round, seat, cards):
    """Fills a hand up from deep in the pile."""
    while len(round.hands[seat]) < cards:
        round.hands[seat] = sorted([*round.hands[seat], round.pile.pop(len(round.pile) // 4)])
    round.tells[seat] = tells.unknown(cards)


def exhaust_pile(round, into, leave=0):
    """Moves all but the next `leave` cards of the pile into a hand."""
    cut = len(round.pile) - leave
    round.hands[into] = sorted(round.hands[into] + round.pile[:cut])
    round.tells[into] = tells.unknown(len(round.hands[into]))
    del round.pile[:cut]


def play(text, colour=None, target=None):
    return Move("play", card(text), None if colour is None else "rygb".index(colour), target)


def legal_moves(round, seat):
    """Exactly the moves that `apply` accepts from this seat, each once."""
    if not 0 <= seat < len(round.hands):
        return []
    plays = [
        move
        for card in dict.fromkeys(playable_cards(round, seat))
        for move in ways_to_play(card, round.hands[seat], seat, len(round.hands), round.rules)
    ]
    others = (*(Move("colour", colour=colour) for colour in round.colours), DRAW, PASS, CHALLENGE, CALL_UNO, CATCH)
    return [move for move in (*plays, *others) if objection(round, seat, move) is None]


def do(round, seat, move):
    """Applies a move, or the play of a card given as text."""
    move = play(move) if isinstance(move, str) else move
    assert move in legal_moves(round, seat)
    return apply(round, seat, move, Random(0))


def refused(round, seat, move):
    """Checks that the move is refused and changes nothing, and returns the reason."""
    move = play(move) if isinstance(move, str) else move
    before = copy.deepcopy(round)
    assert move not in legal_moves(round, seat)
    with pytest.raises(IllegalMove) as error:
        apply(round, seat, move, Random(0))
    assert round == before
    return str(error.value)


def counts(round):
    return [len(hand) for hand in round.hands]


def kinds(events):
    return [getattr(event, "kind", "reveal") for event in events]


def all_cards(round):
    return sorted(
        [
            *round.pile,
            *round.discards,
            *getattr(round, "set_aside", []),
            *(each for hand in round.hands for each in hand),
        ]
    )


def restored(round):
    return msgspec.json.decode(msgspec.json.encode(round), type=Round)


class _Rigged(Random):
    """Its first shuffle puts one card where it will be turned up."""

    def rig(self, top, seats):
        self.top, self.seats = top, seats
        return self

    def shuffle(self, pile):
        super().shuffle(pile)
        if self.top is not None:
            pile.remove(self.top)
            pile.insert(len(pile) - 7 * self.seats, self.top)
            self.top = None


def deal_turning_up(top, seats, first=0, **rules):
    return deal(seats, Rules(**rules), _Rigged(1).rig(card(top), seats), first)


def with_hidden_cards_changed(round, seat, rng):
    """The same round as this seat sees it, with every card that it cannot see dealt afresh."""
    twin = restored(round)
    others = [other for other in range(len(twin.hands)) if other not in round.team_of(seat)]
    _redeal([twin.pile, twin.set_aside, *(twin.hands[other] for other in others)], rng)
    for other in others:
        twin.hands[other].sort()
    if twin.backs:
        under, top = twin.backs.pile[:-1], twin.backs.pile[-1:]
        _redeal([under, twin.backs.hands[seat], twin.backs.discards], rng)
        twin.backs.pile = under + top
        for hand in twin.backs.hands:
            rng.shuffle(hand)
    twin.memories = [memory for memory in twin.memories if memory.owner == seat]
    if twin.drawn is not None and twin.turn != seat:
        twin.drawn = twin.hands[twin.turn][0]
    if twin.evidence is not None and twin.evidence.seat != seat:
        twin.evidence = msgspec.structs.replace(twin.evidence, hand=tuple(twin.hands[twin.evidence.seat]))
    return twin


def _redeal(places, rng):
    cards = [card for place in places for card in place]
    rng.shuffle(cards)
    for place in places:
        place[:] = [cards.pop() for _ in place]


def any_rules(rng, deck_name=None):
    """Any deck, with or without teams, and any mix of house rules; and a number of seats that suits them."""
    rules = Rules(
        deck_name=deck_name or rng.choice(list(DECKS)), teams=rng.random() < 0.3, hand_size=rng.choice([3, 5, 7, 7, 15])
    )
    rules = rules.choosing(*(rule for rule in HOUSE_RULES if rng.random() < 0.35))
    return rng.choice([seats for seats in (2, 2, 2, 3, 4, 4, 5, 6, 7, 10) if not rules.objection_to(seats)]), rules
