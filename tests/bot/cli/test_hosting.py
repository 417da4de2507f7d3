"""`run` and `play` as real processes. Discord is a port on this machine that refuses, rejects or stalls."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import urllib.request
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from bot.workers import MEMORY_GIGABYTES
from tests.bot.cli.running import PATIENCE, TEKATEKI, TOKEN, finish, start

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

ROOT = Path(__file__).parents[3]
AGAINST_LOOPBACK = """
import sys, discord, yarl
port = sys.argv[1]
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
from bot.cli import main
sys.exit(main(sys.argv[2:]))
"""


@pytest.fixture
def launch():
    processes = []

    def started(command):
        processes.append(start(command, start_new_session=True))
        return processes[-1]

    yield started
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def port():
    """Bound but not listening, so that it refuses connections."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        bound.settimeout(PATIENCE)
        yield bound


@pytest.fixture
def run_bot(launch, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    return lambda discord, *arguments: launch(
        [sys.executable, "-c", AGAINST_LOOPBACK, str(discord.getsockname()[1]), *arguments]
    )


class EchoingRejection(BaseHTTPRequestHandler):
    def do_GET(self):
        body = f'{{"code": 0, "message": "401: {self.headers["Authorization"]}"}}'.encode()
        self.send_response(401)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def address_of(playground):
    return next(found[0] for line in playground.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+/", line)))


@pytest.mark.parametrize(("token", "cause"), [("", "not set"), ("s" * 32, "client secret")])
def test_bad_token_exits_2_before_anything_is_created(monkeypatch, database, token, cause):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    finish(start([*TEKATEKI, "run"])).refused(cause)
    assert not database.parent.exists()


def test_newer_database_exits_2_and_is_untouched(run_bot, port, database):
    database.parent.mkdir()
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = database.read_bytes()
    finish(run_bot(port, "run")).refused("newer")
    assert database.read_bytes() == before


def test_bare_command_with_a_token_tries_discord_and_exits_1_if_it_is_unreachable(run_bot, port, monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "WARNING")
    outcome = finish(run_bot(port))
    outcome.refused("Discord", status=1)
    assert "DISCORD_TOKEN is set in the environment" in outcome.out


def test_refused_token_exits_2_and_never_reaches_the_log(run_bot, monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "DEBUG")
    with HTTPServer(("127.0.0.1", 0), EchoingRejection) as discord:
        discord.timeout = PATIENCE
        threading.Thread(target=discord.handle_request, daemon=True).start()
        outcome = finish(run_bot(discord.socket, "run"))
    assert outcome.status == 2
    assert "Bot tab" in outcome.err.splitlines()[-1]
    assert " DEBUG " in outcome.err
    for unwanted in (TOKEN.split(".")[2], "voice", "Traceback"):
        assert unwanted not in outcome.out + outcome.err


def test_signal_while_logging_in_exits_0_and_a_second_process_is_refused(run_bot, port):
    port.listen()
    first = run_bot(port, "run")
    with closing(port.accept()[0]):
        finish(run_bot(port, "run")).refused("Another Tekateki process")
        first.terminate()
        outcome = finish(first)
    assert outcome.status == 0
    assert "Traceback" not in outcome.err


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_signal_while_starting_exits_0(launch, number):
    process = launch(TEKATEKI)
    assert "not set, so starting the local playground" in process.stdout.readline()
    process.send_signal(number)
    outcome = finish(process)
    assert outcome.status == 0
    assert "Traceback" not in outcome.err


def test_playground_has_its_own_database_and_stops_on_ctrl_c(launch, database):
    playground = launch([*TEKATEKI, "play", "--port", "0"])
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address_of(playground)) as page:
        assert b"Tekateki" in page.read()
    os.killpg(playground.pid, signal.SIGINT)  # as a terminal does, to workers that are still loading too
    outcome = finish(playground)
    assert (outcome.status, outcome.err) == (0, "")
    assert [path.name for path in Path("data").glob("*.db")] == ["tekateki-playground.db"]


def test_busy_port_exits_2(port):
    port.listen()
    number = str(port.getsockname()[1])
    finish(start([*TEKATEKI, "play", "--port", number])).refused(number, "in use")


def test_for_docker_a_set_up_error_is_told_once_and_the_process_waits_to_be_stopped(tmp_path):
    process = start([*TEKATEKI, "run", "--wait-on-error"], cwd=tmp_path)
    assert "DISCORD_TOKEN is not set" in process.stderr.readline() and process.poll() is None
    process.terminate()
    assert finish(process).status == 0


def test_compose_and_the_systemd_unit_cap_memory_with_room_for_a_full_worker():
    [compose] = re.findall(r"^ +mem_limit: (\d+)g$", (ROOT / "compose.yaml").read_text("utf-8"), re.MULTILINE)
    [unit] = re.findall(r"^MemoryMax=(\d+)G$", (ROOT / "docs/hosting.md").read_text("utf-8"), re.MULTILINE)
    assert int(compose) == int(unit) > MEMORY_GIGABYTES


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_run_starts_without_a_picture_reader_that_has_no_build(tmp_path):
    uv = tmp_path / "uv"
    uv.write_text('#!/bin/sh\ncase "$*" in *photos*) exit 1;; *tekateki*) echo started;; esac\n')
    uv.chmod(0o700)
    made = subprocess.run(["make", "-s", "run", f"UV={uv}", "PHOTOS=yes"], cwd=ROOT, capture_output=True, text=True)
    assert (made.returncode, made.stdout) == (0, "started\n")
    assert "goes on without it" in made.stderr
