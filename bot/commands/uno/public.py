"""What the whole channel sees of a table. Until a round is over, nothing here may read a hand, except to count it."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat import (
    Button,
    Key,
    Menu,
    MenuOption,
    Message,
    Painter,
    Picture,
    Placing,
    Row,
    Style,
    bold,
    bullet,
    heading,
    lines,
    small,
)
from bot.commands.core.controls import control_id
from bot.commands.records.medals import places_of
from bot.commands.uno.log import recent_moves
from bot.commands.uno.session import Session
from bot.render.uno import SeatView, TableView, draw_table
from solvers.uno.cards import COLOUR_NAMES, NO_COLOUR
from solvers.uno.deck import Deck
from solvers.uno.sentences import HOUSE_RULES, card_list, house_rule_names
from solvers.uno.setup import Rules
from solvers.uno.state import Round
from solvers.uno.table import Finish
from solvers.wording import Language, Markup, Raw, Text, joined, listed

MY_HAND, NEXT_ROUND = Text("My hand"), Text("Next round")
LEAVE, END, REMOVE_COMPUTER = Text("Leave"), Text.meaning("close the table", "End"), Text("Remove computer")
_JOIN, _CALL, _CATCH = Text("Join"), Text("UNO!"), Text("Catch")
_MOST_CARDS_NAMED = 36  # in an ending, which must fit a message whatever ten players held
_ENDING_LOG_CHARACTERS = 450
_CLOSINGS = {
    "ended": Markup("This game was ended. Open a new one with `/uno new`."),
    "expired": Markup("This table closed, as nobody had used it for a while. Open a new one with `/uno new`."),
    "deserted": Markup("This game ended, as no people were left at the table. Open a new one with `/uno new`."),
}


def table_message(session: Session, placing: Placing = Placing.EDIT) -> Message:
    table, game = session.table, session.game
    if table.round:
        text, rows = _play_text(session, table.round), _play_rows(session)
    elif table.outcome in _CLOSINGS:
        scores = _scoreboard(session) if any(chair.score for chair in table.chairs) else None
        text, rows = lines(heading("UNO"), _CLOSINGS[table.outcome], scores), ()
    elif table.finish:
        text, rows = finish_text(session, table.finish), _finish_rows(session)
    else:
        text, rows = _lobby_text(session), _lobby_rows(session)
    return Message(game.place, text, _painter(session), rows, key=Key(game.id), revision=game.revision, placing=placing)


def hand_button(session: Session, label: Text, style: Style = "primary") -> Button:
    return Button(control_id("uno.hand", session.game.id), label, style)


def deal_button(session: Session, label: Text) -> Button:
    return Button(control_id("uno.deal", session.game.id, session.table.round_number), label, "primary")


def call_button(session: Session) -> Button:
    return Button(control_id("uno.call", session.game.id), _CALL, "danger")


def catch_button(session: Session) -> Button:
    return Button(control_id("uno.catch", session.game.id), _CATCH)


def _asking_button(session: Session, label: Text, question: str) -> Button:
    """For what cannot be undone, so that a stray thumb gets only a private question."""
    return Button(control_id("uno.ask", session.game.id, question), label)


def _seating_buttons(session: Session) -> tuple[Button, ...]:
    game, table, seats = session.game.id, session.table, len(session.table.chairs)
    join = Button(control_id("uno.join", game), _JOIN, disabled=table.is_full)
    if table.round or (table.round_number and len(table.people) == 1):
        leave = _asking_button(session, LEAVE, "leave")
    else:
        leave = Button(control_id("uno.leave", game, table.round_number), LEAVE)
    if table.round:
        return join, leave
    return join, leave, Button(control_id("uno.add", game, seats), Text("Add computer"), disabled=table.is_full)


def _host_buttons(session: Session) -> tuple[Button, ...]:
    table, end = session.table, _asking_button(session, END, "end")
    if not table.computers or not table.can_spare_a_seat:
        return (end,)
    if table.round_number:
        return _asking_button(session, REMOVE_COMPUTER, "remove"), end
    return Button(control_id("uno.remove", session.game.id, len(table.chairs)), REMOVE_COMPUTER), end


def _format(target: int | None) -> Text:
    if not target:
        return Text("one round")
    return Text.plural("first to {count} point", "first to {count} points", count=target)


def _rules_line(rules: Rules) -> Text:
    names = house_rule_names(rules)
    return Text("House rules: {rules}", rules=listed(names)) if names else Text("Classic rules")


def _deadline(session: Session) -> Text:
    return session.services.timestamp(session.table.deadline or session.now)


def _lobby_text(session: Session) -> Text:
    table, seats = session.table, []
    for chair, name in zip(table.chairs, session.seat_names(), strict=True):
        if chair.player == table.host:
            name = Markup("{name} (host)", name=name)
        seats.append(bullet(name if chair.is_person else f"{name} ({table.strategy})"))
    if table.has_enough_players:
        prompt = Markup("{name} presses **Start** when everyone is in.", name=session.shown_name(table.host))
    else:
        prompt = Markup("Waiting for someone to **Join**, or for a computer to be added.")
    pace = Text("{seconds} s a turn", seconds=table.turn_seconds)
    footer = small(_rules_line(table.rules), pace, Markup("closes {when} if idle", when=_deadline(session)))
    return lines(heading(joined(["UNO", _format(table.target)], " · ")), *seats, prompt, footer)


def _lobby_rows(session: Session) -> tuple[Row, ...]:
    options = tuple(
        MenuOption(field, name, description, selected=getattr(session.table.rules, field))
        for field, (name, description) in HOUSE_RULES.items()
    )
    return (
        (*_seating_buttons(session), deal_button(session, Text("Start"))),
        _host_buttons(session),
        Menu(control_id("uno.rules", session.game.id), Text("House rules"), options, least=0, most=len(options)),
    )


def card_counts(session: Session, round: Round, seats: Iterable[int]) -> Text:
    chairs = session.table.chairs
    return joined((_card_count(session.shown_name(chairs[s].player), len(round.hands[s])) for s in seats), ", ")


def _card_count(name: str, cards: int) -> Text:
    return joined([name, Raw(f"({cards})")], "\u00a0")


def top_card(round: Round) -> Text:
    top = round.deck.faces[round.top]
    if not top.is_wild or round.colour == NO_COLOUR:
        return top.name
    return Text("{card} ({colour})", card=top.name, colour=COLOUR_NAMES[round.colour])


def turn_line(session: Session, round: Round) -> Text:
    table = session.table
    name = session.shown_name(table.chairs[round.turn].player)
    if table.is_paused:
        when = _deadline(session)
        return Markup("**Paused:** everyone is away. The game ends {when} unless someone comes back.", when=when)
    if table.person_to_move is None:
        return Markup("**{name}** is about to move…", name=name)
    return against_the_clock(session, _task(name, round))


def _task(name: str, round: Round) -> Text:
    if round.colour == NO_COLOUR:
        return Markup("**{name}** to name the colour.", name=name)
    if round.penalty:
        return Markup.plural(
            "**{name}** faces {count} card.", "**{name}** faces {count} cards.", count=round.penalty, name=name
        )
    return Markup("**{name}** to play on **{card}**.", name=name, card=top_card(round))


def against_the_clock(session: Session, task: Text) -> Text:
    return joined([task, _time_limit(session.services.timestamp(session.table.turn_deadline))])


def _time_limit(when: Text) -> Text:
    return Markup("Time runs out {when}.", when=when)


def _play_text(session: Session, round: Round) -> Text:
    table = session.table
    title, footer = _title(table.round_number, table.target), _footer(table.rules, session.shown_name(table.host))
    return lines(title, recent_moves(session), turn_line(session, round), footer)


def _title(round_number: int, target: int | None) -> Text:
    progress = [Text("round {number}", number=round_number), _format(target)] if target else []
    return heading(joined(["UNO", *progress], " · "))


def _footer(rules: Rules, host: str) -> Text:
    return small(_rules_line(rules), Markup("host: {name}", name=host))


def _play_rows(session: Session) -> tuple[Row, ...]:
    # Catch is always on offer: lighting it up would do the noticing for everyone.
    calls = () if session.table.rules.auto_uno else (call_button(session), catch_button(session))
    return (hand_button(session, MY_HAND), *calls), (*_seating_buttons(session), *_host_buttons(session))


def _scoreboard(session: Session) -> Text:
    """By score, or where the round was played for places, by place."""
    table, finish = session.table, session.table.finish
    players = [chair.player for chair in sorted(table.chairs, key=lambda chair: -chair.score)]
    order: list[int] = []
    if finish and table.rules.play_on:
        order = [each.player for each in table.finishers] + [player for player, n in finish.cards_left.items() if n]
    marks, scores = dict(zip(order, places_of(order), strict=True)), []
    for player in dict.fromkeys(order + players):
        score = joined([session.shown_name(player), bold(table.score_of(player))], ": ")
        scores.append(
            bullet(joined([marks.get(player), score, finish and _cards_held(finish, player, table.rules.deck)]))
        )
    return lines(*scores)


def _cards_held(finish: Finish, player: int, deck: Deck) -> Text | None:
    if not (left := finish.cards_left.get(player)):
        return None
    if player not in finish.hands:  # format 1 kept only the count
        return Text.plural("({count} card left)", "({count} cards left)", count=left)
    most = _MOST_CARDS_NAMED // sum(map(bool, finish.hands.values()))
    return Text("(held {cards})", cards=card_list(finish.hands[player], deck, most))


def keepsake(session: Session, finish: Finish) -> Message:
    """A round's ending, to stay in the channel once the table has moved on."""
    return Message(session.game.place, finish_text(session, finish, is_past=True))


