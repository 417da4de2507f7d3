"""A table before its first deal: who is seated, and menus for all that can be chosen."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.chat import Button, Menu, MenuOption, Row, bullet, labelled, lines, small
from bot.commands.core.controls import control_id
from bot.commands.uno import buttons, phrases
from bot.commands.uno.session import Session
from solvers.uno.choices import ONE_ROUND, Choices
from solvers.uno.decks import DECKS
from solvers.uno.levels import LEVELS, STRATEGY_OF
from solvers.uno.sentences import HOUSE_RULES
from solvers.uno.setup import HAND_SIZES, Rules
from solvers.uno.table import PACES, Chair, Table
from solvers.wording import Markup, Text, joined, listed

_TARGETS = (200, 500, 1000)
_PACE_NAMES = {
    "quick": Text("Quick pace"),
    "normal": Text("Normal pace"),
    "relaxed": Text("Relaxed pace"),
    "none": Text("No clock"),
}
_LEVEL_NOTES = {
    "easy": Text("They play any card that fits, never catch you, and sometimes forget to call UNO."),
    "normal": Text("They shed their points, and attack whoever is about to win."),
    "hard": Text("They remember every card, and work out what you lack."),
}
_CLOSES = Text("The table closes if nobody uses it.")
_IN_FORCE = "✅"


class Setting(NamedTuple):
    """One line of a menu."""

    value: str
    label: Text
    emoji: str
    choices: Choices
    description: Text | None = None
    is_in_force: bool = False
    adds_computer: bool = False  # of the strategy in `choices`, leaving the others as they are


def settings_of(table: Table) -> dict[str, Setting]:
    return {setting.value: setting for setting in (*_card_settings(table.rules), *_game_settings(table))}


def _card_settings(rules: Rules) -> Iterator[Setting]:
    for name, deck in DECKS.items():
        yield Setting(f"deck-{name}", deck.title, "🎴", Choices(deck_name=name), deck.description, deck is rules.deck)
    if rules.teams:
        yield Setting("teams-off", Text("Play without teams"), "👤", Choices(teams=False))
    else:
        about = Text("Two teams of 2 to 5. Partners see each other's hands, and win together.")
        yield Setting("teams-on", Text("Play in teams"), "🤝", Choices(teams=True), about)
    for size in HAND_SIZES:
        yield Setting(f"cards-{size}", _hand_size(size), "🖐️", Choices(hand_size=size), None, size == rules.hand_size)


def _game_settings(table: Table) -> Iterator[Setting]:
    yield Setting("target-0", Text("One round"), "🏁", Choices(target=ONE_ROUND), None, not table.target)
    for target in _TARGETS:
        label = Text("A match to {points}", points=target)
        about = Text("The usual match with this deck") if target == table.rules.deck.target else None
        yield Setting(f"target-{target}", label, "🏁", Choices(target=target), about, target == table.target)
    for pace in () if table.is_private else PACES:
        about = _turn_time(table, pace) if pace != "none" else None
        yield Setting(f"pace-{pace}", _PACE_NAMES[pace], "⏱️", Choices(pace=pace), about, pace == table.pace)
    seated = {table.level_of(chair) for chair in table.chairs if not chair.is_person} or {LEVELS[table.strategy]}
    for key, strategy in STRATEGY_OF.items():
        level, choices = LEVELS[strategy], Choices(strategy=strategy)
        label = Text("All computers: {level}", level=level.name)
        yield Setting(f"level-{key}", label, "🤖", choices, _LEVEL_NOTES[key], seated == {level})
    for key, strategy in STRATEGY_OF.items():
        label = Text("Add a computer: {level}", level=LEVELS[strategy].name)
        yield Setting(f"add-{key}", label, "➕", Choices(strategy=strategy), adds_computer=True)


def _hand_size(size: int) -> Text:
    return Text.plural("{count} card each", "{count} cards each", count=size)


def _turn_time(table: Table, pace: str) -> Text:
    seconds = table.seconds_at(pace)
    if seconds is None:
        return _PACE_NAMES[pace]
    if seconds > 120 and seconds % 60 == 0:
        return Text("{minutes} min a turn", minutes=seconds // 60)
    return Text("{seconds} s a turn", seconds=seconds)


def lobby_text(session: Session) -> Text:
    table, rules = session.table, session.table.rules
    if rules.teams:
        sides = (joined((_seat(session, chair) for chair in table.on_side(side)), ", ") for side in (0, 1))
        seats = [bullet(labelled(Text("Team {number}", number=n), names)) for n, names in enumerate(sides, 1)]
    else:
        seats = [bullet(_seat(session, chair)) for chair in table.chairs]
    size = _hand_size(rules.hand_size) if rules.hand_size != Rules().hand_size else None
    footer = small(phrases.rules_line(rules), size, None if table.is_private else _turn_time(table, table.pace))
    closing = small(joined([_CLOSES, session.services.timestamp(table.deadline or 0)]))
    head = phrases.title(table, phrases.length_of_game(table.target))
    return lines(head, *seats, what_is_awaited(session), footer, None if table.is_private else closing)


def _seat(session: Session, chair: Chair) -> Text:
    table, name = session.table, session.shown_name(chair.player)
    if not chair.is_person:
        return Text("{name} ({level})", name=name, level=table.level_of(chair).name)
    return Markup("{name} (host)", name=name) if chair.player == table.host and not table.is_private else joined([name])


def what_is_awaited(session: Session) -> Text | None:
    table, objection = session.table, session.table.objection_to_dealing
    if expected := table.awaited or [chair.player for chair in table.invited if objection]:
        names = listed(map(session.shown_name, expected))
        return Markup("Waiting for {names} to press **Rematch** or **Join**.", names=names)
    if table.is_private:
        return objection
    if len(table.chairs) == 1 and not table.rules.teams:
        return Markup("Waiting for someone to **Join**, or for a computer to be added.")
    return objection or Markup("{name} presses **Start** when everyone is in.", name=session.shown_name(table.host))


def lobby_rows(session: Session) -> tuple[Row, ...]:
    table, game = session.table, session.game.id
    house_rules = tuple(
        MenuOption(rule, *HOUSE_RULES[rule], selected=rule in table.rules.chosen)
        for rule in HOUSE_RULES
        if rule in table.rules.offered
    )
    switch = [Button(control_id("uno.switch", game), Text("Switch team"))] * (
        table.rules.teams and not table.is_private
    )
    about_game = Text("Target and computers") if table.is_private else Text("Target, pace and computers")
    return (
        (*buttons.seating_buttons(session), buttons.deal_button(session, buttons.START)),
        (*switch, *buttons.host_buttons(session)),
        Menu(control_id("uno.rules", game), Text("House rules"), house_rules, least=0, most=len(house_rules)),
        _menu(control_id("uno.set", game, "cards"), Text("Deck, teams and starting hand"), _card_settings(table.rules)),
        _menu(control_id("uno.set", game, "game"), about_game, _game_settings(table)),
    )


def _menu(control: str, placeholder: Text, settings: Iterator[Setting]) -> Menu:
    options = (MenuOption(s.value, s.label, s.description, _IN_FORCE if s.is_in_force else s.emoji) for s in settings)
    return Menu(control, placeholder, tuple(options))
