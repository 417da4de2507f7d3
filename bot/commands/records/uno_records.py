"""How UNO's records are divided: by opponent, by deck, and against computers by level."""

from collections.abc import Mapping, Sequence

from bot.chat import labelled, lines, small
from bot.storage.records import Total, leaders_among, uno_kind
from solvers.uno.decks import DECKS
from solvers.wording import NOTHING, Text, joined

OPPONENTS = {"people": Text("UNO against people"), "computers": Text("UNO against computers only")}
LEVELS = {
    "easy": Text.meaning("level", "Easy"),
    "normal": Text.meaning("level", "Normal"),
    "hard": Text.meaning("level", "Hard"),
}


def win_count(count: int) -> Text:
    return Text.plural("{count} win", "{count} wins", count=count)


def uno_record(total: Total) -> Text:
    wins = win_count(total.wins)
    rounds = Text.plural("{wins} in {count} round", "{wins} in {count} rounds", count=total.played, wins=wins)
    return joined([rounds, Text.plural("{count} point", "{count} points", count=total.points)], " · ")


def uno_title(opponents: str, deck: str, level: str) -> Text:
    return joined([OPPONENTS[opponents], deck and DECKS[deck].title, level and LEVELS[level]], " · ")


def uno_stats(totals: Sequence[Total]) -> list[Text]:
    """For one member. Decks are told apart once they have played with more than the classic one."""
    stats = []
    for opponents, title in OPPONENTS.items():
        own = [total for total in totals if total.variant == opponents]
        for overall in leaders_among((total for total in own if total.kind == "uno"), 1):
            decks = {uno_kind(deck=name): deck.title for name, deck in DECKS.items()}
            has_variety = any(total.kind in decks.keys() - {uno_kind(deck="classic")} for total in own)
            by_level = _parts(own, {uno_kind(level=level): name for level, name in LEVELS.items()})
            stats.append(
                lines(labelled(title, uno_record(overall)), by_level, _parts(own, decks if has_variety else {}))
            )
    return stats


def _parts(totals: Sequence[Total], names: Mapping[str, Text]) -> Text:
    parts = [
        Text("{name}: won {wins} of {played}", name=name, wins=total.wins, played=total.played)
        for kind, name in names.items()
        for total in leaders_among((total for total in totals if total.kind == kind), 1)
    ]
    return small(*parts) if parts else NOTHING
