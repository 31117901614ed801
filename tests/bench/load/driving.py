"""Drives any system's tables, flat out or at a pace, and measures what comes back."""

import asyncio
import gc
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.bench.load.wire import Wire

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[0], sorted(os.sched_getaffinity(0))[-1]
PINNED = ["taskset", "-c", str(SERVER_CORE)]
BUSIEST_LOAD_CPU = 0.9


class Table:
    """A move counts when its last viewer has it.

    Subclasses ``open`` seats, ``start`` the game, make a ``move`` and say if it ``sweeps_next``.
    """

    def __init__(self):
        self.seats, self.owed, self.moves = [], 0, 0
        self.run = None
        self.ready = asyncio.Event()

    def send_move(self, due=None):
        # Timed from when it was due, so that a table that is behind cannot hide its delay.
        self.sent_at, self.owed = due or time.perf_counter(), len(self.seats)
        self.move()

    def seen(self):
        self.owed -= 1
        if self.owed == 0:
            self.moves += 1
            self.ready.set()
            if self.run:
                self.run.landed(self)

    def close(self):
        for seat in self.seats:
            seat.close()


class Figures(NamedTuple):
    moves_per_s: float
    p50_ms: float
    p99_ms: float
    longest_ms: float
    bytes_per_move: int
    server_cpu: float
    load_cpu: float


class Run:
    def __init__(self, tables, interval):
        self.tables, self.interval = tables, interval
        self.latencies = []

    def landed(self, table):
        now = time.perf_counter()
        self.latencies.append(now - table.sent_at)
        if self.interval:
            table.beat += self.interval
            # Card Night sweeps by itself after 2 s, so a sweep comes early. The beat is kept.
            self._move_at(table, table.beat - self.interval / 2 * table.sweeps_next())
        else:
            table.send_move()

    def _move_at(self, table, due):
        delay = due - time.perf_counter()
        # The loop's timers round up to a millisecond, which is no fault of the server's.
        late = due if delay < 0 else None
        asyncio.get_running_loop().call_later(delay, lambda: table.run and table.send_move(late))

    def start(self):
        chance = Random(1)
        for table in self.tables:
            table.run = self
            table.beat = time.perf_counter() + chance.random() * (self.interval or 0.05)
            self._move_at(table, table.beat)

    async def stop(self):
        for table in self.tables:
            table.run = None
        async with asyncio.timeout(60):
            while any(table.owed for table in self.tables):
                await asyncio.sleep(0.01)
        assert not any(seat.closed for table in self.tables for seat in table.seats)

    async def measure(self, pid, warm_up, seconds):
        self.start()
        await asyncio.sleep(warm_up)
        self.latencies, before = [], _counters(pid)
        await asyncio.sleep(seconds)
        elapsed, received, server, load = (
            b - a for a, b in zip(before, _counters(pid), strict=True)
        )
        times = sorted(self.latencies)
        await self.stop()
        return Figures(
            round(len(times) / elapsed, 1),
            *(round(1000 * times[int(len(times) * share)], 2) for share in (0.5, 0.99)),
            round(1000 * times[-1], 2),
            received // len(times),
            round(server / elapsed, 2),
            round(load / elapsed, 2),
        )


def _counters(pid):
    return time.perf_counter(), Wire.received, cpu_seconds(pid), time.process_time()


def cpu_seconds(pid):
    stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def busy_programs(cores):
    """One for each of these cores, which it would keep wholly busy."""
    script = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100_000))"
    spin = [sys.executable, "-c", script]
    programs = [subprocess.Popen(["taskset", "-c", str(core), *spin]) for core in cores]
    try:
        yield
    finally:
        for program in programs:
            program.kill()
            program.wait()


def family(pid):
    """A process, and every process below it."""
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # It has just ended.
            for child in children.read_text().split():
                yield from family(child)


def wait_for_the_worker(pid):
    """Until it has started, which takes seconds of the server's core."""
    used = -1
    while (now := sum(map(cpu_seconds, family(pid)))) - used > 0.1:
        used = now
        time.sleep(0.5)


def resident_kb(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0])


async def open_tables(tables):
    few_at_once = asyncio.Semaphore(10)

    async def take(step):
        async with few_at_once, asyncio.timeout(60):
            await step()

    # No game starts until all are seated, or the first tables' turn clocks would run out.
    await asyncio.gather(*(take(table.open) for table in tables))
    await asyncio.gather(*(take(table.start) for table in tables))
    # The load's own collector must not pause it in the middle of a measurement.
    gc.collect()
    gc.freeze()
    return tables


async def drive(tables, pid, *, interval=None, warm_up=2, seconds):
    await open_tables(tables)
    try:
        return await Run(tables, interval).measure(pid, warm_up, seconds)
    finally:
        for table in tables:
            table.close()
