"""What the themes of deck_terms.py have to say for one move over another. None means nothing that is plainly true."""

from collections.abc import Callable

from solvers.uno.cards import COLOUR_NAMES, NO_COLOUR
from solvers.uno.odds import seen_cards
from solvers.uno.outlook import played_with, victim_of
from solvers.uno.reasons import Contest
from solvers.wording import Text

_LIKELY = 0.6


def _punishing(contest: Contest) -> Text | None:
    view, names, _, best, other = contest
    deck, card, saved = view.deck, best.move.card, other.move.card
    if saved is not None and other.term("hits_self") > best.term("hits_self"):
        return Text("With two players, your {card} would hit you.", card=deck.name_of(saved))
    if saved is not None and other.term("hits_partner") > best.term("hits_partner"):
        return Text("Your {card} would hit your partner.", card=deck.name_of(saved))
    if card == saved and best.term("scarce_colour") > other.term("scarce_colour"):
        return Text("Few {colour} cards are unseen, so the drawing should last.", colour=COLOUR_NAMES[best.colour])
    if card is None or card == saved or not deck.symbol_of[card].draws:
        return _answering(contest) if other.term("backfires") else None
    name = names[victim_of(view, deck.symbol_of[card])]
    if best.term("puts_out"):
        return Text("Unless {name} can answer it, it puts them out of the round.", name=name)
    if view.rules.stacking and best.term("lands") >= _LIKELY:
        return Text.plural(
            "{name} probably cannot answer it, and would face {count} card.",
            "{name} probably cannot answer it, and would face {count} cards.",
            count=view.penalty + deck.symbol_of[card].draws,
            name=name,
        )
    return None


def _answering(contest: Contest) -> Text | None:
    view, _, _, best, other = contest
    saved = other.move.card
    if not view.rules.stacking or saved is None or saved == best.move.card or saved not in best.kept:
        return None
    if not view.deck.symbol_of[saved].draws:
        return None
    return Text("It keeps your {card} to answer a penalty with.", card=view.deck.name_of(saved))


def _discarding(contest: Contest) -> Text | None:
    view, _, _, best, other = contest
    if (more := int(best.term("discards_more"))) > other.term("discards_more"):
        return Text.plural("It takes {count} more card with it.", "It takes {count} more cards with it.", count=more)
    if (saved := other.move.card) is not None and other.term("discard") and saved in best.kept:
        return Text("It saves your {card} for when it will do more.", card=view.deck.name_of(saved))
    return None


def _flipping(contest: Contest) -> Text | None:
    best, other = contest.best, contest.other
    if best.term("flip") == other.term("flip"):
        return None
    return _for_flipping(contest) if best.term("flip") else _against_flipping(contest)


def _for_flipping(contest: Contest) -> Text | None:
    view, names, _, best, _ = contest
    deck, following = view.deck, view.neighbour(1)
    if view.flips_to is not None and best.term("flip_blocks") > 0:
        top, name = deck.name_of(view.flips_to), names[following]
        return Text("It brings back the {card}, and none of the backs that {name} shows fits it.", card=top, name=name)
    for seat in view.rivals():
        if (wilds := deck.wilds.intersection(seen_cards(view, seat))) and deck.wilds.isdisjoint(view.backs[seat]):
            return Text("It turns over the {card} that {name} holds.", card=deck.name_of(max(wilds)), name=names[seat])
    if not best.term("flip_gives_wilds") and not best.term("flip_gives_draws"):
        return Text("Your rivals' backs show no wild and no drawing card.")
    return None if best.term("flip_loses_wilds") else Text("You hold no wild to lose by flipping.")


def _against_flipping(contest: Contest) -> Text | None:
    view, names, _, best, _ = contest
    deck = view.deck
    if wilds := deck.wilds.intersection(best.kept):
        return Text("A Flip would turn over your {card}.", card=deck.name_of(max(wilds)))
    for seat in sorted(view.rivals(), key=view.counts.__getitem__):
        if threats := [card for card in view.backs[seat] if card in deck.wilds or deck.symbol_of[card].punishes]:
            return Text("A Flip would give {name} a {card}.", name=names[seat], card=deck.name_of(max(threats)))
    return None


def _guarding(contest: Contest) -> Text | None:
    _, names, _, best, other = contest
    if best.replier != other.replier or NO_COLOUR in (best.colour, other.colour):
        return None
    if best.term("reply_draws") < other.term("reply_draws"):
        return Text("{name} is less likely to have a drawing card that fits it.", name=names[best.replier])
    return None


def _helping(contest: Contest) -> Text | None:
    view, names, _, best, other = contest
    if best.term("partner_goes_out") > other.term("partner_goes_out"):
        return Text("Your partner {name} is next to play, and can go out on it.", name=names[best.replier])
    if best.term("partner_plays") > other.term("partner_plays"):
        return Text("Your partner {name} is next to play, and can follow it.", name=names[best.replier])
    if best.term("partner_share") > other.term("partner_share"):
        name = names[min(view.partners, key=view.counts.__getitem__)]
        return Text("Your partner {name} holds {colour}.", name=name, colour=COLOUR_NAMES[best.colour])
    return None


def _roulette(contest: Contest) -> Text | None:
    best, other = contest.best, contest.other
    if best.term("common_colour") <= other.term("common_colour"):
        return None
    colours = {"colour": COLOUR_NAMES[best.colour], "other": COLOUR_NAMES[other.colour]}
    return Text("More {colour} cards than {other} are unseen, so it should come sooner.", **colours)


def _playing_more(contest: Contest) -> Text | None:
    if not (more := len(played_with(contest.view, contest.best.move))):
        return None
    return Text.plural(
        "You can follow it at once with {count} more card of that number.",
        "You can follow it at once with {count} more cards of that number.",
        count=more,
    )


VOICES: dict[str, Callable[[Contest], Text | None]] = {
    "punishing": _punishing,
    "answering": _answering,
    "discarding": _discarding,
    "flipping": _flipping,
    "guarding": _guarding,
    "helping": _helping,
    "roulette": _roulette,
    "multi_play": _playing_more,
}
