"""What sharp notices beyond the classic game: stacks, the card limit, flips, moving hands and partners."""

from collections.abc import Sequence
from math import log, prod

from solvers.uno.cards import Card, Colour
from solvers.uno.deck import bits_of
from solvers.uno.legal import answers_to
from solvers.uno.odds import CARDS_TO_A_COLOUR, Odds
from solvers.uno.outlook import is_self_defeating, victim_of
from solvers.uno.state import Seat
from solvers.uno.view import View

Terms = dict[str, float]

TERMS_BY_THEME = {
    "punishing": """lands lands_cards lands_near puts_out loads backfires hits_self hits_self_unanswered hits_partner
        scarce_colour comes_back_beaten comes_back_fatal comes_back_answered stacks""",
    "answering": """draw_size has_answer best_answer answers answer_loaded answer_rival_near second_answer
        keeps_roulette takes takes_cards takes_near takes_loaded draws_loaded""",
    "discarding": "discards_more discards_share discards_late discards_loaded keeps_discard keeps_last_discard",
    "flipping": """flip flip_self_near flip_next_near flip_to_dark flip_gives_wilds flip_gives_draws flip_takes_wilds
        flip_takes_draws flip_loses_wilds flip_loses_actions flip_own_colours flip_their_colours flip_blocks
        flip_blocks_near flip_partner_wilds keeps_flip keeps_flip_near""",
    "guarding": "reply_draws reply_draws_near reply_draws_loaded reply_flips reply_swaps blocks_loaded",
    "helping": """turn_to_partner partner_plays partner_plays_near partner_goes_out partner_colour partner_colour_near
        partner_colour_stays partner_share attacks_for_partner""",
    "roulette": "common_colour",
    "multi_play": "plays_more",
}
SWAP_TERMS = """swap_ratio swap_load swap_wilds swap_for_rivals swap_best_answer swap_gives_seven swap_undone
    swap_with_next keeps_seven keeps_seven_behind keeps_seven_loaded keeps_zero keeps_zero_behind swaps_near"""


def load(view: View, cards: int) -> float:
    """How near a hand of this size is to being put out, from 0 to 1. The last few cards count most."""
    return min(1, cards / view.deck.card_limit) ** 2 if view.deck.card_limit else 0


def _chance_to_land(view: View, odds: Odds, card: Card) -> float:
    """That the victim of a drawing card has no answer to it."""
    return odds.holds_none(victim_of(view, view.deck.symbol_of[card]), bits_of(answers_to(card, view.rules)))


def playing(terms: Terms, view: View, odds: Odds, card: Card, kept: Sequence[Card], colour: Colour) -> None:
    symbol = view.deck.symbol_of[card]
    if symbol.punishes:
        _punishing(terms, view, odds, card, kept)
    if symbol.draws_to_colour:
        terms["scarce_colour"] = -4 * odds.share(view.deck.colour_bits[colour])
    if symbol.flips:
        _flipping(terms, view, odds, kept)
    if symbol.discards_colour:
        more = len(view.hand) - 1 - len(kept)
        terms.update(discards_more=more, discards_share=more / len(view.hand), discards_late=more / len(kept))
        terms["discards_loaded"] = more * load(view, len(view.hand))
    if view.partners and symbol.steers:
        terms["attacks_for_partner"] = max(1 / view.counts[seat] for seat in view.partners)


def _punishing(terms: Terms, view: View, odds: Odds, card: Card, kept: Sequence[Card]) -> None:
    deck = view.deck
    symbol = deck.symbol_of[card]
    victim, total = victim_of(view, symbol), view.penalty + (symbol.draws or CARDS_TO_A_COLOUR)
    terms["draw_size"] = symbol.draws / 10
    if victim == view.seat:
        terms["hits_self"] = 1
        terms["hits_self_unanswered"] = is_self_defeating(view, card)
        return
    if victim in view.partners:
        terms["hits_partner"] = total / 10
        return
    lands, held = _chance_to_land(view, odds, card), view.counts[victim]
    terms.update(lands=lands, lands_cards=lands * total / 10, lands_near=lands / held)
    if all(deck.symbol_of[each].draws <= symbol.draws for each in kept):
        terms["backfires"] = (1 - lands) * total / 10
    if deck.card_limit:
        room = deck.card_limit - held
        terms["puts_out"] = lands * (total >= room) if symbol.draws else (1 - 1 / CARDS_TO_A_COLOUR) ** room
        terms["loads"] = lands * total / 10 * held / deck.card_limit
        terms["stacks"] = view.penalty > 0
        _coming_back(terms, view, odds, card, kept)


