"""A table joined to its stored game: names, members and saving."""

from random import SystemRandom

import msgspec

from bot.chat import Key, Member
from bot.commands.core.context import FORMER_PLAYER, Services
from bot.commands.core.controls import Refusal
from bot.commands.uno.open_hands import open_hands
from bot.commands.uno.results import results_of
from bot.storage.games import Game, Player
from bot.storage.tables import earlier_tables_of
from solvers.uno.match import Action, Command, Detail, advance
from solvers.uno.state import Event, PrivateReveal
from solvers.uno.table import EVENING_SECONDS, Table
from solvers.wording import Markup, shortened

TURN, PING = "turn", "ping"  # timers
_PING_SECONDS, _PING_SECONDS_WITH_HAND_OPEN = 5, 15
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
    def is_seated(self) -> bool:
        return self.table.seat_of(self.player) is not None

    @property
    def is_invited(self) -> bool:
        return any(chair.player == self.player for chair in self.table.invited)

    @property
    def pinged(self) -> int | None:
        """Whose ping has fallen due, as the game is stored. That its timer has gone is the only record of it."""
        return None if PING in self.game.timers else _to_be_pinged(self._stored)

    @property
    def ping_time(self) -> float | None:
        """Someone who can see that it is their turn gets longer, though never more than half of it."""
        table = self.table
        if (player := _to_be_pinged(table)) not in self.game.players:
            return None
        if self.panel_key(player) not in open_hands(self.services):
            return table.waiting_since + _PING_SECONDS
        seconds = table.seconds_at(table.pace) or float("inf")
        return table.waiting_since + min(_PING_SECONDS_WITH_HAND_OPEN, seconds / 2)

    def panel_key(self, player: int) -> Key:
        return Key(self.game.id, f"panel {self.game.players[player].member}")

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

    async def join(self, member: Member) -> None:
        """They bring their wins from this channel's earlier tables."""
        player = self.table.people_seen if self.player is None else self.player
        self.game.enrol(player, Player.of(member))
        self.do("join", player)
        table, tally = self.table, self.table.tally_at(self.now)
        if player in tally or table.is_private:
            return
        games = await earlier_tables_of(self.services.games, member.id, self.game, self.now - EVENING_SECONDS)
        sessions = (Session(self.services, game, member.id) for game in games)
        for earlier in sorted(sessions, key=lambda session: -session.table.tallied_at):
            if earlier.player in (wins := earlier.table.tally_at(self.now)):
                table.tonight = tally | {player: wins[earlier.player]}
                table.tallied_at = max(table.tallied_at, earlier.table.tallied_at)
                return

    async def save(self) -> None:
        game, table, stored = self.game, self.table, self._stored
        game.snapshot = msgspec.json.encode(table).decode()
        game.is_open = table.outcome is None
        game.role = "solo" if table.is_private else "paused" if table.is_put_away else "table"
        is_same_wait = (table.step, _to_be_pinged(table)) == (stored.step, _to_be_pinged(stored))
        timers = {TURN: table.deadline, PING: game.timers.get(PING) if is_same_wait else self.ping_time}
        game.timers = {name: due for name, due in timers.items() if due is not None}
        self._stored = table
        is_round_over = table.rounds_over > self.loaded.rounds_over
        results = await results_of(self.services, game, table) if is_round_over else []
        await self.services.games.save(game, now=self.now, results=results)


def _to_be_pinged(table: Table) -> int | None:
    """Someone alone with computers keeps nobody waiting."""
    return table.person_to_move if table.turn_pings and len(table.people) > 1 else None
