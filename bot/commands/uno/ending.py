"""How a round, a match or a table ended, and what to do next."""

from collections.abc import Iterator, Sequence

from bot.chat import Button, Message, Row, bold, bullet, heading, in_rows, lines, small
from bot.commands.core.controls import control_id
from bot.commands.records.ranks import badge, ranks_of
from bot.commands.uno import buttons, phrases
from bot.commands.uno.log import recent_moves
from bot.commands.uno.session import Session
from solvers.uno.levels import LEVELS, STRATEGY_OF
from solvers.uno.sentences import card_list
from solvers.uno.table import Finish
from solvers.wording import Markup, Template, Text, joined, listed

WITH_CHANGES = "change"  # in place of a level, in a rematch's button
_MOST_CARDS_NAMED = 30  # an ending must fit a message whatever ten players held
_LOG_CHARACTERS = 200
_CARDS_LEFT = Template("({count} card left)", "({count} cards left)")
_CLOSINGS = {
    "ended": Text("This game was ended."),
    "expired": Text("This table closed, as nobody had used it for a while."),
    "deserted": Text("This game ended, as no people were left at the table."),
    "removed": Text("A moderator removed this table."),
}


def ending_text(session: Session) -> Text:
    """A finished round's result stands, whatever has happened to the table since."""
    table, closing = session.table, _CLOSINGS.get(session.table.outcome or "")
    if table.outcome == "removed":
        return lines(heading("UNO"), closing)
    if table.finish:
        return lines(_result(session, table.finish), closing or _next_round(session, table.finish))
    scores = sorted(table.scores.items(), key=lambda item: -item[1]) if any(table.scores.values()) else []
    return lines(phrases.title(table), closing, *(bullet(_score(session, *each)) for each in scores))


def keepsake(session: Session, finish: Finish) -> Message:
    """A round's ending, to stay in the channel once the table has moved on."""
    return Message(session.game.place, _result(session, finish), rows=((_review_button(session),),))


def _result(session: Session, finish: Finish) -> Text:
    table = session.table
    title, subtitle = _round_winners(session, finish), None
    if champions := table.match_winners:
        names = listed(map(session.shown_name, champions))
        subtitle = title
        title = Text.plural("{names} wins the match", "{names} win the match", count=len(champions), names=names)
    progress = table.target and small(
        Text("Round {number}", number=table.round_number), phrases.length_of_game(table.target)
    )
    return lines(
        recent_moves(session, _LOG_CHARACTERS),
        heading(joined(["🏆", title])),
        subtitle,
        *_remarks(session, finish),
        *(_team_scores if finish.sides else _scoreboard)(session, finish),
        _tally(session, finish),
        progress,
    )


def _round_winners(session: Session, finish: Finish) -> Text:
    table = session.table
    winners = table.round_winners or [finish.winner]  # format 1 kept no finishers
    names = listed(map(session.shown_name, winners))
    if len(winners) == 1 and table.finishers and table.finishers[0].by_stand_in:
        return Text("A computer wins the round for {name}", name=names)
    return Text.plural("{names} wins the round", "{names} win the round", count=len(winners), names=names)


def _remarks(session: Session, finish: Finish) -> Iterator[Text]:
    table = session.table
    for each in table.finishers:
        if each.by_stand_in and table.place_of(each.player) == 1:
            yield Text("{name} was away, so it does not count as their win.", name=session.shown_name(each.player))
    if finish.put_out and finish.cards_left.get(finish.winner):
        yield Text("Every rival was put out.")
    if table.target and len(table.finishers) > 1 and not table.rules.teams:
        yield small(
            Text("Out in this order: {names}", names=listed(session.shown_name(f.player) for f in table.finishers))
        )


def _scoreboard(session: Session, finish: Finish) -> Iterator[Text]:
    """Medals go by the round's places, or in a match by its totals once it is over."""
    table, scores = session.table, finish.scores or session.table.scores
    players = list(dict.fromkeys([*(each.player for each in table.finishers), *finish.cards_left, *scores]))
    if table.target:
        players.sort(key=lambda player: -scores.get(player, 0))
    ranks: Sequence[int | None] = [None] * len(players)
    if table.match_winners:
        ranks = ranks_of((player in table.match_winners, scores.get(player, 0)) for player in players)
    elif table.rules.play_on and len(table.finishers) > 1 and not table.target:
        ranks = ranks_of(players)
    for player, rank in zip(players, ranks, strict=True):
        score = _score(session, player, scores.get(player, 0))
        yield bullet(joined([rank and badge(rank), score, _cards_held(session, finish, player)]))


