"""Uses every command, and every control that they lead to, without reading a label: so it works in any language."""

from random import Random

from bot.chat import Click, Command, Form, Menu, Place
from bot.commands.catalogue import COMMANDS
from bot.commands.core.controls import parse_control
from solvers.catalogue import KINDS, puzzle_of
from solvers.uno.sentences import HOUSE_RULES
from tests.bot.room import ADMIN, ANA, BUDI, DAY, HERE, upload

NONSENSE = "Z99 7"


def controls_of(message):
    """Each control's id, with a value for a menu."""
    for row in message.rows:
        if isinstance(row, Menu):
            yield row.id, (row.options[0].value,)
        else:
            yield from ((button.id, ()) for button in row if not button.disabled)


class Tour:
    def __init__(self, room):
        self.room, self.forms, self.actions = room, [], set()
        self._channels = (Place(HERE.server, channel) for channel in range(100, 1000))

    async def run(self):
        await self.uno(rules=())
        await self.uno(rules=tuple(HOUSE_RULES))
        for kind in KINDS:
            await self.puzzle(kind)
        await self.race(KINDS[0])
        await self.every_command()
        await self.room.say(ADMIN, "settings", daily_channel=HERE.channel, daily_time="08:00")
        await self.room.wait(DAY)

    async def say(self, member, name, place, /, **options):
        self.room.time += 7  # within the allowance
        return self._seen(await self.room.ask(Command(member, place, name, options)))

    async def click(self, member, message, control, values=()):
        self.room.time += 7
        self.actions.add(parse_control(control).action)
        answer = self._seen(await self.room.click(member, message, control, *values))
        if isinstance(answer, Form):
            self.actions.add(parse_control(answer.id).action)
            typed = (NONSENSE,) * len(answer.fields)
            answer = await self.room.ask(Click(member, message.place, answer.id, typed, message.viewer is not None))
        return answer

    def _seen(self, answer):
        if isinstance(answer, Form):
            self.forms.append(answer)
        return answer

    async def press(self, member, message, *actions):
        """The first control that does one of these, if there is one."""
        for action in actions:
            for control, values in controls_of(message):
                if parse_control(control).action == action:
                    return await self.click(member, message, control, values)
        return None

    async def explore(self, member, message, tried):
        """Presses one control of each sort, and then those on what that gives. Whatever ends a game goes last."""
        waiting = [message]
        while waiting:
            if isinstance(message := waiting.pop(0), Form):
                continue
            for control, values in controls_of(message):
                action, _, arguments = parse_control(control)
                sort = action, tuple(word for word in arguments if word.isalpha() and word.islower())
                if sort not in tried:
                    tried.add(sort)
                    waiting.append(await self.click(member, message, control, values))

    async def uno(self, rules):
        place, rng = next(self._channels), Random(1)
        table = await self.say(ANA, "uno new", place, computers=2, target=1 if rules else None)
        await self.press(BUDI, table, "uno.join")
        await self.click(ANA, table, f"1:uno.rules:{table.key.game}", rules)
        await self.press(ANA, self.room.public(place), "uno.deal")
        for turn in range(2000):
            if not (await self.room.table(place)).round:
                break
            member = (ANA, BUDI)[turn % 2]
            hand = await self.say(member, "uno hint", place)
            for _ in range(2):
                if moves := [control for control, _ in controls_of(hand) if ":uno.move:" in control]:
                    hand = await self.click(member, hand, moves[0] if rng.random() < 0.9 else rng.choice(moves))
            await self.press(member, hand, "uno.call", "uno.catch")
            await self.room.wait(100 if turn == 5 else 0)
        await self.explore(ANA, self.room.public(place), set())

    async def puzzle(self, kind):
        puzzle, place, tried = puzzle_of(kind), next(self._channels), set()
        await self.say(ANA, "help", place, game=kind)
        await self.say(ANA, "solve", place, kind=kind, text=puzzle.text_example)
        await self.say(ANA, "solve", place, kind=kind, file=upload(b"1 2\n3"))
        await self.say(ANA, "puzzle import", place, kind=kind, text=puzzle.text_example, private=True)
        for start, options in ((f"puzzle {kind}", {}), ("daily", {"kind": kind})):
            board = await self.say(BUDI, start, place, **options)
            board = await self.press(BUDI, board, "daily") or board
            await self.say(BUDI, "answer", place, move=NONSENSE)
            hint = await self.say(BUDI, "hint", place)
            for _ in range(12):
                hint = await self.press(BUDI, hint, "board.take", "board.more", "board.hint") or hint
            ending = await self.room.finish(BUDI, board)
        if kind == KINDS[-1]:
            await self.explore(BUDI, ending, set())
        board = await self.say(ANA, f"puzzle {kind}", place)
        await self.say(ANA, "solve", place)
        await self.explore(ANA, board, tried)

    async def race(self, kind):
        place = next(self._channels)
        await self.room.ask(Click(ANA, place, "1:race.new:0"))
        await self.say(ADMIN, "theme save", place, name="X", words="OAK = 1, ELM = 2, ASH, FIG")
        lobby = await self.say(ANA, "puzzle race", place, kind=kind, theme="X")
        for member, action in ((ADMIN, "race.join"), (BUDI, "race.join"), (ANA, "race.start")):
            await self.press(member, lobby, action)
        running = self.room.public(place)
        await self.room.finish(BUDI, await self.press(BUDI, running, "race.play"))
        await self.explore(ADMIN, await self.press(ADMIN, running, "race.play"), set())
        await self.explore(ANA, running, set())
        await self.room.wait(DAY)

    async def every_command(self):
        """With each option in turn, right or wrong."""
        samples = {"text": NONSENSE, "integer": 99_999, "boolean": True, "member": BUDI, "file": upload(b"\0")}
        tried = set()
        for name, spec in COMMANDS.items():
            values = {o.name: o.choices[-1] if o.choices else samples.get(o.type, HERE.channel) for o in spec.options}
            required = {option.name: values[option.name] for option in spec.options if option.required}
            place = next(self._channels)
            if name.startswith("uno") and name != "uno new":
                await self.say(ADMIN, "uno new", place, computers=2)
            for given in ({}, *({option: value} for option, value in values.items())):
                await self.explore(ADMIN, await self.say(ADMIN, name, place, **required | given), tried)
            if name == "settings":
                await self.say(ADMIN, name, place, all_channels=True)

    async def pictures(self, most=150):
        """A spread of those that were sent."""
        painters = [message.picture for message in self.room.sent if message.picture]
        return [await painter() for painter in painters[:: 1 + len(painters) // most]]

    def shown(self):
        """Every sentence and label that a member could have read, but for those in pictures."""
        for message in self.room.sent:
            yield message.text
            for row in message.rows:
                if isinstance(row, Menu):
                    yield row.placeholder
                    yield from (text for option in row.options for text in (option.label, option.description or ""))
                else:
                    yield from (button.label for button in row)
        for form in self.forms:
            yield form.title
            yield from (field.label for field in form.fields)
