"""Live play under load, beside boardgame.io. docs/performance.md explains each figure."""

import asyncio
import os
import tempfile
from functools import cached_property
from pathlib import Path
from statistics import median

from tests.bench.load import boardgame, cardnight, surroundings
from tests.bench.load.driving import (
    BUSIEST_LOAD_CPU,
    LOAD_CORE,
    Run,
    drive,
    open_tables,
    resident_kb,
)


class Systems:
    """Each run gets a fresh server, so that none inherits another's heap or backlog."""

    def __init__(self, scratch):
        self.data = scratch / "data"
        self.rooms = cardnight.prepare(self.data, 1000)
        self.scratch = scratch

    @cached_property
    def peer(self):
        return boardgame.install(self.scratch / "peer")

    def run(self, system, tables, **pace):
        if system == "cardnight":
            with cardnight.serving(self.data) as server:
                ours = cardnight.tables_at(server, self.rooms[:tables])
                figures = asyncio.run(drive(ours, server.process.pid, **pace))
        else:
            with boardgame.peer(self.peer, flat_file=system == "flatfile") as (port, pid):
                theirs = [boardgame.PeerTable(port, match) for match in range(tables)]
                figures = asyncio.run(drive(theirs, pid, **pace))
        print(f"{system:10}{tables:5} tables  {figures}", flush=True)
        assert figures.load_cpu < BUSIEST_LOAD_CPU, "The load generator was the limit."
        return figures

    def alternate(self, systems, times, figure, tables, **pace):
        runs = [[self.run(system, tables, **pace) for system in systems] for _ in range(times)]
        return [median(getattr(run, figure) for run in each) for each in zip(*runs, strict=True)]

    async def thousand_tables(self, server, seconds):
        pid = server.process.pid
        # The first table pays for templates and imports, which no later socket does.
        await drive(cardnight.tables_at(server, self.rooms[:1]), pid, warm_up=0, seconds=0.5)
        before = resident_kb(pid)
        tables = await open_tables(cardnight.tables_at(server, self.rooms))
        figures = await Run(tables, interval=2).measure(pid, 2, seconds)
        print(f"cardnight  1000 tables  {figures}", flush=True)
        return figures, round((resident_kb(pid) - before) / 4000, 1)


def main(quick, only=None):
    os.sched_setaffinity(0, {LOAD_CORE})
    with tempfile.TemporaryDirectory() as scratch:
        systems = Systems(Path(scratch))
        if only:
            return {only: {each.__name__: each for each in surroundings.ALL}[only](systems)}
        times, seconds = (1, 6) if quick else (3, 10)
        everyone = ["cardnight", "memory", "flatfile"]
        ours, memory, files = systems.alternate(everyone, times, "moves_per_s", 50, seconds=seconds)
        paced = {"interval": 2, "seconds": 2 * seconds}
        our_p99, their_p99 = systems.alternate(everyone[:2], times, "p99_ms", 250, **paced)
        with cardnight.serving_with_timed_collections(systems.data) as server:
            thousand, kb = asyncio.run(systems.thousand_tables(server, 10 if quick else 40))
            collection = cardnight.longest_collection(server)
        figures = {
            "ratio_memory": round(ours / memory, 2),
            "ratio_flatfile": round(ours / files, 2),
            "p99_ratio": round(our_p99 / their_p99, 2),
            "p99_ms_1000_tables": thousand.p99_ms,
            "kb_per_socket": kb,
            "longest_collection_ms": collection,
            "moves_per_s": dict(zip(everyone, (ours, memory, files), strict=True)),
            "p99_ms_250_tables": {"cardnight": our_p99, "memory": their_p99},
            "bytes_per_move": thousand.bytes_per_move,
        }
        for measure in () if quick else surroundings.ALL:
            figures[measure.__name__] = measure(systems)
            print(measure.__name__, figures[measure.__name__], flush=True)
        return figures