def _coming_back(terms: Terms, view: View, odds: Odds, card: Card, kept: Sequence[Card]) -> None:
    """Everyone may stack on a drawing card, and so bring it round to its player."""
    deck, answers = view.deck, bits_of(answers_to(card, view.rules))
    rivals = [seat for seat in range(len(view.counts)) if seat != view.seat]
    returns = prod([1 - odds.holds_none(seat, answers) for seat in rivals])
    if not returns:
        return
    best = max(kept, key=lambda each: deck.symbol_of[each].draws)
    beating = bits_of(each for each in answers_to(card, view.rules) if best not in answers_to(each, view.rules))
    mild = prod([1 - odds.expected(seat, beating) / odds.expected(seat, answers) for seat in rivals])
    total = view.penalty + deck.symbol_of[card].draws + len(rivals) * (deck.symbol_of[card].draws + 2)
    terms["comes_back_beaten"] = returns * (1 - mild) * total / 10
    terms["comes_back_fatal"] = returns * (1 - mild) * load(view, len(kept) + total)
    terms["comes_back_answered"] = returns * mild * total / 10


def _flipping(terms: Terms, view: View, odds: Odds, kept: Sequence[Card]) -> None:
    """The rivals' next hands are on show. This player's own is not, so only what it gives up can be weighed."""
    deck, rivals, following = view.deck, view.rivals(), view.neighbour(1)
    terms["flip_to_dark"] = view.side == 0
    for name, kinds in (("wilds", deck.wild_bits), ("draws", deck.punishing_bits)):
        terms["flip_takes_" + name] = sum(odds.expected(seat, kinds) / view.counts[seat] for seat in rivals)
        terms["flip_gives_" + name] = sum(_share(view.backs[seat], kinds) for seat in rivals)
    terms["flip_partner_wilds"] = sum(
        _share(view.backs[seat], deck.wild_bits) - odds.expected(seat, deck.wild_bits) / view.counts[seat]
        for seat in view.partners
    )
    terms["flip_loses_wilds"] = _share(kept, deck.wild_bits)
    terms["flip_loses_actions"] = sum(deck.symbol_of[card].steers for card in kept) / len(kept)
    terms["flip_own_colours"] = len({deck.colour_of[card] for card in kept}) / len(kept)
    terms["flip_their_colours"] = len({deck.colour_of[card] for card in view.backs[following]}) / view.counts[following]
    if view.flips_to is not None:
        is_stuck = deck.matches[deck.colour_of[view.flips_to]][view.flips_to].isdisjoint(view.backs[following])
        terms["flip_blocks"] = is_stuck - 0.5
        terms["flip_blocks_near"] = (is_stuck - 0.5) / view.counts[following]


def _share(cards: Sequence[Card], kinds: int) -> float:
    return sum([kinds >> card & 1 for card in cards]) / len(cards)


