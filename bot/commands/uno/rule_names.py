"""House rules as members type them."""

import re

from bot.commands.core.controls import Refusal
from bot.languages import folded, spellings
from solvers.uno.sentences import HOUSE_RULES
from solvers.wording import Markup, Text, listed, quoted

NO_RULES = Text.meaning("house rules", "none")
_RULE_NAMES = [name.lower() for name, _ in HOUSE_RULES.values()]


def parse_house_rules(typed: str) -> tuple[str, ...]:
    if folded(typed) in {"classic", "off", *spellings(NO_RULES)}:
        return ()
    fields = {spelling: field for field, (name, _) in HOUSE_RULES.items() for spelling in spellings(name)}
    fields |= {folded(field): field for field in HOUSE_RULES}
    names = [name for name in re.split(r"[,;]", typed) if name.strip()] or [typed]
    for name in names:
        if folded(name) not in fields:
            raise Refusal(
                Markup(
                    "{typed} is not a house rule. Give `none`, or a list such as `stacking, jump-in`. "
                    "The rules are {rules}.",
                    typed=quoted(name.strip()),
                    rules=listed(name for name, _ in HOUSE_RULES.values()),
                )
            )
    return tuple(field for field in HOUSE_RULES if field in {fields[folded(name)] for name in names})


def suggest_house_rules(typed: str) -> list[str]:
    *chosen, last = (part.strip() for part in typed.lower().split(","))
    names = [name for name in _RULE_NAMES if name not in chosen] + ["none"] * (not chosen)
    return [", ".join([*chosen, name]) for name in names if folded(last) in folded(name)]
