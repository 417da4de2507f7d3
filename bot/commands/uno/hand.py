"""A player's private panel, which is enough to play from."""

from functools import partial

from bot.chat import Later, Message, Painter, Row, bullet, lines, small
from bot.commands.uno import buttons, phrases, pictures
from bot.commands.uno.ending import ending_rows, ending_text
from bot.commands.uno.hand_buttons import REFRESH, choice, hand_rows
from bot.commands.uno.lobby_view import lobby_rows, lobby_text, what_is_awaited
from bot.commands.uno.log import blows_to
from bot.commands.uno.session import Session
from bot.render.uno import HandView, hand_lines
from solvers.uno.cards import COLOUR_NAMES
from solvers.uno.legal import objection, playable_cards, ways_out, what_to_do
from solvers.uno.rules import FAILED_CHALLENGE_PENALTY
from solvers.uno.secrecy import as_seen_by
from solvers.uno.state import CALL_UNO, CATCH, PASS, Round
from solvers.uno.table import Table
from solvers.wording import Markup, Template, Text, clipped, joined

_MOST_BLOWS_TOLD = 2
_LONGEST_READING = 1500  # characters, which leaves room for a hint
_CALL_NOW = Markup("**One card left: call UNO before you are caught!**")
_DRAWING_IS_FATAL = Markup("**Drawing puts you out of the round.**")
_NOTHING_FITS = Text("Nothing fits, so draw.")
_DREW_IN_VAIN, _DREW_EARLIER = Template("You drew {card}, which did not fit."), Template("Last turn you drew {card}.")


def panel(session: Session, player: int, note: Text | None = None) -> Message:
    table, game = session.table, session.game
    seat, picture = table.seat_of(player), None
    if seat is not None and table.round:
        round, card = as_seen_by(table.round, seat), table.chairs[seat].choosing_for
        if card is not None and card in playable_cards(round, seat):
            text, rows = choice(session, round, seat, card)
        else:
            text, rows = _text(session, round, seat), hand_rows(session, round, seat)
        text, picture = illustrated(session, player, text, pictures.hand_view(session, round, seat))
    else:
        text, rows = _without_a_hand(session, player)
        if table.is_private and _sees_pictures(session, player):
            picture = pictures.table_painter(session)
    member, key = game.players[player].member, session.panel_key(player)
    return Message(game.place, lines(text, note) if note else text, picture, rows, member, key, game.revision)


def illustrated(session: Session, player: int, text: Text, view: HandView) -> tuple[Text, Painter | None]:
    """With the hand's picture, or for a screen reader with all that it shows in words."""
    if _sees_pictures(session, player):
        return text, pictures.hand_painter(view)
    return lines(text, clipped(lines(*map(bullet, hand_lines(view))), _LONGEST_READING)), None


def _sees_pictures(session: Session, player: int) -> bool:
    return session.services.preferences.of(session.game.players[player].member).pictures


def panel_for_later(session: Session, player: int) -> Later:
    return Later(session.panel_key(player), session.game.revision, partial(panel, session, player))


def can_wait(before: Table, after: Table, player: int) -> bool:
    """Whether a panel that showed the table `before` still has the right cards and offers the right moves."""
    return _essentials(before, player) == _essentials(after, player) is not None


def _essentials(table: Table, player: int) -> object:
    seat, round = table.seat_of(player), table.round
    if seat is None or not round:
        return None
    # Only a move's button holds the step, and out of turn the only such move is jumping in.
    step = (table.step, len(table.chairs)) if round.turn == seat or playable_cards(round, seat) else None
    calls = [objection(round, seat, move) is None for move in (CALL_UNO, CATCH)]
    is_away = table.chairs[seat].is_away
    return round.hands[seat], is_away, table.is_paused, table.is_put_away, round.turn == seat, step, calls


def _without_a_hand(session: Session, player: int) -> tuple[Text, tuple[Row, ...]]:
    table = session.table
    if table.seat_of(player) is None and not table.is_private:
        return Text("You are no longer at this table."), ((buttons.ALL_GAMES,),)
    if table.finish or table.outcome:
        return ending_text(session), ending_rows(session, is_public=False)
    if table.is_private:
        return lobby_text(session), lobby_rows(session)
    start = [buttons.deal_button(session, buttons.START)] * (player == table.host and not table.objection_to_dealing)
    text = lines(Text("You are in. Your cards will appear here when they are dealt."), what_is_awaited(session))
    return text, ((*start, buttons.hand_button(session, REFRESH, "secondary")),)


def _text(session: Session, round: Round, seat: int) -> Text:
    """The picture tells the rest."""
    table, chair = session.table, session.table.chairs[seat]
    blows = list(dict.fromkeys(blows_to(session, chair.player)))
    news = joined(["💥", *blows[-_MOST_BLOWS_TOLD:]]) if blows else None
    if not blows and chair.drew is not None and chair.drew in round.hands[seat]:
        drew = _DREW_EARLIER if round.turn == seat else _DREW_IN_VAIN
        news = small(drew.fill(card=round.deck.name_of(chair.drew)))
    if table.is_paused:
        return phrases.turn_line(session, round)
    if chair.is_away:
        return Markup("**A computer is playing your hand** until you come back.")
    if seat in round.put_out:
        news = Markup("**You are out of this round,** but you can watch it here.")
    elif place := table.place_of(chair.player):
        news = Markup("**You are out, in place {number}.**", number=place)
    if round.turn == seat:
        prompt = phrases.against_the_clock(session, _task(round, seat))
    else:
        prompt = phrases.turn_line(session, round)
    match = small(*phrases.progress(table)) if table.is_private and table.target else None
    return lines(news, prompt, _CALL_NOW if round.catchable == seat else None, match)


def _task(round: Round, seat: int) -> Text:
    playable, top = playable_cards(round, seat), phrases.top_card(round)
    if round.drawn is not None:
        card = round.deck.name_of(round.drawn)
        if not playable:  # as an earlier release left it
            return Markup("**You drew {card}.** It cannot be played, so pass.", card=card)
        if objection(round, seat, PASS):
            return Markup("**You drew {card}.** Play it.", card=card)
        return Markup("**You drew {card}.** Play it, or pass.", card=card)
    if round.phase == "penalty":
        ways = ways_out(round.penalty, bool(playable), bool(round.evidence)) if round.penalty else what_to_do(round)
        limit = round.deck.card_limit
        warning = _DRAWING_IS_FATAL if limit and len(round.hands[seat]) + round.penalty >= limit else None
        return joined([Markup("**You face {card}.**", card=top), ways, warning, _terms_of_challenge(round)])
    if round.phase != "turn":
        return joined([Markup("**Your turn.**"), what_to_do(round)])
    return joined([Markup("**Your turn** on **{card}**.", card=top), None if playable else _NOTHING_FITS])


def _terms_of_challenge(round: Round) -> Text | None:
    if not round.evidence:
        return None
    return Text(
        "If they held a {colour} card they draw instead; if not, you draw {extra} more.",
        colour=COLOUR_NAMES[round.evidence.colour],
        extra=FAILED_CHALLENGE_PENALTY,
    )