def holding(terms: Terms, view: View, kept: Sequence[Card]) -> None:
    """What the cards that stay in the hand are good for."""
    deck = view.deck
    symbols, shortest = [deck.symbol_of[card] for card in kept], view.counts[view.shortest_rival()]
    if view.rules.stacking and (answers := [symbol.draws for symbol in symbols if symbol.draws]):
        terms.update(has_answer=1, best_answer=max(answers) / 10, answers=min(len(answers), 3) / 3)
        terms["answer_loaded"] = max(answers) / 10 * len(kept) / (deck.card_limit or len(deck.cards[0]))
        terms["answer_rival_near"] = 1 / shortest
        terms["second_answer"] = sum(sorted(answers)[-2:-1]) / 10
    if any(symbol.roulette for symbol in symbols):
        terms["keeps_roulette"] = 1
    if any(symbol.flips for symbol in symbols):
        terms.update(keeps_flip=1, keeps_flip_near=1 / len(kept))
    if colours := {deck.colour_of[card] for card in kept if deck.symbol_of[card].discards_colour}:
        terms["keeps_discard"] = sum(deck.colour_of[card] in colours for card in kept) / len(kept)
        terms["keeps_last_discard"] = len({deck.colour_of[card] for card in kept}) == 1
    if view.rules.seven_zero:
        numbers = [symbol.number for symbol in symbols]
        terms.update(keeps_seven=7 in numbers, keeps_zero=0 in numbers)
        terms["keeps_seven_behind"] = (7 in numbers) * log(len(kept) / shortest)
        terms["keeps_seven_loaded"] = (7 in numbers) * load(view, len(kept))
        terms["keeps_zero_behind"] = (0 in numbers) * log(len(kept) / view.counts[view.neighbour(-1)])
        terms["swaps_near"] = (numbers.count(7) + numbers.count(0)) / len(kept)


def swapping(terms: Terms, view: View, card: Card, kept: Sequence[Card], giver: Seat, rotates: bool) -> None:
    deck, counts, mine = view.deck, view.counts, len(kept)
    terms["swap_ratio"] = log(mine / counts[giver])
    terms["swap_wilds"] = sum(deck.symbol_of[each].draws for each in kept) / 10 - 0.12 * counts[giver]
    terms["swap_load"] = load(view, mine) - load(view, counts[giver])
    terms["swap_best_answer"] = max(deck.symbol_of[each].draws for each in kept) / 10
    terms["swap_gives_seven"] = terms.get("keeps_seven", 0) * terms["swap_ratio"]
    if rotates or giver == view.neighbour(1):  # the next player gets this hand
        can_undo = bits_of(kept) & deck.match_bits[deck.colour_of[card]][card] & deck.swapping_bits
        terms.update(swap_with_next=1, swap_undone=bool(can_undo) * terms["swap_ratio"])
    if rotates and view.partners:
        after = {seat: counts[(seat - view.direction) % len(counts)] for seat in view.partners}
        terms["swap_for_rivals"] = sum(1 / counts[seat] - 1 / cards for seat, cards in after.items())


def guarding(terms: Terms, view: View, odds: Odds, kept: int, matches: int, replier: Seat) -> None:
    """What a rival might do with the card that is left on top."""
    deck = view.deck
    terms["reply_draws"] = 1 - odds.holds_none(replier, matches & deck.punishing_bits)
    terms["reply_draws_near"] = terms["reply_draws"] / kept
    if deck.card_limit:
        terms["reply_draws_loaded"] = terms["reply_draws"] * load(view, kept)
        terms["blocks_loaded"] = terms["blocks"] * load(view, view.counts[replier])
    if deck.is_two_sided:
        terms["reply_flips"] = 1 - odds.holds_none(replier, matches & deck.flipping_bits)
    if view.rules.seven_zero:
        swaps = 1 - odds.holds_none(replier, matches & deck.swapping_bits)
        terms["reply_swaps"] = swaps * log(view.counts[replier] / kept)


def helping(terms: Terms, view: View, odds: Odds, colour: Colour, matches: int, replier: Seat) -> None:
    """Partners' hands are on show, so these chances are 0 or 1."""
    counts, of_colour = view.counts, view.deck.colour_bits[colour]
    if replier in view.partners:
        plays = 1 - odds.holds_none(replier, matches)
        terms.update(turn_to_partner=1, partner_plays=plays, partner_plays_near=plays / counts[replier])
        terms["partner_goes_out"] = plays * (counts[replier] == 1)
        return
    partner = min(view.partners, key=counts.__getitem__)
    if held := odds.expected(partner, of_colour):
        terms.update(partner_colour=1, partner_colour_near=1 / counts[partner], partner_share=held / counts[partner])
        terms["partner_colour_stays"] = odds.holds_none(replier, matches & ~of_colour) / counts[partner]
