"""`python -m tests.standin.launch PORT`: `tekateki run`, pointed at the stand-in and unable to leave loopback."""

import socket
import sys


def _only_loopback(function, host_of):
    def guarded(*arguments, **options):
        if host_of(*arguments) != "127.0.0.1":
            raise PermissionError("a bot under test may reach only 127.0.0.1")
        return function(*arguments, **options)

    return guarded


def main(port):
    socket.getaddrinfo = _only_loopback(socket.getaddrinfo, lambda host, *_: host)
    socket.socket.connect = _only_loopback(socket.socket.connect, lambda _, address: address[0])

    # Workers import this module again, and would load discord for nothing.
    import yarl
    from discord import gateway, http

    from bot import cli

    http.Route.BASE = f"http://127.0.0.1:{port}/api"
    gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    return cli.main(["run"])


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
