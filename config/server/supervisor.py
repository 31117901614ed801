"""Keeps a worker running, and replaces one that has stopped, frozen or lost its queue."""

import logging
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from config.celery import app
from config.server import broker
from config.server.processes import kill_group, start_in_own_group
from config.server.pulse import Pulse
from config.server.watchdog import Fault, Watchdog
from config.server.write_lock import WriteLockProbe
from config.status import notes

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 1
MOST_LOOKS_TO_WAIT = 30
# -P keeps a stray ./config off its import path.
COMMAND = [sys.executable, "-P", "-m", "config.server.worker"]


class WorkerProcess:
    def __init__(self) -> None:
        self.has_worked = False
        self._process = start_in_own_group(COMMAND)
        self._pulses: deque[Pulse] = deque()
        threading.Thread(target=self._listen, name="pulses", daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe:
            while byte := pipe.read(1):
                with suppress(ValueError):
                    self._pulses.append(Pulse(byte))

    def new_pulses(self) -> set[Pulse]:
        pulses = {self._pulses.popleft() for _ in range(len(self._pulses))}
        self.has_worked |= Pulse.WORKING in pulses
        return pulses

    def has_stopped(self) -> bool:
        return self._process.poll() is not None

    def kill(self) -> None:
        """Tasks are idempotent and the database says which are owed, so none is waited for."""
        if self._process.returncode is None or sys.platform != "win32":
            # On Windows, the number of a process that has ended may already be another's.
            kill_group(self._process.pid)
        self._process.wait()


class Supervisor(threading.Thread):
    def __init__(self, database: Path | None) -> None:
        """``database`` is SQLite's file. PostgreSQL takes a frozen process's locks by itself."""
        super().__init__(name="supervisor", daemon=True)
        self._lock_probe = WriteLockProbe(database) if database else None
        self._queue_file: Path | None = None if settings.REDIS_URL else settings.BROKER_FILE
        self._watchdog = Watchdog(self._has_jobs_to_take)
        self._stopping = threading.Event()
        self._false_starts = self._looks_to_wait = 0
        self._worker: WorkerProcess | None = WorkerProcess()

    def run(self) -> None:
        while not self._stopping.wait(SECONDS_BETWEEN_LOOKS):
            try:
                self.look()
            except Exception:
                logger.exception("The worker could not be looked after.")

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join()
        if self._worker:
            self._worker.kill()
        if self._lock_probe:
            self._lock_probe.close()
        if not settings.REDIS_URL:
            notes.forget_heartbeat()

    def look(self) -> None:
        if self._looks_to_wait:
            self._looks_to_wait -= 1
        elif self._worker is None:
            if self._queue_file and broker.is_damaged(self._queue_file):
                broker.discard(self._queue_file)
            self._worker = WorkerProcess()
        elif fault := self._find_fault(self._worker):
            self._worker.kill()
            # One that cannot start would otherwise fill the log and keep a core busy.
            self._false_starts = 0 if self._worker.has_worked else self._false_starts + 1
            self._looks_to_wait = min(5 * max(0, self._false_starts - 2), MOST_LOOKS_TO_WAIT)
            self._worker = None
            logger.warning("%s Starting a new worker.", fault)

    def _find_fault(self, worker: WorkerProcess) -> Fault | None:
        if worker.has_stopped():
            return Fault.STOPPED
        # A new worker makes the queue's tables, so they are not looked for until it has had a job.
        if worker.has_worked and self._queue_file and broker.is_damaged(self._queue_file):
            return Fault.BROKER
        pulses = worker.new_pulses()
        locked = self._lock_probe is not None and self._lock_probe.is_held_idly()
        if fault := self._watchdog.look(pulses, locked=locked):
            return fault
        if Pulse.WORKING in pulses:
            # The heartbeat's own job may be waiting behind long ones.
            notes.record_heartbeat()
        if self._watchdog.lock_is_stuck:
            notes.record_stuck_lock()
        return None

    def _has_jobs_to_take(self) -> bool:
        """Its own heartbeats, unless Redis is away or has given them to other workers."""
        return not settings.REDIS_URL or broker.count_waiting(app) > 1
