"""Ways to make the stand-in misbehave, and the record of what it was asked."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.standin.model import Ban, Channel, Message, Refusal, until

# Requests are known by kind. These count toward Discord's global limit; "callback" and the "token ..." kinds do not.
CHANNEL_KINDS = ("post", "edit", "delete", "thread", "history", "probe")
ALL_KINDS = (*CHANNEL_KINDS, "callback", "token post", "token edit", "token delete")


@dataclass
class Call:
    kind: str
    channel: Channel | None
    message: Message | None  # the one to be changed
    at: float
    size: int = 0
    has_file: bool = False
    is_public: bool = True
    status: int | None = None  # until it is answered


@dataclass
class Fault:
    kinds: tuple[str, ...]
    target: Channel | Message | None
    refusal: Refusal | None = None
    times: float = 1
    takes_effect: bool = False  # the request is carried out, and only its reply is spoilt
    only: Callable[[Call], bool] = bool
    hits: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def catches(self, call):
        is_aimed_at = call.kind in self.kinds and self.target in (None, call.channel, call.message)
        return is_aimed_at and self.hits < self.times and self.only(call)

    async def reached(self):
        await until(lambda: self.hits, f"for a request of kind {self.kinds}")

    def release(self):
        """Lets held requests through, and catches no more."""
        self.times = 0
        self.released.set()

    def discard(self):
        """Held requests never arrive."""
        self.refusal = Refusal(503)
        self.release()


class Faults(list):
    def hold(self, *kinds, to=None, times=1, only_files=False):
        self.append(Fault(kinds, to, times=times, only=lambda call: call.has_file or not only_files))
        return self[-1]

    def refuse(self, *kinds, status, code=0, to=None, times=1, takes_effect=False, only_public=False, **details):
        refusal = Refusal(status, code, **details)
        self.append(Fault(kinds, to, refusal, times, takes_effect, lambda call: call.is_public or not only_public))
        self[-1].released.set()
        return self[-1]

    def ban(self, seconds):
        self.append(Fault(ALL_KINDS, None, Ban(seconds)))
        self[-1].released.set()
        return self[-1]

    def lose_reply(self, *kinds, to=None):
        """A request for a public message is carried out at once, and the bot hears nothing."""
        self.append(Fault(kinds, to, takes_effect=True, only=lambda call: call.is_public))
        return self[-1]

    def lift(self):
        while self:
            self.pop().release()

    async def run(self, call, carry_out):
        if fault := next((fault for fault in self if fault.catches(call)), None):
            fault.hits += 1
            reply = carry_out() if fault.takes_effect else None
            await fault.released.wait()
            if fault.refusal:
                raise fault.refusal
            if fault.takes_effect:
                return reply
        return carry_out()
