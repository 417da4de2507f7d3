"""Whatever people do, with whatever deck, teams and house rules, the round stays sound, keeps its secrets and ends."""

from collections import Counter
from itertools import combinations, count, takewhile
from random import Random

import msgspec
import pytest

from solvers.uno import review
from solvers.uno.advice import advise
from solvers.uno.decks import DECKS
from solvers.uno.odds import seen_cards
from solvers.uno.rules import apply, time_out
from solvers.uno.seats import add_seat, deal, remove_seat
from solvers.uno.secrecy import as_seen_by
from solvers.uno.sentences import reveal_sentence, sentence
from solvers.uno.setup import Rules
from solvers.uno.state import DRAW, Event, IllegalMove, Move, PrivateReveal
from solvers.uno.strategies import STRATEGIES, choose, jump_in
from solvers.uno.view import blanked, view_of
from tests.solvers.uno.tables import NAMES, all_cards, any_rules, counts, legal_moves, with_hidden_cards_changed

KINDS = ["play", "draw", "pass", "challenge", "colour", "uno", "catch"]


def check_round(round):
    deck, top = round.deck, round.deck.faces[round.top]
    assert all_cards(round) == list(deck.cards[round.side])
    if backs := round.backs:
        assert all_cards(backs) == list(deck.cards[1 - round.side])
        assert (counts(backs), len(backs.pile)) == (counts(round), len(round.pile))
    assert all(hand == sorted(hand) and len(hand) < (deck.card_limit or 999) for hand in round.hands)
    assert [len(tell.could_be) for tell in round.tells] == counts(round)
    assert len(round.called) == len(round.bluffed) == len(round.hands)
    assert 0 <= round.first < len(round.hands)
    assert (round.phase == "penalty" and not top.symbol.draws_to_colour) == (round.penalty > 0)
    assert (round.phase == "drawn") == (round.drawn in round.hands[round.turn])
    assert round.catchable is None or len(as_seen_by(round, None).hands[round.catchable]) == 1
    assert not round.secret_draw or {event.who for event in round.secret_draw.events} == {round.turn}
    assert top.is_wild or round.colour == top.colour
    if round.phase != "over":
        assert all(hand or seat in round.put_out for seat, hand in enumerate(round.hands)) or round.gone_out
        assert round.hands[round.turn] and set(round.still_in) - set(round.team_of(round.turn))
        assert round.colour in round.colours or round.phase == "colour"


def pairs(round):
    """Each card's light face and its dark one."""
    places = [[*layer.hands, layer.pile, layer.discards] for layer in round.layers]
    return Counter(tuple(sorted(card)) for cards in zip(*places, strict=True) for card in zip(*cards, strict=True))


def check_events(events, round, seat=None, move=None):
    """A public event names no card but one that was face up; the only private one goes to a challenger."""
    assert msgspec.json.decode(msgspec.json.encode(events), type=list[Event | PrivateReveal]) == events
    for event in events:
        if isinstance(event, PrivateReveal):
            assert (move.kind, event.to) == ("challenge", seat)
            assert reveal_sentence(event, round.deck, NAMES.__getitem__).endswith(".")
        else:
            assert event.card in (None, round.top, move and move.card) or event.kind == "high_card"
            assert not event.cards or event.kind in ("discarded", "revealed")
            assert sentence(event, round.deck, NAMES.__getitem__)[-1] in ".!"


def check_secrets(round, seat, rng):
    shown, view = as_seen_by(round, seat), view_of(round, seat)
    twin = with_hidden_cards_changed(shown, seat, rng)
    assert view_of(twin, seat) == view_of(blanked(round, seat), seat) == view
    assert blanked(twin, seat) == blanked(round, seat)
    assert legal_moves(twin, seat) == legal_moves(round, seat)
    for other, number in enumerate(view.seats):
        assert not Counter(seen_cards(view, other)) - Counter(shown.hands[number])


