"""Moving cards between the pile, the hands and the discards. In a two-sided deck, each takes its back along."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from random import Random

from solvers.uno.cards import Card
from solvers.uno.state import Event, Memory, Round, Seat


def shuffle(round: Round, rng: Random) -> None:
    if round.backs is None:
        rng.shuffle(round.pile)
        return
    pairs = list(zip(round.pile, round.backs.pile, strict=True))
    rng.shuffle(pairs)
    round.pile, round.backs.pile = [face for face, _ in pairs], [back for _, back in pairs]


def take(round: Round, seat: Seat, rng: Random, events: list[Event]) -> Card:
    """Moves the pile's top card to the end of a hand, which then needs sorting."""
    if not round.pile:
        for layer in round.layers:
            layer.pile, layer.discards = layer.discards[:-1], layer.discards[-1:]
        round.pile, round.set_aside = round.pile + round.set_aside, []
        round.flips_to = None
        shuffle(round, rng)
        events.append(Event("reshuffled", seat))
    card = round.pile.pop()
    round.hands[seat].append(card)
    if round.backs is not None:
        round.backs.hands[seat].append(round.backs.pile.pop())
    return card


@contextmanager
def under_the_top(round: Round, cards: int) -> Iterator[None]:
    """For taking or shuffling in cards out of turn. If a back on show changed, it would give a secret draw away."""
    layers = round.layers if round.backs and len(round.pile) > cards else ()
    tops = [layer.pile.pop() for layer in layers]
    yield
    for layer, top in zip(layers, tops, strict=True):
        layer.pile.append(top)


def sort_hand(round: Round, seat: Seat) -> None:
    """Cards with one face keep their order, so that which of them gets played says nothing of their backs."""
    hand = round.hands[seat]
    if round.backs is not None:
        backs = round.backs.hands[seat]
        backs[:] = [backs[index] for index in sorted(range(len(hand)), key=hand.__getitem__)]
    hand.sort()


def discard(round: Round, seat: Seat, card: Card) -> None:
    hand = round.hands[seat]
    index = hand.index(card)
    round.discards.append(hand.pop(index))
    for memory in round.memories:
        if memory.holder == seat and card in memory.cards:
            memory.cards.remove(card)
    if round.backs is not None:
        round.backs.discards.append(round.backs.hands[seat].pop(index))


def move_hands(round: Round, givers: Mapping[Seat, Seat]) -> None:
    """`givers` is by taker."""
    takers = {giver: taker for taker, giver in givers.items()}
    memories = [*round.memories, *(Memory(giver, giver, round.hands[giver]) for giver in takers)]
    moved = (Memory(each.owner, takers.get(each.holder, each.holder), list(each.cards)) for each in memories)
    round.memories = [memory for memory in moved if memory.cards and memory.owner != memory.holder]
    for layer in round.layers:
        layer.hands = [layer.hands[givers.get(seat, seat)] for seat in range(len(layer.hands))]


def turn_over(round: Round) -> None:
    """Every hand, the pile and the discards, so the bottom discard comes to the top."""
    backs = round.backs
    assert backs is not None
    round.flips_to, round.memories = round.top, []
    round.hands, backs.hands = backs.hands, round.hands
    round.pile, backs.pile = backs.pile[::-1], round.pile[::-1]
    round.discards, backs.discards = backs.discards[::-1], round.discards[::-1]
    round.side = 1 - round.side
    for seat in range(len(round.hands)):
        sort_hand(round, seat)
