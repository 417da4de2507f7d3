"""The classic deck's cards by name, for laying out positions."""

from solvers.uno.cards import *  # noqa: F403
