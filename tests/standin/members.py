"""People who use the bot through the stand-in."""

import re

from tests.standin.model import Channel, Message, snowflake, until

_OPTION_TYPES = {str: 3, int: 4, bool: 5, Channel: 7}
_A_MOVE = re.compile(r"(Red|Yellow|Green|Blue|Wild|Swap|Draw|Pass)\b|UNO!")


def next_move(labels):
    """A card or colour if one is offered, else Draw or Pass, and UNO! before any of them."""
    moves = [label for label in labels if _A_MOVE.match(label)]
    return "UNO!" if "UNO!" in moves else next(iter(moves), None)


class Member:
    """Acting returns the interaction at once. `ask` and `press` also wait for its reply."""

    def __init__(self, discord, channel, locale="en-US"):
        self.discord, self.channel, self.id, self.locale = discord, channel, snowflake(), locale

    async def slash(self, name, /, *, late=False, **values):
        channels = {key: value for key, value in values.items() if isinstance(value, Channel)}
        resolved = {"channels": {str(each.id): each.json() | {"permissions": "0"} for each in channels.values()}}
        options = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": str(value.id) if key in channels else value}
            for key, value in values.items()
        ]
        top, _, inner = name.partition(" ")
        if inner:
            options = [{"name": inner, "type": 1, "options": options}]
        data = {"id": "1", "type": 1, "name": top, "options": options, "resolved": resolved}
        return await self.discord.interact(self.id, self.channel, data, late=late, locale=self.locale)

    async def click(self, message, label, *, late=False):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return await self.discord.interact(self.id, message.channel, data, message, late=late, locale=self.locale)

    async def submit(self, form):
        """Sends a form as it was filled in when it opened."""
        fields = [{"type": 18, "component": label["component"]} for label in form["components"]]
        return await self.discord.interact(
            self.id, self.channel, {"custom_id": form["custom_id"], "components": fields}
        )

    async def use_on_forward(self, name, text):
        """An entry of the Apps menu, on a message that forwards one with this text."""
        forward = Message(self.channel).json()
        forward["message_snapshots"] = [{"message": Message(self.channel, text=text).json()}]
        forward["message_reference"] = {"type": 1, "channel_id": forward["channel_id"], "message_id": "1"}
        resolved = {"messages": {forward["id"]: forward}}
        data = {"id": "1", "type": 3, "name": name, "target_id": forward["id"], "resolved": resolved}
        return await self.discord.interact(self.id, self.channel, data)

    async def ask(self, name, /, **values):
        return await (await self.slash(name, **values)).reply()

    async def press(self, message, label):
        return await (await self.click(message, label)).reply()

    async def start_square(self, size=5):
        """An empty antimagic square, which takes any number in any cell and counts the cells filled."""
        return await self.ask("puzzle antimagic", difficulty="blank", size=size)

    async def start_uno(self, **options):
        """The table and this member's hand, against one computer."""
        table = await self.ask("uno new", computers=1, **options)
        start = await self.click(table, "Start")
        return table, (await until(lambda: start.follow_ups, "for the hand"))[0]

    async def finish_uno(self, table, hand):
        while not self.channel.shows("wins the round"):
            if move := next_move(hand.buttons):
                await self.press(hand, move)
            else:
                await until(lambda: next_move(hand.buttons) or self.channel.shows("wins the round"), "for a turn")
