"""Events, moves and house rules in words."""

from collections import Counter
from collections.abc import Callable, Sequence

from solvers.uno.cards import COLOUR_NAMES, Card
from solvers.uno.deck import Deck
from solvers.uno.setup import Rules
from solvers.uno.state import Event, EventKind, Move, PrivateReveal
from solvers.uno.view import View
from solvers.wording import Template, Text, joined, listed

_MOST_CARDS_NAMED = 6

# By field of Rules: a name and a description.
HOUSE_RULES = {
    "stacking": (
        Text("Stacking"),
        Text("Answer a drawing card with another like it. The first who does not draws the total."),
    ),
    "mixed_stacking": (
        Text("Mixed stacking"),
        Text("Answer a drawing card with one of the same or a higher value, such as +4 on +2."),
    ),
    "multi_play": (Text("Multi-play"), Text("After a number, play more of the same number in the same turn.")),
    "seven_zero": (Text("Seven-zero"), Text("A 7 swaps hands with a player you choose. A 0 passes every hand on.")),
    "jump_in": (Text("Jump-in"), Text("Play an identical non-wild card out of turn, and play goes on from you.")),
    "draw_to_match": (Text("Draw to match"), Text("Keep drawing until you get a card that you can play.")),
    "force_play": (Text("Force play"), Text("If the card that you draw can be played, you must play it.")),
    "no_bluffing": (
        Text("No bluffing"),
        Text("A drawing wild needs a hand without the current colour, so there are no challenges."),
    ),
    "auto_uno": (Text("Auto UNO"), Text("Nobody has to call UNO, and nobody can be caught.")),
    "free_wilds": (Text("Free wilds"), Text("Wilds left in a hand score nothing.")),
    "play_on": (Text("Play on for places"), Text("The round goes on until only one player has cards left.")),
    "no_hints": (Text("No hints"), Text("Hint is off at this table.")),
}

_TEMPLATES: dict[EventKind, Template] = {
    "high_card": Template("{name} drew the highest number, {card}, and goes first."),
    "first_card": Template("The first card is {card}."),
    "played": Template("{name} played {card}."),
    "jumped_in": Template("{name} jumped in with {card}."),
    "named": Template("{name} chose {colour}."),
    "drew": Template("{name} drew a card.", "{name} drew {count} cards."),
    "passed": Template("{name} passed."),
    "penalised": Template("{name} drew a card and missed a turn.", "{name} drew {count} cards and missed a turn."),
    "revealed": Template(
        "{name} drew a card in the open, {cards}, and missed a turn.",
        "{name} drew {count} cards in the open, {cards}, and missed a turn.",
    ),
    "stacked": Template("{name} now faces a card.", "{name} now faces {count} cards."),
    "skipped": Template("{name} was skipped."),
    "reversed": Template("Play changed direction."),
    "skipped_everyone": Template("Everyone was skipped, so {name} plays again."),
    "flipped": Template("Every card turned over, and {card} is now on top."),
    "discarded": Template("{name} also discarded {cards}."),
    "swapped": Template("{name} swapped hands with {other}."),
    "rotated": Template("Every hand passed to the next player."),
    "guilty": Template(
        "{name} challenged and was right: {other} had bluffed, and drew a card.",
        "{name} challenged and was right: {other} had bluffed, and drew {count} cards.",
    ),
    "innocent": Template(
        "{name} challenged {other} and was wrong, so drew a card and missed a turn.",
        "{name} challenged {other} and was wrong, so drew {count} cards and missed a turn.",
    ),
    "uno": Template("{name} called UNO!"),
    "caught": Template(
        "{name} caught {other}, who had not called UNO and drew a card.",
        "{name} caught {other}, who had not called UNO and drew {count} cards.",
    ),
    "reshuffled": Template("The discards were shuffled into a new pile."),
    "timed_out": Template("{name} ran out of time."),
    "joined": Template("{name} joined with a card.", "{name} joined with {count} cards."),
    "left": Template("{name} left, and their cards went back into the pile."),
    "lapsed": Template("The penalty of a card was dropped.", "The penalty of {count} cards was dropped."),
    "won": Template("{name} went out and scored {count} point.", "{name} went out and scored {count} points."),
    "put_out": Template(
        "{name} reached {count} card and is out of the round.", "{name} reached {count} cards and is out of the round."
    ),
    "outlasted": Template(
        "{name} outlasted every rival and scored {count} point.",
        "{name} outlasted every rival and scored {count} points.",
    ),
    "drew_and_passed": Template("{name} drew a card and passed.", "{name} drew {count} cards and passed."),
    "replaced": Template("{name} left, and {other} took over their hand."),
    "removed": Template("{name} was removed, and their cards went back into the pile."),
    "removed_and_replaced": Template("{name} was removed, and {other} took over their hand."),
    "away": Template("A computer now plays for {name}, who can press My hand to come back."),
    "back": Template("{name} is back."),
    "hosting": Template("{name} is now the host."),
}
_WITHOUT_A_COUNT: dict[EventKind, Template] = {
    "drew": Template("{name} found no card to draw."),
    "penalised": Template("{name} found no card to draw and missed a turn."),
    "revealed": Template("{name} found no card to draw and missed a turn."),
    "lapsed": Template("The penalty was dropped."),
    "guilty": Template("{name} challenged and was right: {other} had bluffed, and found no card to draw."),
    "innocent": Template("{name} challenged {other} and was wrong, so found no card to draw and missed a turn."),
    "caught": Template("{name} caught {other}, who had not called UNO and found no card to draw."),
}
_PLAIN_INSTRUCTIONS = {
    "draw": Text("Draw."),
    "pass": Text("Pass."),
    "challenge": Text("Challenge."),
    "uno": Text("Call UNO."),
}
_PLAIN_DEEDS = {"draw": Text("You drew."), "pass": Text("You passed."), "challenge": Text("You challenged.")}


