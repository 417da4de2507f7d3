"""Sharp's move and the reason for it.

The move is compared with the best alternative, theme by theme. The themes that won it the most score are put into
words, and a theme speaks only when what it would say is true of the position.
"""

from collections.abc import Sequence

from msgspec import Struct

from solvers.uno import deck_reasons, reasons, sharp
from solvers.uno.cards import COLOUR_NAMES, Card, Colour, Symbol
from solvers.uno.legal import DRAWN_CARD_IS_USELESS, ROUND_OVER
from solvers.uno.odds import Odds
from solvers.uno.outlook import cards_kept, colour_after, hand_giver, played_with, replier_to, victim_of
from solvers.uno.reasons import Contest, Option
from solvers.uno.sentences import instruction
from solvers.uno.state import CALL_UNO, IllegalMove, Move
from solvers.uno.terms import THEMES, terms_of
from solvers.uno.view import View
from solvers.wording import Text, joined

_SHARE_WORTH_SAYING = 0.3  # of the margin between two moves
_CLOSE_CALL = 1.0  # in points of score
_VOICES = reasons.VOICES | deck_reasons.VOICES


class Advice(Struct, frozen=True):
    move: Move
    action: Text  # "Play Green 4."
    reason: Text  # "Dita drew on green last turn."


def advise(view: View, names: Sequence[str]) -> Advice:
    """Raises IllegalMove if the player has nothing to decide now."""
    if view.phase == "over":
        raise IllegalMove(ROUND_OVER)
    names = [names[seat] for seat in view.seats]
    if view.turn == view.seat:
        move, reason = _on_my_turn(view, names)
    elif view.catchable == view.seat:
        move, reason = CALL_UNO, Text("You have one card left, and can be caught until you call.")
    elif view.playable and view.swap_gain(view.top) >= 0:
        move = sharp.best_move(view)
        reason = Text("It is identical to the top card, so you need not wait for your turn.")
    else:
        raise IllegalMove(Text("Ask for a hint when it is your turn."))
    must_call = len(view.hand) == 2 and not (view.called[view.seat] or view.rules.auto_uno)
    call_first = must_call and hand_giver(view, move) is None
    return Advice(view.for_the_round(move), instruction(move, view, names, call_first=call_first), reason)


def _on_my_turn(view: View, names: Sequence[str]) -> tuple[Move, Text]:
    odds, weights = Odds(view), sharp.weights_for(view)
    options = [_option(view, odds, each) for each in sharp.candidates(view)]
    options.sort(key=lambda option: -sharp.score(option.terms, weights))
    best, *others = options
    return best.move, _reason(view, names, odds, best, others)


def _option(view: View, odds: Odds, move: Move) -> Option:
    terms = terms_of(view, odds, move)
    return Option(move, terms, cards_kept(view, move), colour_after(view, move), replier_to(view, move))


def why_rather(view: View, names: Sequence[str], move: Move, other: Move) -> Text:
    """The reason for sharp's move over any other legal one. `names` are by the view's seats."""
    if reason := plain_reason(view, names, move, other):
        return reason
    _, cost = sharp.judge(view, other, sharp.candidates(view))
    return Text("It is a close call.") if cost < _CLOSE_CALL else Text("Several small things favour it.")


def plain_reason(view: View, names: Sequence[str], move: Move, other: Move) -> Text | None:
    """As `why_rather`, but None if no one thing decided it."""
    odds = Odds(view)
    best, worse = _option(view, odds, move), _option(view, odds, other)
    if "goes_out" in best.terms:
        return _going_out(view, names, best)
    if other.card is not None and other.card not in view.honest_cards():
        return _bluffing(view, other.card)
    if view.phase == "penalty" and None in (move.card, other.card):
        return _facing_penalty(view, names, move)
    if other not in sharp.candidates(view):
        return Text("Playing sheds a card, and there is little to gain by waiting.")
    said = _deciding(Contest(view, names, odds, best, worse))
    return joined(said[:2]) if said else None


def _bluffing(view: View, card: Card) -> Text:
    values = {"card": view.deck.name_of(card), "colour": COLOUR_NAMES[view.colour]}
    return Text("Your {card} would be a bluff, since you hold {colour}.", **values)


def _reason(view: View, names: Sequence[str], odds: Odds, best: Option, others: list[Option]) -> Text:
    move, weights = best.move, sharp.weights_for(view)
    if "goes_out" in best.terms:
        return _going_out(view, names, best)

    # Waiting is worth a word only when the card is one that a player might want to hold back.
    is_spare = move.card not in view.deck.wilds and "swaps" not in best.terms
    if move.card is not None and (is_spare or view.phase == "penalty"):
        others = [option for option in others if option.move.card is not None]
    said = []
    if view.phase == "penalty" and move.card is None:
        return _facing_penalty(view, names, move)
    if move.kind != "colour" and all(option.move.card == move.card for option in others):
        said.append(_no_choice(view, names, move))
    # Up to three questions are open: why this sort of card, why this colour or hand, and why not a card much like it.
    rivals: dict[int, Option] = {}
    for option in others:
        question = 1 if option.move.card == move.card else 2 if _sort_of(view, option) == _sort_of(view, best) else 0
        rivals.setdefault(question, option)
    answers = [_deciding(Contest(view, names, odds, best, rivals[question])) for question in sorted(rivals)]
    said += [answer[0] for answer in answers if answer] + [words for answer in answers for words in answer[1:]]
    if said:
        return joined(list(dict.fromkeys(said))[:2])
    alternative = instruction(others[0].move, view, names)
    if sharp.score(best.terms, weights) - sharp.score(others[0].terms, weights) < _CLOSE_CALL:
        return Text("It is a close call. Next best: {instruction}", instruction=alternative)
    return Text("Several small things favour it. Next best: {instruction}", instruction=alternative)


