"""Ways to run the command: in this process for speed, and as a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[3]
TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx." + "x" * 6 + "." + "y" * 38  # well formed, valid nowhere
TEKATEKI = [sys.executable, "-m", "bot"]
PATIENCE = 120


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refused(self, *words, status=2):
        """One line on standard error, which holds each of the words."""
        assert self.status == status
        assert len(self.err.splitlines()) == 1
        for word in words:
            assert word in self.err


def start(command, **options):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    env = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    return subprocess.Popen(command, env=env, encoding="utf-8", **streams | options)


def finish(process):
    try:
        out, err = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    return Outcome(process.returncode, out, err)