def _team_scores(session: Session, finish: Finish) -> Iterator[Text]:
    winning = finish.sides[finish.winner]
    for side in (winning, 1 - winning):
        team = [player for player in finish.sides if finish.sides[player] == side]
        score = joined([listed(map(session.shown_name, team)), bold(finish.scores[team[0]])], ": ")
        left = sum(finish.cards_left[player] for player in team)
        yield bullet(joined([score, _CARDS_LEFT.fill(count=left) if left and side != winning else None]))


def _score(session: Session, player: int, points: int) -> Text:
    return joined([session.shown_name(player), bold(points)], ": ")


def _cards_held(session: Session, finish: Finish, player: int) -> Text | None:
    if player in finish.put_out:
        return Text("(put out)")
    if not (left := finish.cards_left.get(player)):
        return None
    most = _MOST_CARDS_NAMED // sum(map(bool, finish.cards_left.values()))
    if player not in finish.hands or left > 2 * min(most, 4):  # format 1 kept only the count
        return _CARDS_LEFT.fill(count=left)
    return Text("(held {cards})", cards=card_list(finish.hands[player], session.table.rules.deck, min(most, 4)))


def _tally(session: Session, finish: Finish) -> Text | None:
    people = [p for p in dict.fromkeys([*finish.cards_left, *session.table.round_winners]) if p in finish.tonight]
    if len(people) < 2:
        return None
    wins = sorted(((finish.tonight[player], player) for player in people), key=lambda each: -each[0])
    tally = joined((joined([session.shown_name(player), bold(count)], "\u00a0") for count, player in wins), " · ")
    return Markup("Tonight: {tally}", tally=tally)


def _next_round(session: Session, finish: Finish) -> Text | None:
    table = session.table
    if table.is_put_away:
        return phrases.PUT_AWAY
    if table.outcome or [chair.player for chair in table.chairs] == list(finish.cards_left):
        return None
    return Text("In the next round: {names}", names=listed(session.seat_names()))


def ending_rows(session: Session, *, is_public: bool) -> tuple[Row, ...]:
    table, game = session.table, session.game.id
    review = (_review_button(session),) if table.finish else ()
    if table.outcome == "removed":
        return ()
    if table.outcome and not (table.round_number and table.people):
        again = Button(control_id("uno.quick" if table.is_private else "uno.friends"), Text("New game"), "primary")
        return ((again, *review, buttons.ALL_GAMES),)
    if table.outcome:
        rematch = Button(control_id("uno.rematch", game), Text("Rematch"), "primary")
        return (rematch, *review, buttons.ALL_GAMES), *in_rows(tuple(_other_rematches(session)))
    if table.is_put_away:
        return ((buttons.resume_button(session), *review, buttons.leave_button(session), buttons.end_button(session)),)
    first = (buttons.deal_button(session, Text("Next round")), *review)
    if is_public:
        return first, (*buttons.seating_buttons(session), *buttons.host_buttons(session))
    return ((*first, buttons.end_button(session)) if table.is_private else first,)


def _review_button(session: Session) -> Button:
    return Button(control_id("uno.review", session.game.id, session.table.rounds_over), Text("Review"))


def _other_rematches(session: Session) -> Iterator[Button]:
    """For someone alone with computers: the levels on either side of theirs, and the lobby."""
    table, game, keys = session.table, session.game.id, list(STRATEGY_OF)
    if len(table.people) > 1 or not table.computers:
        return
    played = keys.index(table.easiest_level.key)
    for index, key in enumerate(keys):
        if abs(index - played) == 1:
            label = Text("Try {level}", level=LEVELS[STRATEGY_OF[key]].name)
            yield Button(control_id("uno.rematch", game, key), label)
    yield Button(control_id("uno.rematch", game, WITH_CHANGES), Text("Change game"))
