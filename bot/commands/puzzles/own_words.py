"""Who may show their own words to a channel. Discord's filters cannot read a picture, so this does it for them."""

import re

from bot.chat import DIRECT
from bot.commands.core.context import Context
from bot.commands.core.controls import Refusal
from bot.resources import ASSETS
from solvers.catalogue import puzzle_of
from solvers.puzzle import Options
from solvers.rudeness import Rudeness
from solvers.wording import Markup, Text, quoted


def has_own_words(kind: str, options: Options | None) -> bool:
    """An imported board has no options."""
    return puzzle_of(kind).has_words and (options is None or bool(options.words or options.pool))


async def _policy(context: Context) -> str:
    return "everyone" if context.place.server == DIRECT else (await context.settings()).own_words


async def check_own_words(
    context: Context, kind: str, board: object | None, options: Options | None, is_imported: bool = False
) -> None:
    """Raises Refusal unless this member may show the board to others. A saved theme is a moderator's own.

    Before there is a board it judges the typed words, so that the channel does not see the bot start on them.
    """
    if not has_own_words(kind, options):
        return
    policy, is_saved = await _policy(context), options is not None and not options.words
    if policy == "moderators" and not context.member.moderates and not is_saved:
        raise Refusal(
            Markup(
                "Here, only moderators may show their own words to others. "
                "Choose a `theme`, or play alone with `private: True`."
            )
        )
    if policy == "filtered" and (word := _rude_word(kind, board, options, is_imported)):
        raise Refusal(
            Markup(
                "{word} is on the list of rude words, so I will not show this board to others. "
                "Take it out, or play alone with `private: True`.",
                word=quoted(word.upper()),
            )
        )


def _rude_word(kind: str, board: object | None, options: Options | None, is_imported: bool) -> str | None:
    if board is not None:
        return puzzle_of(kind).rude_word(board, ASSETS, is_imported)
    return Rudeness(ASSETS).in_phrases(re.split(r"[,=\n]", options.words)) if options and options.words else None


async def may_quote(context: Context, note: Text) -> bool:
    """A note on a member's own puzzle may repeat any line that was left out of it."""
    policy = await _policy(context)
    if policy == "filtered":
        return not Rudeness(ASSETS).in_phrases([note])
    return policy == "everyone" or context.member.moderates
