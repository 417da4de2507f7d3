"""/play: one tap to any game, from a private menu or from a panel that a moderator pins."""

from bot.chat import Button, Message, Response, Row, heading, lines, small
from bot.commands.core.alone import alone_instead
from bot.commands.core.context import Context, Handler, Spec
from bot.commands.core.controls import Refusal, control_id
from bot.commands.welcome import topics
from bot.commands.welcome.pages import games_picture
from bot.commands.welcome.unfinished import unfinished_games
from solvers.catalogue import KINDS, puzzle_of
from solvers.pad import chunks
from solvers.puzzle import Option
from solvers.wording import Markup, Text

_TITLE = heading(Text("What shall we play?"))
_CONTINUE = Text("Continue")
SHORT_TITLES = {"antimagic": Text("Antimagic"), "mahjong": Text("Mahjong")}
_HELP = Button(control_id("help", 0, topics.OVERVIEW.name), Text("Help"), emoji="📖")


def _games() -> tuple[Row, ...]:
    """Five rows with the one that follows. Two long labels fill a phone's width."""
    puzzles = [
        Button(control_id("board.new", 0, p.kind), SHORT_TITLES.get(p.kind, p.title), emoji=p.emoji)
        for p in map(puzzle_of, KINDS)
    ]
    return (
        (
            Button(control_id("uno.quick"), Text("UNO vs computers"), "primary"),
            Button(control_id("uno.friends"), Text("UNO with friends"), "primary"),
        ),
        *chunks(puzzles, -(-len(puzzles) // 2)),
        (
            Button(control_id("daily.menu"), Text.meaning("the daily puzzle", "Daily"), emoji="📅"),
            Button(control_id("race.new"), Text.meaning("noun", "Race"), emoji="🏁"),
            Button(control_id("learn.open"), Text("Learn"), emoji="🎓"),
        ),
    )


async def play(context: Context) -> Response:
    return await (_panel if context.option("post", bool) else menu)(context)


async def menu(context: Context) -> Response:
    """A message of its own, since an ending that offers it still has things to offer."""
    unfinished = await unfinished_games(context)
    if not unfinished:
        await context.settings_for_new_game()
    text, last_row = _TITLE, []
    if unfinished:
        latest = unfinished[0]
        text = lines(text, small(Text("Unfinished: {game}", game=latest.title), latest.details))
        last_row.append(Button(control_id("play.resume", latest.game.id), _CONTINUE, "success"))
    if len(unfinished) > 1:
        last_row.append(Button(control_id("play.continue"), Text("Other games")))
    has_pictures = context.services.preferences.of(context.member.id).pictures
    picture = games_picture()(context.services) if has_pictures else None
    return context.reply(text, *_games(), (*last_row, _HELP), picture=picture)


async def _panel(context: Context) -> Response:
    """Its buttons name no game and no member, so they work for anyone, for ever."""
    if context.place.is_server and not context.member.moderates:
        raise Refusal(Markup("Only a moderator can post the panel. `/play` by itself gives you the same buttons."))
    await context.settings_for_new_game()
    if context.place.forces_private:
        return alone_instead(context, control_id("play.menu"))
    text = lines(_TITLE, small(Text("Only you see your cards and your puzzles.")))
    rows = (*_games(), (Button(control_id("play.continue"), _CONTINUE, "success"), _HELP))
    return Response(Message(context.place, text, games_picture()(context.services), rows))


_POST = Option("post", Text("Post the menu for everyone, as a panel to pin (moderator)"), "boolean")
COMMANDS = {"play": Spec(play, Text("Start any game with one tap"), (_POST,))}
CONTROLS: dict[str, Handler] = {"play.menu": menu}
