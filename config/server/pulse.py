"""How the worker tells its supervisor, each second, whether its jobs are getting anywhere."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, NoReturn

from config.server.processes import kill_group

SECONDS_BETWEEN_PULSES = 1
CPU_SECONDS_OF_WORK = 0.2
"""In one pulse. Looking for jobs takes about a tenth of that."""
MOST_PULSES_ON_ONE_LINE = 900
"""Generous, since a job may be waiting for a child process that is hard at work."""


class Pulse(Enum):
    STARTING = b"s"
    WORKING = b"w"
    """Since the last pulse, a job has begun, ended or moved on."""
    IDLE = b"i"
    """None has, but a thread is free."""
    STUCK = b"x"
    """None has, and no thread is free. Or one job has stood still for very long."""


@dataclass
class Job:
    stack: object = None
    pulses_still: int = 0


class Jobs:
    """Tells a long job from a stuck one: it uses the processor, or is found on another line.

    Neither will do alone. A job may mostly wait for the database, and a tight loop may always be
    found on its slowest line.
    """

    def __init__(self, threads: int, cpu_clock: Callable[[], float] = time.process_time) -> None:
        self.is_ready = False
        self._threads = threads
        self._by_thread: dict[int, Job] = {}
        self._ended = self._ended_before = 0
        self._cpu_clock, self._cpu = cpu_clock, cpu_clock()

    def begin(self, **signal: Any) -> None:
        self._by_thread[threading.get_ident()] = Job()

    def end(self, **signal: Any) -> None:
        self._by_thread.pop(threading.get_ident(), None)
        self._ended += 1

    def pulse(self) -> Pulse:
        stillness = self._stillness()
        ended_before, self._ended_before = self._ended_before, self._ended
        cpu_before, self._cpu = self._cpu, self._cpu_clock()
        computes = stillness and self._cpu - cpu_before > CPU_SECONDS_OF_WORK
        if max(stillness, default=0) >= MOST_PULSES_ON_ONE_LINE:
            return Pulse.STUCK
        if computes or 0 in stillness or ended_before != self._ended_before:
            return Pulse.WORKING
        if not self.is_ready:
            return Pulse.STARTING
        return Pulse.IDLE if len(stillness) < self._threads else Pulse.STUCK

    def _stillness(self) -> list[int]:
        """For how many pulses each job has not moved."""
        jobs = self._by_thread.copy()
        tops = sys._current_frames()  # noqa: SLF001 (it is documented)
        for thread in jobs.keys() & tops.keys():
            job = jobs[thread]
            stack = [(frame.f_code, line) for frame, line in traceback.walk_stack(tops[thread])]
            job.pulses_still = job.pulses_still + 1 if stack == job.stack else 0
            job.stack = stack
        # This frame is among them, and the cycle would keep every job's variables alive.
        tops.clear()
        return [job.pulses_still for job in jobs.values()]


def start_pulsing(jobs: Jobs) -> None:
    """Takes standard output for the pulses. What is printed goes to standard error instead."""
    pipe = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(
        target=_pulse_while_heard, args=[jobs, pipe], name="pulse", daemon=True
    ).start()


def _pulse_while_heard(jobs: Jobs, pipe: int) -> NoReturn:
    # The pipe breaks however the supervisor ends, SIGKILL included.
    with suppress(OSError):
        while True:
            os.write(pipe, jobs.pulse().value)
            time.sleep(SECONDS_BETWEEN_PULSES)
    kill_group(os.getpid())
    os._exit(0)