class Evening:
    """People who do anything at all, and then computers that finish the round."""

    def __init__(self, seats, rules, rng):
        self.rng, self.notes = rng, review.Notes()
        self.round, events = deal(seats, rules, rng)
        self.pairs = pairs(self.round)
        check_events(events, self.round)

    def attempt(self, change, *arguments, **options):
        before = self.round.copy()
        assert before == self.round
        try:
            events = change(self.round, *arguments, self.rng, **options)
        except IllegalMove as error:
            assert self.round == before
            assert str(error)[-1] in ".!"
            return False
        check_events(events, self.round, *arguments)
        check_round(self.round)
        if self.round.secret_draw and not before.secret_draw:
            assert not events and as_seen_by(self.round, None) == before
        return True

    def anyone_moves(self):
        round, rng = self.round, self.rng
        seat = rng.randrange(len(round.hands))
        if not (legal := legal_moves(round, seat)):
            seat, legal = round.turn, legal_moves(round, round.turn)
        move = rng.choice(legal)
        if seat == 0:
            review.note(self.notes, round, seat, move, range(len(round.hands)))
        assert self.attempt(apply, seat, move, secret=rng.random() < 0.7)

    def someone_tries_anything(self):
        seat, numbers = self.rng.randrange(-1, 11), (len(self.round.deck.faces), 9, 10)
        move = Move(self.rng.choice(KINDS), *(self.rng.choice([None, self.rng.randint(-1, n)]) for n in numbers))
        legal = move in legal_moves(self.round, seat)
        assert self.attempt(apply, seat, move) == legal

    def someone_times_out(self):
        seat = self.round.turn
        assert self.attempt(time_out)
        assert self.round.turn != seat or self.round.phase == "over"

    def someone_joins(self):
        self.attempt(add_seat)

    def someone_leaves(self):
        seats = len(self.round.hands)
        assert self.attempt(remove_seat, self.rng.randrange(seats)) == (seats > 2 and not self.round.rules.teams)

    def someone_takes_a_hint(self):
        seat = self.round.turn
        advice = advise(view_of(self.round, seat), NAMES)
        assert advice.move == choose("sharp", view_of(self.round, seat), self.rng)
        assert advice.reason.endswith(".")
        assert self.attempt(apply, seat, advice.move)

    def play(self, steps):
        doings = {
            self.anyone_moves: 20,
            self.someone_takes_a_hint: 8,
            self.someone_tries_anything: 3,
            self.someone_times_out: 2,
            self.someone_joins: 1,
            self.someone_leaves: 1,
        }
        for doing in self.rng.choices(list(doings), doings.values(), k=steps):
            if self.round.phase != "over":
                doing()
                check_secrets(self.round, self.rng.randrange(len(self.round.hands)), self.rng)
        finish(self.round, self.rng.choices(list(STRATEGIES), k=len(self.round.hands)), self.rng)
        assert not self.round.backs or pairs(self.round) == self.pairs
        assert all(lesson.better != lesson.played for lesson in review.lessons(self.notes, NAMES.__getitem__))


def finish(round, players, rng):
    for _ in range(5000):
        if round.phase == "over":
            break
        seat = rng.randrange(len(players))
        if not round.rules.jump_in or (move := jump_in(players[seat], view_of(round, seat), rng)) is None:
            seat = round.turn
            move = choose(players[seat], view_of(round, seat), rng)
        apply(round, seat, move, rng)
    assert round.phase == "over"
    check_round(round)


@pytest.mark.parametrize("deck_name", DECKS)
def test_any_play_with_any_deck_teams_and_house_rules(deck_name, rounds=40):
    """It goes on until every two house rules have met."""
    untried = set(combinations(Rules(deck_name=deck_name).offered, 2))
    for seed in takewhile(lambda seed: untried or seed < rounds, count()):
        rng = Random(f"{deck_name}/{seed}")
        seats, rules = any_rules(rng, deck_name)
        Evening(seats, rules, rng).play(steps=30)
        untried.difference_update(combinations(rules.chosen, 2))


@pytest.mark.parametrize("deck_name", ["classic", "flip"])
@pytest.mark.parametrize(
    "house_rules", [[], ["draw_to_match"], ["stacking", "jump_in", "no_bluffing"], Rules().offered]
)
def test_a_table_that_hoards_the_whole_deck_still_finishes(deck_name, house_rules):
    rng = Random(len(house_rules))
    round, _ = deal(4, Rules(deck_name=deck_name).choosing(*house_rules), rng)
    while round.drawable:
        time_out(round, rng)
    check_events(apply(round, round.turn, DRAW, rng), round)
    finish(round, ["sharp", "safe"] * 2, rng)
