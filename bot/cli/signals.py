"""Stop signals before and after the event loop runs."""

import os
import signal

STOP_SIGNALS = tuple(getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name))


def exit_on_signal() -> None:
    """For start-up, when nothing is open yet. An exception raised in the middle of an import could be swallowed."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: os._exit(0))


def ignore_signals() -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
