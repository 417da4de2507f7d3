"""The options of `/uno new`, and the choices that are remembered for a member's next table."""

from msgspec import Struct

from bot.commands.core.context import Context, Typing
from bot.commands.core.controls import Refusal
from bot.commands.uno.rule_names import parse_house_rules, suggest_house_rules
from solvers.puzzle import Option
from solvers.uno.choices import Choices
from solvers.uno.deck import MAX_SEATS
from solvers.uno.decks import DECKS
from solvers.uno.setup import HAND_SIZES
from solvers.uno.strategies import STRATEGIES
from solvers.uno.table import PACES, Table
from solvers.wording import Markup, Text

_HIGHEST_TARGET = 10_000
_AS_HOST, _ALONE = "uno.lobby", "uno.alone"  # topics of memos

TABLE_OPTIONS = (
    Option("computers", Text("How many computer players to seat, 0 to 9"), "integer"),
    Option("strategy", Text("How well the computers play"), choices=tuple(STRATEGIES)),
    Option("target", Text("Play a match to this score, such as 500, instead of one round"), "integer"),
    Option("thread", Text("Open it in a new thread, so that this channel can have many tables"), "boolean"),
    Option("private", Text("Deal at once against computers, where only you can see"), "boolean"),
    Option("with", Text("Invite this member, with one ping"), "member"),
    Option("pace", Text("How long a turn may take"), choices=PACES),
    Option("deck", Text("Which cards to play with"), choices=tuple(DECKS)),
    Option("teams", Text("Play in two teams, with 4, 6, 8 or 10 seats"), "boolean"),
    Option("cards", Text("The starting hand, 3 to 15"), "integer"),
    Option("house_rules", Text("House rules, with commas between them, or none"), suggests=True),
)


class LastAlone(Struct):
    choices: Choices
    computers: tuple[str | None, ...]  # each one's strategy, if it was not the table's


async def suggest(typing: Typing) -> list[str]:
    return suggest_house_rules(typing.typed)


def computers_asked_for(context: Context) -> int | None:
    computers = context.option("computers", int)
    if computers is not None and not 0 <= computers < MAX_SEATS:
        limits = {"most": MAX_SEATS - 1, "seats": MAX_SEATS}
        raise Refusal(Markup("`computers` must be from 0 to {most}, since a table seats {seats}.", **limits))
    return computers


def choices_given(context: Context) -> Choices:
    target, cards, rules = (
        context.option("target", int),
        context.option("cards", int),
        context.option("house_rules", str),
    )
    if target is not None and not 1 <= target <= _HIGHEST_TARGET:
        raise Refusal(Markup("`target` must be from 1 to {most}. A match usually goes to 500.", most=_HIGHEST_TARGET))
    if cards is not None and cards not in HAND_SIZES:
        raise Refusal(Markup("`cards` must be from {least} to {most}.", least=HAND_SIZES[0], most=HAND_SIZES[-1]))
    return Choices(
        deck_name=context.option("deck", str),
        teams=context.option("teams", bool),
        hand_size=cards,
        house_rules=None if rules is None else parse_house_rules(rules),
        strategy=context.option("strategy", str),
        target=target,
        pace=context.option("pace", str),
    )


async def last_as_host(context: Context) -> Choices:
    return await context.services.memos.load(context.member.id, _AS_HOST, Choices) or Choices()


async def remember_as_host(context: Context, choices: Choices) -> None:
    """Only what they chose, so that the rest still follows each server's settings."""
    if choices != Choices():
        await context.services.memos.save(context.member.id, _AS_HOST, await last_as_host(context) | choices)


async def last_alone(context: Context) -> LastAlone | None:
    return await context.services.memos.load(context.member.id, _ALONE, LastAlone)


async def remember_alone(context: Context, table: Table) -> None:
    computers = tuple(chair.strategy for chair in table.chairs if not chair.is_person)
    await context.services.memos.save(context.member.id, _ALONE, LastAlone(Choices.of(table), computers))