def _sort_of(view: View, option: Option) -> tuple[Colour, Symbol | str]:
    """Numbers of one colour are one sort of card."""
    if (card := option.move.card) is None:
        return option.colour, "waiting"
    return option.colour, "number" if card in view.deck.numbers else view.deck.symbol_of[card]


def _deciding(contest: Contest) -> list[Text]:
    """What the themes that favour the best move say, the weightiest first. Slight ones keep quiet."""
    view, _, _, best, other = contest
    weights = sharp.weights_for(view)
    leads = {
        theme: sum(weights[term] * (best.term(term) - other.term(term)) for term in terms)
        for theme, terms in THEMES.items()
    }
    if theme := _only_theme(contest):
        return [words] if leads[theme] > 0 and (words := _VOICES[theme](contest)) else []
    enough = max(1e-9, sum(leads.values()) * _SHARE_WORTH_SAYING)
    themes = sorted((theme for theme in leads if leads[theme] >= enough), key=lambda theme: -leads[theme])
    return [words for theme in themes if (words := _VOICES[theme](contest))]


def _only_theme(contest: Contest) -> str | None:
    """Where the other themes would speak of a hand or a top card that is about to change."""
    view, _, _, best, other = contest
    if hand_giver(view, best.move) is not None or hand_giver(view, other.move) is not None:
        return "swapping"
    if view.naming == "roulette":
        return "roulette"
    if played_with(view, best.move) or played_with(view, other.move):
        return "multi_play"
    return "flipping" if "flip" in best.terms else None


def _going_out(view: View, names: Sequence[str], best: Option) -> Text:
    if not best.kept and len(view.hand) > 1:
        return Text("It lets you shed all of your cards in this turn.")
    if not best.kept and view.gone_out:
        return Text("It is your last card, so it takes the next place.")
    if not best.kept:
        return Text("It is your last card, so it wins the round.")
    name = names[view.neighbour(1)]
    if view.rules.stacking or view.rules.jump_in:
        return Text("You can play out your whole hand from here, unless {name} has a card to cut in with.", name=name)
    return Text("You can play out your whole hand from here before {name} gets another turn.", name=name)


def _no_choice(view: View, names: Sequence[str], move: Move) -> Text:
    if view.phase == "penalty":
        return _facing_penalty(view, names, move)
    if move.card is None and view.playable:
        return _bluffing(view, view.playable[0])
    if move.card is None:
        return DRAWN_CARD_IS_USELESS if view.phase == "drawn" else Text("None of your cards can be played.")
    if view.phase == "drawn" and view.rules.force_play:
        return Text("A drawn card that fits must be played.")
    if view.phase == "drawn":
        return Text("It fits, and passing would gain nothing.")
    if set(view.playable) == {move.card}:
        return Text("It is the only card that you can play.")
    return Text("It is the only card that you can play without bluffing.")


def _facing_penalty(view: View, names: Sequence[str], move: Move) -> Text:
    symbols = view.deck.symbol_of
    if move.card is not None and victim_of(view, symbols[move.card]) == view.seat:
        return Text("It comes back to you, and you can then stack another card on it.")
    if move.card is not None:
        return Text.plural(
            "Stacking saves you {count} card, and {name} will face {total}.",
            "Stacking saves you {count} cards, and {name} will face {total}.",
            count=view.penalty,
            name=names[victim_of(view, symbols[move.card])],
            total=view.penalty + symbols[move.card].draws,
        )
    if view.playable and move.kind == "draw" and view.challengeable is None:
        card = view.deck.name_of(view.playable[-1])
        if victim_of(view, symbols[view.playable[-1]]) == view.seat:
            return Text("With two players, your {card} would hit you.", card=card)
        return Text("Taking this penalty keeps your {card} for a worse one.", card=card)
    if view.challengeable is None:
        return Text("You have no card that you can stack on it.")
    seat, colour = view.challengeable
    values = {"name": names[seat], "colour": COLOUR_NAMES[colour]}
    if move.kind != "challenge":
        return Text(
            "There is too little sign that {name} bluffed, and a failed challenge costs 2 more cards.", **values
        )
    if view.bluffed[seat]:
        return Text("{name} has bluffed before in this round, and may well hold {colour}.", **values)
    return Text("Going by the cards seen so far, {name} may well hold {colour}.", **values)
