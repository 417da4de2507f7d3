"""What sharp notices about a move, as named numbers. A term that is left out is 0; weights.py says what each is worth.

"Near" terms are scaled by how near a player is to going out: 1 with one card, 1/2 with two, and so on.
"""

from collections.abc import Sequence
from functools import cache

from solvers.uno import deck_terms
from solvers.uno.cards import NO_COLOUR, Card, Colour, Face
from solvers.uno.deck import Deck
from solvers.uno.deck_terms import Terms
from solvers.uno.legal import is_bluff
from solvers.uno.odds import Odds
from solvers.uno.outlook import cards_kept, colour_after, hand_giver, played_with, replier_to
from solvers.uno.state import Move, Seat
from solvers.uno.view import View

_TERMS_BY_THEME = {
    "blocking": "blocks blocks_near lacks_colour their_colour named_colour colour_left rank_left",
    "blocking_others": "blocks_later blocks_later_near blocks_leaders",
    "following": """follows follows_self_near follows_blocked follows_with_wild follows_twice follows_with_action
        colour_share colour_lead""",
    "keeping": "cover cover_self_near colours colours_with_wild lone_actions answers_reply",
    "finishing": "ends_on_wild nearly_ends_on_wild",
    "chaining": """chains chains_to_action chains_to_number chain_length chain_blocks chains_to_wild stranded
        stranded_blocks""",
    "timing": """skip skip_self_near skip_next_near reverse reverse_self_near reverse_next_near
        draw draw_self_near draw_next_near wild wild_self_near wild_next_near
        wild_draw wild_draw_self_near wild_draw_next_near spare_wild wild_rival_near turn_to_near
        skip_all skip_all_self_near skip_all_next_near roulette roulette_self_near roulette_next_near
        discard discard_self_near discard_next_near draws passes waits_self_near waits_next_near""",
    "swapping": "swaps swap_gain swap_gain_near " + deck_terms.SWAP_TERMS,
    "shedding": "points",
    **deck_terms.TERMS_BY_THEME,
}
# Every term but "goes_out", which outweighs them all.
THEMES = {theme: tuple(terms.split()) for theme, terms in _TERMS_BY_THEME.items()}


def terms_of(view: View, odds: Odds, move: Move) -> Terms:
    card, colour, kept = move.card, colour_after(view, move), cards_kept(view, move)
    top = view.top if card is None else card
    replier, giver = replier_to(view, move), hand_giver(view, move)
    terms: Terms = {}
    if card is not None:
        if not kept or (replier == view.seat and _runs_out(view, kept, colour, top)):
            return {"goes_out": 1}
        if giver is not None and giver not in view.partners:
            # The other terms still describe the old hand. They stay as a level base for these, which outweigh them.
            mine, theirs = len(kept), view.counts[giver]
            terms.update(swaps=1, swap_gain=mine - theirs, swap_gain_near=1 / theirs - 1 / mine)
        if view.rules.multi_play:
            terms["plays_more"] = len(played_with(view, move))
        _spending(terms, view, card, len(kept), replier)
    elif move.kind != "colour":
        _waiting(terms, view, move)
    _keeping(terms, view.deck, odds, kept)
    if colour != NO_COLOUR and replier == view.seat:
        _playing_again(terms, view, odds, kept, colour, top)
    elif colour != NO_COLOUR:
        _handing_over(terms, view, odds, kept, colour, top, replier)
    if style_of(view) == "classic":  # its weights for the rest are all 0
        return terms

    deck_terms.holding(terms, view, kept)
    if card is not None:
        deck_terms.playing(terms, view, odds, card, kept, colour)
    elif view.naming == "roulette":
        terms["common_colour"] = 4 * odds.share(view.deck.colour_bits[colour])
    if "swaps" in terms and giver is not None and card is not None:
        deck_terms.swapping(terms, view, card, kept, giver, rotates=move.target is None)
    if colour != NO_COLOUR and replier != view.seat:
        matches = view.deck.match_bits[colour][top]
        if view.partners:
            deck_terms.helping(terms, view, odds, colour, matches, replier)
        if replier not in view.partners:
            deck_terms.guarding(terms, view, odds, len(kept), matches, replier)
    return terms


def style_of(view: View) -> str:
    """Which weights suit the game. It goes by what a deck does, so a new deck gets those of the nearest."""
    style = "flip" if view.deck.is_two_sided else "limit" if view.deck.card_limit else "classic"
    return style + "/teams" if view.partners else style


def _runs_out(view: View, cards: list[Card], colour: Colour, top: Card) -> bool:
    """Whether this player, about to play again, can shed every card without giving up the turn."""
    deck = view.deck
    if len(cards) > 5 or colour == NO_COLOUR or sum(not deck.symbol_of[card].steers for card in cards) > 1:
        return False
    for card in set(cards) & deck.matches[colour][top]:
        rest, face = list(cards), deck.faces[card]
        rest.remove(card)
        if not rest:
            return True
        if replier_to(view, Move("play", card)) == view.seat and not is_bluff(deck, card, cards, colour):
            colours = face.palette if face.names_colour else [face.colour]
            if any(_runs_out(view, rest, following, card) for following in colours):
                return True
    return False


@cache
def _kind_of(face: Face, is_duel: bool) -> str | None:
    symbol = face.symbol
    if symbol.roulette:
        return "roulette"
    if symbol.flips:
        return "flip"
    if symbol.discards_colour:
        return "discard"
    if symbol.skips_everyone and not is_duel:
        return "skip_all"
    if symbol.punishes:
        return "wild_draw" if face.is_wild else "draw"
    if face.is_wild:
        return "wild"
    if symbol.reverses and not is_duel:
        return "reverse"
    return "skip" if symbol.steers else None


