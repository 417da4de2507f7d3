"""What is agreed before the deal: the deck, teams, the starting hand and the house rules."""

from functools import cache, cached_property

from msgspec import Struct
from msgspec.structs import replace

from solvers.uno.deck import MIN_SEATS, Deck
from solvers.uno.decks import DECKS
from solvers.wording import Text

HAND_SIZES = range(3, 16)
MIN_TEAM_SEATS = 4
_LEAST_PILE = 18  # cards left after the deal


class Rules(Struct, frozen=True, omit_defaults=True, dict=True):
    """A table keeps the rules as they were chosen, and a round keeps them as `in_force` gives them."""

    # The house rules.
    stacking: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    draw_to_match: bool = False
    force_play: bool = False
    no_bluffing: bool = False
    auto_uno: bool = False
    free_wilds: bool = False
    play_on: bool = False
    mixed_stacking: bool = False
    multi_play: bool = False
    no_hints: bool = False

    deck_name: str = "classic"
    teams: bool = False  # two, in the even seats and the odd
    hand_size: int = 7

    @cached_property
    def deck(self) -> Deck:
        return DECKS[self.deck_name]

    @property
    def offered(self) -> list[str]:
        """The house rules that mean something with this deck and these teams, and are not built in."""
        deck = self.deck
        sense = {
            "stacking": any(symbol.draws for symbol in deck.symbol_of),
            "mixed_stacking": len({symbol.draws for symbol in deck.symbol_of} - {0}) > 1,
            "seven_zero": {0, 7} <= {symbol.number for symbol in deck.symbol_of},
            "no_bluffing": bool(deck.bluffable),
            "free_wilds": bool(deck.wilds),
            "play_on": not self.teams and deck.card_limit is None,
        }
        return [rule for rule in _HOUSE_RULES if sense.get(rule, True) and rule not in deck.built_in]

    @property
    def chosen(self) -> list[str]:
        """The offered house rules that are on."""
        return [rule for rule in self.offered if getattr(self, rule)]

    @property
    def most_seats(self) -> int:
        """Large starting hands leave cards for fewer players."""
        most = min(self.deck.most_seats, (len(self.deck.cards[0]) - _LEAST_PILE) // self.hand_size)
        return most - most % 2 if self.teams else most

    def choosing(self, *house_rules: str) -> "Rules":
        """With these house rules and no others."""
        return replace(self, **{rule: rule in house_rules for rule in _HOUSE_RULES})

    def objection_to(self, seats: int) -> Text | None:
        """Why this many players cannot be dealt in; None if they can."""
        if self.hand_size not in HAND_SIZES:
            return Text("A starting hand has {least} to {most} cards.", least=HAND_SIZES[0], most=HAND_SIZES[-1])
        if not MIN_SEATS <= seats <= self.deck.most_seats:
            limits = {"least": MIN_SEATS, "most": self.deck.most_seats, "seats": seats}
            return Text("This deck takes {least} to {most} players, not {seats}.", **limits)
        if self.teams and (seats < MIN_TEAM_SEATS or seats % 2):
            return Text("Teams need an even number of players, and at least {least}.", least=MIN_TEAM_SEATS)
        if seats > self.most_seats:
            limits = {"most": self.most_seats, "size": self.hand_size}
            return Text("With hands of {size}, this deck has cards for at most {most} players.", **limits)
        return None


_HOUSE_RULES = Rules.__struct_fields__[: Rules.__struct_fields__.index("deck_name")]


@cache
def in_force(rules: Rules) -> Rules:
    """With the deck's own rules on, and those that are not offered off."""
    on = {*rules.chosen, *rules.deck.built_in}
    return rules.choosing(*on, *["stacking"] * ("mixed_stacking" in on))
