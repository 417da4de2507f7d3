"""Taking turns: a person's move, the computers' replies, and what happens when time runs out."""

from collections import Counter

from solvers.uno import review, rules, strategies
from solvers.uno.change import Change
from solvers.uno.legal import forced_play, objection
from solvers.uno.levels import forgets_to_call
from solvers.uno.state import CALL_UNO, CATCH, DRAW, Event, IllegalMove, Move, Round, Seat
from solvers.uno.view import view_of
from solvers.wording import Text

CATCH_GRACE_SECONDS = 3
# Computers reply at once, so the next turn's Draw can be under a thumb that is still coming down. Taking a penalty
# is guarded for longer than a plain draw, which a player often does mean to repeat.
STRAY_DRAW_SECONDS, _DOUBLE_TAP_SECONDS = 3, 0.6


def play(change: Change, round: Round, seat: Seat, move: Move) -> None:
    table, now = change.table, change.now
    chair = table.chairs[seat]
    if chair.is_away:
        raise IllegalMove(Text("A computer is playing your hand. Press My hand to take it back."))
    if reason := objection(round, seat, move):
        raise IllegalMove(reason)
    if move == CATCH and now < table.catchable_since + CATCH_GRACE_SECONDS and not table.forgot_to_call:
        raise IllegalMove(Text("Too soon: a player has {seconds} seconds to call UNO.", seconds=CATCH_GRACE_SECONDS))
    if move == DRAW and table.last_mover == chair.player and now < table.no_draw_until:
        raise IllegalMove(Text("You drew a moment ago, so that tap was ignored. This is a new turn."))
    notes = table.notes.setdefault(chair.player, review.Notes())
    review.note(notes, round, seat, move, [each.player for each in table.chairs])
    held, is_penalty, last_mover = list(round.hands[seat]), round.phase == "penalty", table.last_mover
    chair.timeouts = 0
    if move in (CALL_UNO, CATCH):
        _apply(change, round, seat, move)
        return
    table.last_mover, chair.drew, table.no_draw_until = chair.player, None, 0.0
    _apply(change, round, seat, move)
    if forced := forced_play(round, seat):
        _apply(change, round, seat, forced)
    if round.secret_draw:
        table.last_mover = last_mover  # the public log goes by it
    elif move == DRAW:
        table.no_draw_until = now + (STRAY_DRAW_SECONDS if is_penalty else _DOUBLE_TAP_SECONDS)
        if not (is_penalty or forced) and len(round.hands[seat]) == len(held) + 1:
            [chair.drew] = Counter(round.hands[seat]) - Counter(held)


def let_computers_play(change: Change) -> None:
    """Until it is a person's turn, or someone has a chance to catch."""
    table = change.table
    while table.round and not table.is_paused and (turn := _computer_move(change, table.round)):
        _apply(change, table.round, *turn)


def stop_waiting_for_a_catch(change: Change, round: Round) -> None:
    if (catcher := change.table.catching_computer) is not None:
        _apply(change, round, catcher, CATCH)
    else:
        _apply(change, round, round.turn, _choice(change, round))


def time_out(change: Change, round: Round) -> None:
    chair = change.table.chairs[round.turn]
    change.report(rules.time_out(round, change.rng))
    change.next_step()
    chair.timeouts, chair.drew = chair.timeouts + 1, None
    if chair.is_away:
        change.log(Event("away", chair.player))
    change.finish_if_over(round)


def _computer_move(change: Change, round: Round) -> tuple[Seat, Move] | None:
    table = change.table
    if round.catchable is not None and not table.chairs[round.catchable].is_present and not table.forgot_to_call:
        return round.catchable, CALL_UNO
    if table.would_catch:
        return None
    for seat, chair in enumerate(table.chairs) if round.rules.jump_in and not round.secret_draw else ():
        if not chair.is_present and (
            move := strategies.jump_in(table.strategy_of(chair), view_of(round, seat), change.rng)
        ):
            return seat, move
    return None if table.chairs[round.turn].is_present else (round.turn, _choice(change, round))


def _choice(change: Change, round: Round) -> Move:
    strategy = change.table.strategy_of(change.table.chairs[round.turn])
    return strategies.choose(strategy, view_of(round, round.turn), change.rng)


def _apply(change: Change, round: Round, seat: Seat, move: Move) -> None:
    """A secret draw moves neither the step nor any clock, since others would notice."""
    table, chair = change.table, change.table.chairs[seat]
    change.report(rules.apply(round, seat, move, change.rng, secret=chair.is_present))
    if move not in (CALL_UNO, CATCH) and not round.secret_draw:
        change.next_step()
        table.catchable_since = change.now
        may_forget = round.catchable == seat and not chair.is_person
        table.forgot_to_call = may_forget and forgets_to_call(table.strategy_of(chair), change.rng)
    change.finish_if_over(round)
