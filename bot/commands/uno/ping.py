"""Calling a player who has not noticed their turn. An edit notifies nobody, so this is a message of its own."""

from bot.chat import Key, Message, Placing, lines, small
from bot.commands.uno import buttons, phrases
from bot.commands.uno.session import Session
from solvers.uno.secrecy import as_seen_by
from solvers.uno.state import Round
from solvers.wording import NOTHING, Markup, Raw, Text, joined

_CLOSE_TO_WINNING = 2  # cards


def ping_message(session: Session, placing: Placing = Placing.EDIT) -> Message:
    """Enough to play from when talk has pushed the table off the screen; or its removal, if nobody is to be called."""
    game, round, player = session.game, session.table.round, session.pinged
    key = Key(game.id, "ping")
    person = None if player is None else game.players.get(player)
    if not round or not person or not session.services.preferences.of(person.member).pings:
        return Message(game.place, NOTHING, key=key, revision=game.revision, placing=Placing.REMOVE)
    member, round = person.member, as_seen_by(round, None)
    text = lines(phrases.against_the_clock(session, _call(round, Raw(f"<@{member}>"))), _leaders(session, round))
    rows = ((buttons.hand_button(session, buttons.MY_HAND),),)
    return Message(game.place, text, None, rows, key=key, revision=game.revision, pings=(member,), placing=placing)


def _call(round: Round, mention: Text) -> Text:
    call = Markup("{name}, it is your turn on **{card}**.", name=mention, card=phrases.top_card(round))
    if not round.penalty:
        return call
    return joined([call, Text.plural("You face {count} card.", "You face {count} cards.", count=round.penalty)])


def _leaders(session: Session, round: Round) -> Text:
    seats = sorted((len(hand), seat) for seat, hand in enumerate(round.hands) if hand)
    close = [seat for cards, seat in seats if cards <= _CLOSE_TO_WINNING]
    if close:
        return Markup(
            "Close to winning, with cards held: {players}", players=phrases.card_counts(session, round, close)
        )
    return small(Markup("Fewest cards: {players}", players=phrases.card_counts(session, round, [seats[0][1]])))
