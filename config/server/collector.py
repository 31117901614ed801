"""Runs Python's cycle collector by the clock, in place of its own counts.

A table's state is replaced at every move, so the interpreter takes a busy server for a growing
one and walks the whole heap again and again. With a thousand tables that stops play for most of
a second each time, and finds nothing.
"""

import gc
import sys
from collections.abc import Sized

SECONDS_BETWEEN_TICKS = 0.1
TICKS_BETWEEN_WEIGHINGS = 20
MOST_TICKS_BETWEEN_FULL = 36_000
BLOCKS_PER_CONNECTION = 400
"""About what a seated player's socket holds, with its share of the table."""
EXCESS_BEFORE_FULL = 1.5


class Collector:
    """Takes new objects at every tick, and old ones when the connections do not explain them."""

    def __init__(self, connections: Sized) -> None:
        self._connections = connections
        self._start_over()

    def tick(self) -> None:
        self._ticks += 1
        weighing = self._ticks % TICKS_BETWEEN_WEIGHINGS == 0
        if self._ticks == MOST_TICKS_BETWEEN_FULL or (weighing and self._is_heavy()):
            gc.collect()
            self._start_over()
        else:
            gc.collect(1)

    def _start_over(self) -> None:
        self._ticks = 0
        self._other_blocks = sys.getallocatedblocks() - self._connections_blocks()

    def _connections_blocks(self) -> int:
        return BLOCKS_PER_CONNECTION * len(self._connections)

    def _is_heavy(self) -> bool:
        expected = self._other_blocks + self._connections_blocks()
        return sys.getallocatedblocks() > EXCESS_BEFORE_FULL * expected
