"""The computer players. Each is greedy, sees only its own view, and never bluffs."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from solvers.uno import sharp
from solvers.uno.cards import Card, Colour, Face
from solvers.uno.deck import Deck
from solvers.uno.legal import swaps_hands
from solvers.uno.odds import CARDS_TO_A_COLOUR, worth_challenging
from solvers.uno.outlook import cards_kept, is_self_defeating, victim_of
from solvers.uno.state import CHALLENGE, DRAW, PASS, Move
from solvers.uno.view import View
from solvers.wording import listed, quoted

Strategy = Callable[[View, Random], Move]


def choose(strategy_name: str, view: View, rng: Random) -> Move:
    """A legal move for the player whose turn it is. Calling UNO and catching are left to the caller."""
    if view.turn != view.seat or view.phase == "over":
        raise ValueError("A strategy can choose a move only on its own turn.")
    return view.for_the_round(strategy_named(strategy_name)(view, rng))


def jump_in(strategy_name: str, view: View, rng: Random) -> Move | None:
    """The move with which this computer would jump in now, out of turn, if any."""
    strategy = strategy_named(strategy_name)
    if view.turn == view.seat or not view.playable:
        return None
    if strategy is not _random and view.swap_gain(view.top) < 0:
        return None
    return view.for_the_round(strategy(view, rng))


def strategy_named(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise ValueError(f"There is no strategy called {quoted(name)}. Choose {listed(STRATEGIES, 'or')}.")
    return STRATEGIES[name]


def _random(view: View, rng: Random) -> Move:
    if view.phase == "colour":
        return Move("colour", colour=rng.choice(view.colours))
    cards = view.honest_cards()
    if not cards:
        return PASS if view.phase == "drawn" else DRAW
    card = rng.choice(cards)
    if view.deck.faces[card].names_colour:
        return Move("play", card, rng.choice(view.colours))
    return _play_coloured(view, card) if view.rules.seven_zero else Move("play", card)


def _safe(view: View, rng: Random) -> Move:
    def pick(cards: Sequence[Card]) -> Card:
        return max(cards, key=_spareness_in(view.deck).__getitem__)

    return _by_rule(view, pick, view.colours)


@cache
def _spareness_in(deck: Deck) -> list[int]:
    return list(map(_spareness, deck.faces))


def _spareness(face: Face) -> int:
    """High numbers go first, to shed points. Then come the other cards, the mildest first."""
    symbol = face.symbol
    if symbol.number is not None:
        return symbol.number
    if symbol.punishes:
        return -2 - (symbol.draws or CARDS_TO_A_COLOUR) - face.is_wild
    return -2 if symbol.steers else -1


def _counting(view: View, rng: Random) -> Move:
    deck, neighbours = view.deck, (view.neighbour(1), view.neighbour(-1))
    lacked = [() if seat in view.partners else view.tells[seat].lacks for seat in neighbours]

    def pick(cards: Sequence[Card]) -> Card:
        for colours in lacked:
            if awkward := [card for card in cards if deck.colour_of[card] in colours]:
                cards = awkward
                break
        if numbers := [card for card in cards if card in deck.numbers]:
            seen = [deck.symbol_of[card] for card in view.discards]
            return max(numbers, key=lambda card: seen.count(deck.symbol_of[card]))
        return rng.choice(cards)

    return _by_rule(view, pick, lacked[0] or lacked[1] or view.colours)


def _by_rule(view: View, pick: Callable[[Sequence[Card]], Card], colours: Sequence[Colour]) -> Move:
    """What `safe` and `counting` share: all but which card to pick when nobody is about to win, and the colours."""
    if view.phase == "colour":
        return Move("colour", colour=_longest(view, colours))
    faces = view.deck.faces
    cards: Sequence[Card] = view.honest_cards()
    if len(view.counts) == 2 and view.phase != "drawn" and view.deck.rebounds:
        sound = [card for card in cards if not is_self_defeating(view, card)]
        cards = sound if sound or view.phase == "penalty" else cards
    if not cards:
        return PASS if view.phase == "drawn" else CHALLENGE if worth_challenging(view) else DRAW
    if view.rules.seven_zero:
        gains = {card: view.swap_gain(card) for card in cards}
        best = max(gains.values())
        cards = [card for card in cards if gains[card] == best]
    if sweeps := view.deck.sweepers.intersection(cards):
        cards = [
            card for card in sorted(sweeps) if len(cards_kept(view, Move("play", card))) < len(view.hand) - 2
        ] or cards
    if view.counts[view.neighbour(1)] == 1 and (attacks := _attacks(view, cards)):
        card = max(attacks, key=lambda card: (faces[card].symbol.punishes, not faces[card].is_wild))
    else:
        card = pick(cards)
    return Move("play", card, _longest(view, colours)) if faces[card].names_colour else _play_coloured(view, card)


def _attacks(view: View, cards: Sequence[Card]) -> list[Card]:
    """The cards that keep the next player, if a rival, from playing."""
    symbols = view.deck.symbol_of
    if view.neighbour(1) in view.partners:
        return []
    return [card for card in cards if symbols[card].steers and victim_of(view, symbols[card]) != view.seat]


def _play_coloured(view: View, card: Card) -> Move:
    return Move("play", card, None, view.shortest_rival() if swaps_hands(card, view.hand, view.rules) else None)


def _longest(view: View, colours: Sequence[Colour]) -> Colour:
    return max(colours, key=[view.deck.colour_of[card] for card in view.hand].count)


STRATEGIES: dict[str, Strategy] = {
    "sharp": lambda view, rng: sharp.best_move(view),
    "safe": _safe,
    "counting": _counting,
    "random": _random,
}
