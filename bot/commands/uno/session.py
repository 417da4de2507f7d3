"""A table joined to its stored game: names, members, locking and saving."""

from collections.abc import Awaitable, Callable
from random import SystemRandom

import msgspec

from bot.chat import Response
from bot.commands.core.context import FORMER_PLAYER, Context, Handler, Services
from bot.commands.core.controls import Refusal
from bot.storage.games import Game
from bot.storage.records import Result
from solvers.uno.match import Action, Command, Detail, advance
from solvers.uno.state import Event, PrivateReveal
from solvers.uno.table import Table
from solvers.wording import Markup, shortened

TURN, PING = "turn", "ping"  # timers
_GONE = Markup("That game is over. Open a new table with `/uno new`.")
# Animals of Indonesia.
_COMPUTER_NAMES = ("Kancil", "Komodo", "Elang", "Tapir", "Anoa", "Merak", "Penyu", "Badak", "Tarsius", "Kakatua")


class Session:
    """One member's dealings with a table, or with no `member` a deadline's."""

    def __init__(self, services: Services, game: Game, member: int | None = None, table: Table | None = None) -> None:
        self.services, self.game, self.member = services, game, member
        self.loaded = self._stored = self.table = table or msgspec.json.decode(game.snapshot, type=Table)
        self.now = services.clock.now()

    @property
    def player(self) -> int | None:
        return None if self.member is None else self.game.number_of(self.member)

    @property
    def is_private(self) -> bool:
        return self.game.role == "solo"

    @property
    def pinged(self) -> int | None:
        """Whose ping has fallen due, as the game is stored. That its timer has gone is the only record of it."""
        table = self._stored
        is_due = table.ping_time is not None and PING not in self.game.timers
        return table.person_to_move if is_due else None

    def own_seat(self) -> int:
        if (seat := self.table.seat_of(self.player)) is None:
            raise Refusal(Markup("You are not at this table. Press **Join** to play."))
        return seat

    def name_of(self, player: int) -> str:
        if player < 0:
            return _COMPUTER_NAMES[(-player - 1) % len(_COMPUTER_NAMES)]
        person = self.game.players.get(player)
        return person.name if person else FORMER_PLAYER

    def shown_name(self, player: int) -> str:
        """For chat text."""
        return f"🤖\u00a0{self.name_of(player)}" if player < 0 else shortened(self.name_of(player), 24)

    def seat_names(self) -> list[str]:
        return [self.shown_name(chair.player) for chair in self.table.chairs]

    def do(self, action: Action, detail: Detail = None) -> list[Event | PrivateReveal]:
        self.table, events = advance(self.table, Command(action, self.player, detail), self.now, SystemRandom())
        return events

    async def save(self) -> None:
        game, table = self.game, self.table
        game.snapshot = msgspec.json.encode(table).decode()
        game.is_open = table.outcome is None
        is_same_wait = (table.step, table.ping_time) == (self._stored.step, self._stored.ping_time)
        timers = {TURN: table.deadline, PING: game.timers.get(PING) if is_same_wait else table.ping_time}
        game.timers = {name: due for name, due in timers.items() if due is not None}
        self._stored = table
        results = await self._results() if table.rounds_over > self.loaded.rounds_over else []
        await self.services.games.save(game, now=self.now, results=results)

    async def _results(self) -> list[Result]:
        """The first out wins. Leaving does not dodge a loss, and what a stand-in wins does not count."""
        game, table, finish = self.game, self.table, self.table.finish
        today = (await self.services.servers.settings(game.place.server)).day_at(self.services.clock.wall())
        points = {each.player: each.points for each in table.finishers if not each.by_stand_in}
        excused = {*table.kicked, *table.unasked} - points.keys()
        people = {*(chair.player for chair in table.people), *table.leavers} - excused
        return [
            Result(
                server=game.place.server,
                game=game.id,
                round=table.round_number,
                member=game.players[player].member,
                kind="uno",
                variant="people" if len(people) > 1 else "computers",
                finished=today,
                won=player in points and table.place_of(player) == 1,
                points=points.get(player, 0),
            )
            for player in sorted(people)
            if player in game.players and (finish or player in table.leavers or player in points)
        ]


def at_table(run: Callable[[Context, Session], Awaitable[Response]], *, finished_too: bool = False) -> Handler:
    """Runs a command on the table that was clicked, or else the channel's, under its lock."""

    async def handler(context: Context) -> Response:
        services = context.services
        if context.control:
            game_id = context.control.game
        elif found := await services.games.open_in(context.place, "table"):
            game_id = found.id
        else:
            raise Refusal(Markup("There is no UNO table in this channel. Open one with `/uno new`."))
        async with services.game_lock(game_id):
            game = await context.load_game(game_id, _GONE)
            if game.kind != "uno" or not (game.is_open or finished_too):
                raise Refusal(_GONE)
            return await run(context, Session(services, game, context.member.id))

    return handler