def finish_text(session: Session, finish: Finish, *, is_past: bool = False) -> Text:
    table, winner, footer = session.table, session.shown_name(finish.winner), None
    if not table.outcome:
        closing = None if is_past else Markup("closes {when} if idle", when=_deadline(session))
        footer = small(Text("Round {number}", number=table.round_number), _format(table.target), closing)
    elif table.target:
        footer = Markup.plural(
            "**{name} wins the match** after {count} round!",
            "**{name} wins the match** after {count} rounds!",
            count=table.round_number,
            name=session.shown_name(table.leader.player),
        )
    title = heading(Markup("🏆 {name} wins the round", name=winner))
    return lines(recent_moves(session, _ENDING_LOG_CHARACTERS), title, _scoreboard(session), footer)


def _finish_rows(session: Session) -> tuple[Row, ...]:
    if session.table.outcome:
        return ((Button(control_id("uno.rematch", session.game.id), Text("Rematch"), "primary"),),)
    return (deal_button(session, NEXT_ROUND), *_seating_buttons(session)), _host_buttons(session)


def _painter(session: Session) -> Painter | None:
    table = session.table
    round, finish = table.round, table.finish

    def seat_view(seat: int, cards: int, called: bool) -> SeatView:
        chair = table.chairs[seat]
        score = chair.score if table.target else None
        is_computer = not chair.is_person or (chair.is_away and not table.is_paused)
        place = table.place_of(chair.player) if table.rules.play_on else None
        return SeatView(session.name_of(chair.player), cards, is_computer, called, score, place)

    if round:
        seats = tuple(seat_view(seat, len(hand), round.called[seat]) for seat, hand in enumerate(round.hands))
        view = TableView(
            round.top, round.colour, round.direction > 0, seats, round.turn, round.penalty, deck=round.deck
        )
    elif finish and table.outcome in (None, "finished") and list(finish.cards_left) == [c.player for c in table.chairs]:
        seats = tuple(seat_view(seat, cards, False) for seat, cards in enumerate(finish.cards_left.values()))
        view = TableView(
            finish.top, finish.colour, True, seats, None, winner=table.seat_of(finish.winner), deck=table.rules.deck
        )
    else:
        return None
    return on_the_spot(partial(draw_table, view))


def on_the_spot(draw: Callable[[Language], Picture]) -> Painter:
    """Cards take under a millisecond to draw, and handing them to a worker would cost as much again."""

    async def paint(language: Language) -> Picture:
        return draw(language)

    return Painter(paint)
