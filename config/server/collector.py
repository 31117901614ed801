"""Runs Python's cycle collector in short steps, in place of its own counts.

A table's state is replaced at every move, so the interpreter takes a busy server for a growing
one and walks the whole heap again and again. With a thousand tables that stops play for most of
a second each time, and finds nothing. So new objects are collected a few thousand at a time, and
old ones only while no game is in play. Sockets and tables leave no cycles, so little waits.
"""

import gc
import logging
import sys
import time
from collections.abc import Callable, Sized

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TICKS = 0.1
MOST_NEW_OBJECTS = 10_000
SECONDS_A_STEP = 0.01
MOST_TICKS_BETWEEN_STEPS = 50
TICKS_BETWEEN_WEIGHINGS = 100
BLOCKS_PER_CONNECTION = 500
"""About what a seated player's socket holds, with its share of the table."""
EXCESS_WHILE_IDLE, EXCESS_IN_PLAY = 1.2, 4


class Collector:
    def __init__(
        self,
        connections: Sized,
        is_in_play: Callable[[], bool],
        clock: Callable[[], float] = time.thread_time,
    ) -> None:
        self._connections, self._is_in_play, self._clock = connections, is_in_play, clock
        self._since_step, self._between_steps = 0, 1
        self._start_over()

    def tick(self) -> None:
        self._ticks += 1
        self._since_step += 1
        if self._ticks % TICKS_BETWEEN_WEIGHINGS == 0 and self._is_heavy():
            gc.collect()
            self._start_over()
        # Not ``gc.get_objects``: its list would break any tuple that another thread is building.
        elif self._since_step >= self._between_steps or gc.get_count()[0] > MOST_NEW_OBJECTS:
            self._step()

    def _step(self) -> None:
        """No more often than need be, since the cycles of a page that is being drawn become old."""
        began = self._clock()
        gc.collect(1)
        if self._clock() - began > SECONDS_A_STEP:
            self._between_steps = max(1, self._since_step // 2)
        else:
            self._between_steps = min(self._since_step + 1, MOST_TICKS_BETWEEN_STEPS)
        self._since_step = 0

    def _start_over(self) -> None:
        self._ticks = 0
        self._other_blocks = sys.getallocatedblocks() - self._connections_blocks()

    def _connections_blocks(self) -> int:
        return BLOCKS_PER_CONNECTION * len(self._connections)

    def _is_heavy(self) -> bool:
        """Whether the heap is larger than the open connections explain."""
        excess = sys.getallocatedblocks() / (self._other_blocks + self._connections_blocks())
        if excess > EXCESS_IN_PLAY:
            logger.warning("Memory has grown %.0f times over, so play stops to free it.", excess)
            return True
        return excess > EXCESS_WHILE_IDLE and not self._is_in_play()