def sentence(event: Event, deck: Deck, name_of: Callable[[int], str]) -> Text:
    template = _TEMPLATES[event.kind]
    if event.kind == "played" and event.colour is not None:
        template = Template("{name} played {card} and chose {colour}.")
    elif event.count == 0:
        template = _WITHOUT_A_COUNT.get(event.kind, template)
    return template.fill(
        name=name_of(event.who),
        other="" if event.other is None else name_of(event.other),
        card="" if event.card is None else deck.name_of(event.card),
        cards=card_list(event.cards, deck, _MOST_CARDS_NAMED) if event.cards else "",
        colour="" if event.colour is None else COLOUR_NAMES[event.colour],
        count=event.count,
    )


def card_list(cards: Sequence[Card], deck: Deck, most: int | None = None) -> Text:
    names = (joined([deck.name_of(card), f"×{n}" if n > 1 else None]) for card, n in Counter(cards).items())
    return listed(names, most=most)


def reveal_sentence(reveal: PrivateReveal, deck: Deck, name_of: Callable[[int], str]) -> Text:
    """For the challenger's eyes alone."""
    return Text(
        "{name} played the {card} on {colour}, holding {cards}.",
        name=name_of(reveal.who),
        card=deck.name_of(reveal.card),
        colour=COLOUR_NAMES[reveal.colour],
        cards=card_list(reveal.cards, deck),
    )


def house_rule_names(rules: Rules) -> list[Text]:
    chosen = rules.chosen
    return [name for rule, (name, _) in HOUSE_RULES.items() if rule in chosen]


def instruction(move: Move, view: View, names: Sequence[str], *, call_first: bool = False) -> Text:
    """Such as "Play Wild and choose green." Nobody calls UNO before giving their hand away."""
    if move.card is None:
        if move.colour is not None:
            return Text("Choose {colour}.", colour=COLOUR_NAMES[move.colour])
        if move.kind == "draw" and view.penalty:
            return Text.plural("Draw the {count} card.", "Draw the {count} cards.", count=view.penalty)
        return _PLAIN_INSTRUCTIONS[move.kind]
    card, in_turn = view.deck.name_of(move.card), view.turn == view.seat
    if move.colour is not None:
        if call_first:
            return Text("Call UNO, then play {card} and choose {colour}.", card=card, colour=COLOUR_NAMES[move.colour])
        return Text("Play {card} and choose {colour}.", card=card, colour=COLOUR_NAMES[move.colour])
    if move.target is not None:
        if in_turn:
            return Text("Play {card} and swap hands with {name}.", card=card, name=names[move.target])
        return Text("Jump in with {card} and swap hands with {name}.", card=card, name=names[move.target])
    if not in_turn and call_first:
        return Text("Call UNO, then jump in with {card}.", card=card)
    if not in_turn:
        return Text("Jump in with {card}.", card=card)
    return Text("Call UNO, then play {card}.", card=card) if call_first else Text("Play {card}.", card=card)


def deed(move: Move, view: View, names: Sequence[str]) -> Text:
    """A move that the player made on their turn, in the past tense."""
    if move.card is None:
        if move.colour is not None:
            return Text("You chose {colour}.", colour=COLOUR_NAMES[move.colour])
        return _PLAIN_DEEDS[move.kind]
    card = view.deck.name_of(move.card)
    if move.colour is not None:
        return Text("You played {card} and chose {colour}.", card=card, colour=COLOUR_NAMES[move.colour])
    if move.target is not None:
        return Text("You played {card} and swapped hands with {name}.", card=card, name=names[move.target])
    return Text("You played {card}.", card=card)
