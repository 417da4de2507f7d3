"""From a game to what its pictures may know of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from bot.chat import Painter, Picture
from bot.commands.uno.log import in_words, is_done_to, since_last_turn
from bot.commands.uno.session import Session
from bot.render.uno import HandView, SeatView, Step, TableView, draw_hand, draw_table
from solvers.uno.legal import playable_cards
from solvers.uno.secrecy import as_seen_by
from solvers.uno.state import Event, Round
from solvers.uno.table import Finish
from solvers.uno.view import backs_seen_by, pile_back
from solvers.wording import Language


def _on_the_spot(draw: Callable[[Language], Picture]) -> Painter:
    """Cards take about a millisecond to draw, and handing them to a worker would cost as much again."""

    async def paint(language: Language) -> Picture:
        return draw(language)

    return Painter(paint)


def hand_painter(view: HandView) -> Painter:
    return _on_the_spot(partial(draw_hand, view))


def table_painter(session: Session) -> Painter | None:
    table = session.table
    if table.round:
        round = as_seen_by(table.round, None)
        seats = tuple(_with_score(session, seat, view) for seat, view in enumerate(_seats_now(session, round)))
        view = TableView(
            round.top, round.colour, round.direction > 0, seats, round.turn, round.penalty, deck=round.deck
        )
    elif table.finish and table.outcome != "removed":
        view = _last_table(session, table.finish)
    else:
        return None
    return _on_the_spot(partial(draw_table, view))


def _with_score(session: Session, seat: int, view: SeatView) -> SeatView:
    return replace(view, score=session.table.chairs[seat].score) if session.table.target else view


def _last_table(session: Session, finish: Finish) -> TableView:
    """The match's winner has the crown, and a round's places are not set beside a match's totals."""
    table, scores = session.table, finish.scores or session.table.scores
    winner = (table.match_winners or [finish.winner])[0]
    players = list(dict.fromkeys([*finish.cards_left, winner]))  # who may have left
    seats = tuple(
        SeatView(
            name=session.name_of(player),
            cards=finish.cards_left.get(player, 0),
            computer=player < 0 or any(each.player == player and each.by_stand_in for each in table.finishers),
            score=scores.get(player, 0) if table.target else None,
            place=table.place_of(player) if table.rules.play_on and not (table.target or table.rules.teams) else None,
            team=finish.sides.get(player),
            is_put_out=player in finish.put_out,
        )
        for player in players
    )
    view = TableView(finish.top, finish.colour, True, seats, None, winner=players.index(winner), deck=table.rules.deck)
    return replace(view, is_match_over=bool(table.match_winners))


def _seats(session: Session, round: Round, players: Sequence[int]) -> list[SeatView]:
    return [
        SeatView(
            name=session.name_of(player),
            cards=len(round.hands[seat]),
            computer=player < 0,
            called_uno=round.called[seat],
            team=seat % 2 if round.rules.teams else None,
            is_put_out=seat in round.put_out,
        )
        for seat, player in enumerate(players)
    ]


def _seats_now(session: Session, round: Round) -> list[SeatView]:
    table = session.table
    seats = _seats(session, round, [chair.player for chair in table.chairs])
    for seat, chair in enumerate(table.chairs):
        place, has_stand_in = table.place_of(chair.player), chair.is_away and not table.is_paused
        if place or has_stand_in:
            seats[seat] = replace(seats[seat], place=place, computer=seats[seat].computer or has_stand_in)
    return seats


def hand_view(session: Session, round: Round, seat: int) -> HandView:
    """`round` is as this seat may see it."""
    chair = session.table.chairs[seat]
    view, events = _position(round, seat, _seats_now(session, round)), since_last_turn(session.table, chair.player)
    return replace(
        view,
        drawn=chair.drew if view.drawn is None and chair.drew in view.cards else view.drawn,
        trail=tuple(step for event in events for step in _steps(session, event, chair.player)),
        told=tuple(in_words(session, event) for event in events),
    )


def past_hand_view(session: Session, round: Round, seat: int, players: Sequence[int]) -> HandView:
    return _position(round, seat, _seats(session, round, players))


def _position(round: Round, seat: int, seats: list[SeatView]) -> HandView:
    mine, backs = round.turn == seat, backs_seen_by(round, seat)
    for other in range(len(seats)):
        is_partner = other != seat and other in round.team_of(seat)
        if is_partner or backs[other]:
            seats[other] = replace(seats[other], faces=tuple(round.hands[other]) * is_partner, backs=backs[other])
    order = [(seat + step * round.direction) % len(seats) for step in range(len(seats))]
    return HandView(
        cards=tuple(round.hands[seat]),
        playable=frozenset(playable_cards(round, seat)),
        top=round.top,
        colour=round.colour,
        your_turn=mine,
        drawn=round.drawn if mine else None,
        penalty=round.penalty,
        deck=round.deck,
        seats=tuple(seats[other] for other in order),
        turn=order.index(round.turn),
        clockwise=round.direction > 0,
        pile_back=pile_back(round),
    )


def _steps(session: Session, event: Event, viewer: int) -> Iterator[Step]:
    """An event as the picture shows it, under the name of whoever it happened to."""
    player = event.other if event.kind in ("caught", "guilty") and event.other is not None else event.who
    name = None if player == viewer else session.name_of(player)
    step = partial(Step, name=name, hits_you=is_done_to(event, viewer))
    match event.kind:
        case "played" | "jumped_in":
            yield step("card", card=event.card, colour=event.colour)
        case "drew" | "drew_and_passed":
            yield step("drew", count=event.count)
        case "penalised" | "revealed" | "innocent" | "guilty" | "caught":
            yield step("penalty", count=event.count)
        case "discarded":
            yield step("shed", count=event.count)
        case "skipped":
            yield step("skipped")
        case "skipped_everyone" if player != viewer:
            yield step("skipped", name=None)
        case "swapped" | "rotated":
            yield step("swapped")
        case "put_out":
            yield step("out")