def _spending(terms: Terms, view: View, card: Card, kept: int, replier: Seat) -> None:
    """The worth of using this kind of card now rather than later."""
    face, counts = view.deck.faces[card], view.counts
    terms["points"] = 0 if face.is_wild and view.rules.free_wilds else face.points / 50
    kind = _kind_of(face, len(counts) == 2)
    if kind is None:
        return
    terms[kind] = 1
    terms[kind + "_self_near"] = 1 / kept
    terms[kind + "_next_near"] = 1 / counts[view.neighbour(1)]
    if face.is_wild:
        terms["spare_wild"] = view.hand[-2] in view.deck.wilds
        terms["wild_rival_near"] = 1 / counts[view.shortest_rival()]
    if face.symbol.steers and replier != view.seat and replier not in view.partners:
        terms["turn_to_near"] = 1 / counts[replier]


def _waiting(terms: Terms, view: View, move: Move) -> None:
    """Drawing or taking a penalty by choice, or passing with a card that could be played."""
    if view.penalty:
        terms.update(takes=1, takes_cards=view.penalty / 10, takes_near=view.penalty / len(view.hand))
        terms["takes_loaded"] = deck_terms.load(view, len(view.hand) + view.penalty)
        return
    terms["draws" if move.kind == "draw" else "passes"] = 1
    terms["draws_loaded"] = deck_terms.load(view, len(view.hand))
    terms["waits_self_near"] = 1 / len(view.hand)
    terms["waits_next_near"] = 1 / view.counts[view.neighbour(1)]


def _keeping(terms: Terms, deck: Deck, odds: Odds, kept: Sequence[Card]) -> None:
    """How easy the remaining cards will be to play."""
    coloured = [card for card in kept if card not in deck.wilds]
    colours = [deck.colour_of[card] for card in coloured]
    wilds = len(kept) - len(coloured)
    cover = odds.share(_links(deck, coloured))
    terms["cover"] = cover
    terms["cover_self_near"] = cover / len(kept)
    terms["colours"] = len(set(colours))
    terms["colours_with_wild"] = terms["colours"] / len(kept) if wilds else 0
    terms["ends_on_wild"] = not coloured
    terms["nearly_ends_on_wild"] = wilds > 0 and len(coloured) == 1
    numbered = {deck.colour_of[card] for card in coloured if card in deck.numbers}
    terms["lone_actions"] = len([colour for colour in colours if colour not in numbered])


def _playing_again(terms: Terms, view: View, odds: Odds, kept: Sequence[Card], colour: Colour, top: Card) -> None:
    deck = view.deck
    follow_ups = deck.matches[colour][top].intersection(kept) - deck.wilds
    if not follow_ups:
        terms["chains_to_wild" if kept[-1] in deck.wilds else "stranded"] = 1
        terms["stranded_blocks"] = odds.holds_none(view.neighbour(1), deck.match_bits[colour][top])
        return
    terms["chains"] = 1
    terms["chains_to_action"] = any(card not in deck.numbers for card in follow_ups)
    terms["chains_to_number"] = any(card in deck.numbers for card in follow_ups)
    terms["chain_length"] = min(len(follow_ups), 3) / 3
    terms["chain_blocks"] = max(
        odds.holds_none(view.neighbour(1), deck.match_bits[deck.colour_of[card]][card]) for card in follow_ups
    )


def _handing_over(
    terms: Terms, view: View, odds: Odds, kept: Sequence[Card], colour: Colour, top: Card, replier: Seat
) -> None:
    """What the others can do with the card that is left on top, and whether this player can follow them."""
    deck, of_colour = view.deck, view.deck.colour_bits[colour]
    counts, matches, near = view.counts, deck.match_bits[colour][top], 1 / len(kept)
    blocks = lacks = 0.0
    if replier not in view.partners:
        blocks, lacks = odds.holds_none(replier, matches), odds.holds_none(replier, of_colour)
        terms["blocks"] = blocks
        terms["blocks_near"] = blocks / counts[replier]
        terms["lacks_colour"] = lacks
        terms["their_colour"] = odds.expected(replier, of_colour)
        terms["named_colour"] = view.tells[replier].named == colour
    terms["colour_left"] = 4 * odds.share(of_colour)
    terms["rank_left"] = 13 * odds.share(matches & ~deck.wild_bits & ~of_colour)

    followers = [card for card in kept if deck.colour_of[card] == colour]
    if same := len(followers):
        terms["follows"] = 1
        terms["follows_self_near"] = near
        terms["follows_blocked"] = blocks
        terms["follows_with_wild"] = kept[-1] in deck.wilds
        terms["follows_twice"] = same > 1
        terms["colour_share"] = same * near
        terms["colour_lead"] = min(same, 5) * lacks
        terms["follows_with_action"] = not deck.numbers.issuperset(followers)

    if len(counts) == 2:
        replies = odds.expected(replier, matches)
        answerable = odds.expected(replier, matches & _links(deck, kept)) / replies if replies else 0
        terms["answers_reply"] = (1 - blocks) * answerable
        return
    step = -view.direction if replier == view.neighbour(-1) and deck.symbol_of[top].reverses else view.direction
    later = (replier + step) % len(counts)
    if later != view.seat and later not in view.partners:
        terms["blocks_later"] = odds.holds_none(later, of_colour)
        terms["blocks_later_near"] = terms["blocks_later"] / counts[later]
    terms["blocks_leaders"] = sum(
        odds.holds_none(seat, of_colour) / count
        for seat, count in enumerate(counts)
        if count <= 2 and seat not in (view.seat, replier, later, *view.partners)
    )


def _links(deck: Deck, cards: Sequence[Card]) -> int:
    """The cards on which one of these could be played without spending a wild."""
    links = 0
    for card in cards:
        links |= deck.link_bits[card]
    return links
