"""The way to Discord and back: instant and unlimited, or as slow and as limited as on a real day."""

import asyncio
import time
from random import Random

from tests.standin.faults import CHANNEL_KINDS
from tests.standin.model import Refusal

# Requests and seconds. Discord publishes only the global limit; the others are as bot authors report them.
_GLOBAL, _A_TOKEN, _A_CHANNEL, _DELETIONS = (50, 1), (5, 2), (5, 5), (5, 1)


class Link:
    async def travel(self):
        """One way."""

    def admit(self, kind, owner, headers):
        """Refuses a request that is over a limit of its token's or channel's, and adds the limit to `headers`."""


class SpentLink(Link):
    """Each request of one kind is the last that its limit allows for a long time."""

    def __init__(self, kind):
        self._kind = kind

    def admit(self, kind, owner, headers):
        if kind == self._kind:
            headers |= {"X-RateLimit-Limit": "50", "X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "300"}


class SlowLink(Link):
    def __init__(self):
        self._rng = Random(1)
        self._windows = {}

    async def travel(self):
        await asyncio.sleep(self._rng.uniform(0.075, 0.15))

    def admit(self, kind, owner, headers):
        if kind in CHANNEL_KINDS:
            self._take("global", None, *_GLOBAL, {})
            self._take(kind, owner, *(_DELETIONS if kind == "delete" else _A_CHANNEL), headers)
        elif kind.startswith("token"):
            self._take("token", owner, *_A_TOKEN, headers)

    def _take(self, bucket, owner, most, seconds, headers):
        now = time.monotonic()
        ends, used = self._windows.get((bucket, owner), (now, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        self._windows[bucket, owner] = ends, used + 1
        limit = {"Bucket": bucket, "Limit": most, "Remaining": max(0, most - used - 1), "Reset-After": ends - now}
        headers |= {f"X-RateLimit-{name}": str(value) for name, value in limit.items()}
        if used >= most:
            raise Refusal(429, retry_after=ends - now, **{"global": bucket == "global"})
