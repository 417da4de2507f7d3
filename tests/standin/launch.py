"""`python -m tests.standin.launch PORT real|signals`: `tekateki run` against the stand-in, kept to loopback."""

import asyncio
import signal
import socket
import sys
from contextlib import asynccontextmanager
from types import SimpleNamespace

AGEING_SECONDS = 390


def _only_loopback(function, host_of):
    def guarded(*arguments, **options):
        if host_of(*arguments) != "127.0.0.1":
            raise PermissionError("a bot under test may reach only 127.0.0.1")
        return function(*arguments, **options)

    return guarded


def _age_tokens_on_signal(tokens):
    """The tokens that the bot holds grow older with each SIGUSR1, and with nothing else."""
    signals = []
    tokens.steady_time = lambda: AGEING_SECONDS * len(signals)
    signal.signal(signal.SIGUSR1, lambda *_: signals.append(1))


def _reach_limits_on_signal(*modules):
    """The time limits that these modules set run out on SIGUSR2, and never because the machine is slow."""
    running = set()

    @asynccontextmanager
    async def timeout(seconds):
        assert seconds < 60, "nobody would wait that long"
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, reach_limits)
        async with asyncio.timeout(None) as limit:
            running.add(limit)
            try:
                yield
            finally:
                running.discard(limit)

    def reach_limits():
        while running:
            running.pop().reschedule(0)

    for module in modules:
        module.asyncio = SimpleNamespace(**vars(asyncio) | {"timeout": timeout})


def main(port, clock):
    socket.getaddrinfo = _only_loopback(socket.getaddrinfo, lambda host, *_: host)
    socket.socket.connect = _only_loopback(socket.socket.connect, lambda _, address: address[0])

    # Workers import this module again, and would load discord for nothing.
    import yarl
    from discord import gateway, http

    from bot import cli
    from bot.discord_chat import client
    from bot.discord_chat.delivery import tokens

    if clock == "signals":
        _age_tokens_on_signal(tokens)
        _reach_limits_on_signal(client, tokens)
    http.Route.BASE = f"http://127.0.0.1:{port}/api"
    gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    return cli.main(["run"])


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2]))
