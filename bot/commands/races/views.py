"""What the channel sees of a race: who is in it and how far they have got, and nothing of the puzzle."""

from collections.abc import Sequence

from bot.chat import MAIN_PART, Button, Key, Message, Row, bold, bullet, heading, lines, small
from bot.commands.core.context import duration
from bot.commands.core.controls import control_id
from bot.commands.puzzles.buttons import PLAY, SHOW_SOLUTION
from bot.commands.puzzles.views import hint_count, title_of
from bot.commands.races.race import LIMIT_TIMER, MOST_RACERS, Race, Racer
from bot.commands.records.ranks import badge, ranks_of
from solvers.wording import Markup, Text, joined, listed, shortened

HOW_TO_WIN = Text("Everyone gets the same puzzle on a pad of their own. Fewest hints wins, then the quickest.")
MORE_GAMES = Button(control_id("play.menu"), Text("More games"))
_LONGEST_NAME = 20
_PODIUM_PLACES = 3


async def race_messages(race: Race) -> list[Message]:
    """The race's own message, and its podium once it is over."""
    if race.state.started is None:
        return [lobby_of(race)]
    racers = await race.racers()
    if race.game.is_open:
        return [_running(race, racers)]
    standings = lines(
        _heading(race),
        *_finishers(racers, has_places=not race.state.is_void),
        *_others(racers),
        small(Text("The race is over.")),
    )
    return [_message(race, standings), _podium(race, racers)]


def _message(race: Race, text: Text, *rows: Row, part: str = MAIN_PART) -> Message:
    return Message(race.game.place, text, rows=rows, key=Key(race.game.id, part), revision=race.game.revision)


def race_title(race: Race) -> Text:
    return title_of(race.puzzle, race.state.board, race.state.difficulty)


def _heading(race: Race) -> Text:
    return lines(heading(joined(["🏁", Text.meaning("noun", "Race")])), bold(race_title(race)))


def _end_button(race: Race) -> Button:
    return Button(control_id("race.end", race.game.id), Text.meaning("button", "End"), "danger")


def lobby_of(race: Race) -> Message:
    if not race.game.is_open:
        return _message(race, lines(_heading(race), Text("Called off.")), (MORE_GAMES,))
    game, names = race.game.id, [shortened(race.game.players[number].name, _LONGEST_NAME) for number in race.seated]
    text = lines(
        _heading(race),
        HOW_TO_WIN,
        Markup("**Racers ({seated} of {most}):** {names}", seated=len(names), most=MOST_RACERS, names=listed(names)),
        small(
            Text.plural("Time limit: {count} minute", "Time limit: {count} minutes", count=race.state.minutes),
            Text("{name} starts the race", name=names[0]) if names else None,
        ),
    )
    buttons = (
        Button(control_id("race.join", game), Text("Join"), "primary"),
        Button(control_id("race.leave", game), Text("Leave")),
        Button(control_id("race.start", game), Text("Start"), "success"),
        _end_button(race),
    )
    return _message(race, text, buttons, (Button(control_id("race.rules", 0, race.game.kind), Text("How to play")),))


def _running(race: Race, racers: Sequence[Racer]) -> Message:
    ends = small(Text("Time limit"), race.services.timestamp(race.game.timers[LIMIT_TIMER]))
    invitation = Markup("The clock is running. Press **Play** for your pad; latecomers may too.")
    text = lines(_heading(race), invitation, ends, *_finishers(racers), *_others(racers))
    return _message(race, text, (Button(control_id("race.play", race.game.id), PLAY, "primary"), _end_button(race)))


def _podium(race: Race, racers: Sequence[Racer]) -> Message:
    if race.state.is_void:
        text = lines(
            heading(joined(["🏁", Text("The race was ended early, with no winner.")])), small(race_title(race))
        )
        return _message(race, text, afterwards(race), part="podium")
    scores = [racer.score for racer in racers if racer.score]
    winners = [_name(racer) for racer in racers if racer.score and racer.score == scores[0]]
    if len(winners) > 1:
        news = Text("{names} share the win!", names=listed(winners, most=5))
    else:
        news = Text("{name} wins the race!", name=winners[0]) if winners else Text("Nobody finished the race.")
    on_podium = sum(rank <= _PODIUM_PLACES for rank in ranks_of(scores))
    text = lines(
        heading(joined(["🏆" if winners else "🏁", news])), *_finishers(racers)[:on_podium], small(race_title(race))
    )
    return _message(race, text, afterwards(race), part="podium")


def afterwards(race: Race) -> Row:
    rematch = Button(control_id("race.again", race.game.id), Text("Rematch"), "primary")
    return rematch, Button(control_id("race.solution", race.game.id), SHOW_SOLUTION), MORE_GAMES


def play_meanwhile(race: Race) -> Button:
    return Button(control_id("board.new", 0, race.game.kind), Text("Play one while you wait"))


def _name(racer: Racer) -> str:
    return shortened(racer.player.name, _LONGEST_NAME)


def _finishers(racers: Sequence[Racer], *, has_places: bool = True) -> list[Text]:
    finished = [(_name(racer), racer.score) for racer in racers if racer.score]
    places = [badge(rank if has_places else None) for rank in ranks_of(score for _, score in finished)]
    return [
        joined([joined([place, bold(name)]), duration(seconds), hint_count(hints)], " · ")
        for place, (name, (hints, seconds)) in zip(places, finished, strict=True)
    ]


def _others(racers: Sequence[Racer]) -> list[Text]:
    return [bullet(joined([_name(racer), _progress(racer)], ": ")) for racer in racers if not racer.score]


def _progress(racer: Racer) -> Text:
    if racer.sitting is None:
        return Text("has not begun")
    return Text("gave up") if racer.has_retired else racer.sitting.puzzle.progress(racer.sitting.state.board)
