"""What a bot answers with."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from games.rules.game import Move

SECONDS_TO_READ_RESULT = 7.0
"""A bot that deals leaves people this long to take in the last round."""


class Plan(NamedTuple):
    """A move, and how many seconds a person would take to make it."""

    move: Move
    delay: float


Bot = Callable[[Any, Random], Plan | None]
"""Looks at its seat's view, and answers with no plan when it has nothing to do."""
