"""What a host chooses before the deal, by a command's options or in the lobby."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from solvers.uno.table import Table

ONE_ROUND = 0  # as a target


class Choices(Struct, frozen=True, omit_defaults=True):
    """None is what was not chosen, and so stays as it was."""

    deck_name: str | None = None
    teams: bool | None = None
    hand_size: int | None = None
    house_rules: tuple[str, ...] | None = None
    strategy: str | None = None  # of every computer
    target: int | None = None
    pace: str | None = None

    @classmethod
    def of(cls, table: Table) -> "Choices":
        rules, target = table.rules, table.target or ONE_ROUND
        return cls(rules.deck_name, rules.teams, rules.hand_size, tuple(rules.chosen), table.strategy, target)

    def __or__(self, later: "Choices") -> "Choices":
        return replace(self, **{name: value for name, value in asdict(later).items() if value is not None})

    def apply_to(self, table: Table) -> None:
        of_rules = {"deck_name": self.deck_name, "teams": self.teams, "hand_size": self.hand_size}
        table.rules = replace(table.rules, **{name: value for name, value in of_rules.items() if value is not None})
        table.pace = self.pace or table.pace
        if self.house_rules is not None:
            table.rules = table.rules.choosing(*self.house_rules)
        if self.target is not None:
            table.target = self.target or None
        if self.strategy:
            table.strategy = self.strategy
            for chair in table.chairs:
                chair.strategy = None
