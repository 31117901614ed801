"""How a long job leaves the processor to the tables.

The worker cannot run at a low priority, because tables wait while it has SQLite's write lock.
"""

from time import monotonic, process_time, sleep

SHARE_OF_A_CORE = 0.2
FREE_SECONDS = 0.2
"""Of processor time. Most jobs are done before they have used it."""
SHORTEST_REST, LONGEST_REST = 0.05, 1


class Pacer:
    """It counts the whole process's time, so jobs that run side by side have one share."""

    def __init__(self) -> None:
        self._began, self._used_before = monotonic(), process_time()

    def rest(self) -> None:
        """Call it between steps, and never with the write lock in hand."""
        used = process_time() - self._used_before - FREE_SECONDS
        if (owed := used / SHARE_OF_A_CORE - (monotonic() - self._began)) >= SHORTEST_REST:
            sleep(min(owed, LONGEST_REST))
