"""A server on the default deployment, with tables at play and a stopwatch on their moves."""

import asyncio
import json
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from tests.bench.load import cardnight
from tests.bench.load.against import ROOT, Version, check_out
from tests.bench.load.driving import Run, family, open_tables, resident_kb, wait_for_the_worker
from tests.server import Server

TABLES, SECONDS_BETWEEN_MOVES = 20, 1
SECONDS_TO_WARM_UP = 3
SEEDING = Path(__file__).with_name("seeding.py")


class Moves(NamedTuple):
    p50_ms: float
    p99_ms: float

    def over(self, quiet):
        return {
            "p50_ratio": round(self.p50_ms / quiet.p50_ms, 2),
            "p99_ratio": round(self.p99_ms / quiet.p99_ms, 2),
            "ms": self._asdict(),
            "quiet_ms": quiet._asdict(),
        }


class Venue:
    """The data that every scene starts from: waiting rooms, the demo league and a large one."""

    def __init__(self, scratch, quick, commit=None):
        self.scratch, self.quick = scratch, quick
        self.seconds = 10 if quick else 30
        source = check_out(commit, scratch / f"source-{commit}") if commit else ROOT
        self.version = Version(commit or "checkout", source, scratch / f"data-{commit}")
        self.version.prepare(TABLES)
        commands = Server(self.version.data, **self.version.launch)
        commands.run("demo")
        self.seeded = json.loads(commands.run("shell", "--no-imports", "-c", SEEDING.read_text()))

    def at(self, commit):
        return Venue(self.scratch, self.quick, commit)

    @asynccontextmanager
    async def party(self):
        """A fresh server, free to use every core, whose tables play until the block ends."""
        with tempfile.TemporaryDirectory() as scratch:
            data = shutil.copytree(self.version.data, Path(scratch) / "data")
            with (
                Server(data, **self.version.launch, **cardnight.UNPACED) as server,
                ProcessPoolExecutor(1, get_context("spawn")) as crowd,
            ):
                crowd.submit(int).result()
                wait_for_the_worker(server.process.pid)
                tables = await open_tables(cardnight.tables_at(server, self.version.rooms))
                run = Run(tables, SECONDS_BETWEEN_MOVES)
                run.start()
                await asyncio.sleep(SECONDS_TO_WARM_UP)
                yield Party(server, run, crowd, self.seconds)
                await run.stop()
                for table in tables:
                    table.close()
            assert "Traceback" not in server.log.read_text(), server.log.read_text()


class Party:
    def __init__(self, server, run, crowd, seconds):
        self.server, self.seconds = server, seconds
        self._run, self._crowd = run, crowd

    async def moves(self):
        """The moves of the next few seconds."""
        return (await self.moves_during(asyncio.sleep(self.seconds)))[0]

    async def moves_during(self, work):
        """The moves that land while this is awaited, and its result."""
        first = len(self._run.latencies)
        result = await work
        times = sorted(self._run.latencies[first:])
        shares = (times[int(len(times) * share)] for share in (0.5, 0.99))
        return Moves(*(round(1000 * seconds, 2) for seconds in shares)), result

    def crowd(self, function, *arguments):
        """Calls it in another process, so that the crowd's own work delays no stopwatch."""
        return asyncio.wrap_future(self._crowd.submit(function, *arguments))

    def megabytes(self):
        """The resident memory of the server and of every process below it."""
        return round(sum(map(_resident_kb, family(self.server.process.pid))) / 1024)


def _resident_kb(pid):
    with suppress(OSError, IndexError):
        return resident_kb(pid)
    return 0
