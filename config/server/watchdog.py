"""Decides when the worker must be replaced.

It counts its own looks, which are a second apart, and reads no clock. So the hours that a laptop
spends asleep count against nobody.
"""

from collections.abc import Callable, Collection
from enum import StrEnum

from config.server.pulse import Pulse

# Less than the 20 seconds for which a move waits for the write lock.
SILENT_LOOKS = 12
STILL_LOOKS = 30
LOCKED_LOOKS = 30
FAULTS_AT_FULL_SPEED = 3
LOOKS_TO_FORGET_A_FAULT = 3600


class Fault(StrEnum):
    STOPPED = "The worker stopped."
    FROZEN = "The worker is frozen."
    STUCK = "The worker’s jobs are stuck."
    DEAF = "The worker takes no jobs."
    LOCKED = "The database’s write lock is stuck, and the worker may have it."
    BROKER = "The worker’s queue is missing or damaged."


class Watchdog:
    def __init__(self, has_jobs_to_take: Callable[[], bool]) -> None:
        self._has_jobs_to_take = has_jobs_to_take
        self._looks = self._silent = self._still = self._locked = 0
        self._lock_is_anothers = False
        self._faults: list[int] = []

    @property
    def lock_is_stuck(self) -> bool:
        return self._lock_is_anothers or self._locked >= LOCKED_LOOKS

    def look(self, pulses: Collection[Pulse], *, locked: bool = False) -> Fault | None:
        """``locked`` says that the write lock is taken, and nothing was written since last time."""
        self._looks += 1
        self._silent = 0 if pulses else self._silent + 1
        self._still = 0 if {Pulse.STARTING, Pulse.WORKING} & {*pulses} else self._still + 1
        self._locked = self._locked + 1 if locked else 0
        self._lock_is_anothers &= locked
        if fault := self._judge(pulses):
            self._faults.append(self._looks)
            self._silent = self._still = 0
            # If the lock outlives this worker, it is nothing to blame the next one for.
            self._lock_is_anothers = locked
        return fault

    def _judge(self, pulses: Collection[Pulse]) -> Fault | None:
        patience = self._patience()
        if self._silent >= SILENT_LOOKS * patience:
            return Fault.FROZEN
        if self._locked >= LOCKED_LOOKS * patience and not self._lock_is_anothers:
            return Fault.LOCKED
        if self._still < STILL_LOOKS * patience or not pulses:
            return None
        if Pulse.STUCK in pulses:
            return Fault.STUCK
        return Fault.DEAF if self._has_jobs_to_take() else None

    def _patience(self) -> int:
        """It doubles while replacing does not help, so that even a job that looks stuck can end."""
        self._faults = [at for at in self._faults if self._looks - at < LOOKS_TO_FORGET_A_FAULT]
        return 1 << max(0, len(self._faults) + 1 - FAULTS_AT_FULL_SPEED)
