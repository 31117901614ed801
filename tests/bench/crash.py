"""Kills servers and workers in mid-game, and then compares what was seen with what was kept."""

import asyncio
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tests.bench.crash_audit import audit
from tests.bench.crash_crews import Crew
from tests.server import Server
from tests.services import PostgreSQL, Redis

PACE = "0.05"
SECONDS_BEFORE_STUCK = 60
SECONDS_FOR_STANDINGS = 150
FIGURES = ("kills", "moves_seen", "sessions_finished", "lost", "doubled", "stuck_tables")


def main(quick):
    kills, tables = (4, 4) if quick else (50, 6)
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgresql, redis = (running.enter_context(each()) for each in (PostgreSQL, Redis))
        shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        deployments = {
            "default": [Server(folder / "default", CARDNIGHT_PACE=PACE)],
            "scaled": [Server(folder / "scaled", CARDNIGHT_PACE=PACE, **shared) for _ in range(2)],
        }
        trials = [Trial(name, servers, running) for name, servers in deployments.items()]
        results = asyncio.run(_side_by_side(trials, kills, tables))
    total = {name: sum(each[name] for each in results) for name in (*FIGURES, "wrong_standings")}
    return total | {"deployments": dict(zip(deployments, results, strict=True))}


async def _side_by_side(trials, kills, tables):
    return await asyncio.gather(*(trial.run(kills, tables) for trial in trials))


class Trial:
    def __init__(self, name, servers, running):
        self.name, self.servers, self.running = name, servers, running
        self.figures = Counter()
        self.takeovers = []

    async def run(self, kills, tables):
        starts = (asyncio.to_thread(self.running.enter_context, each) for each in self.servers)
        await asyncio.gather(*starts)
        ports = [server.port for server in self.servers]
        self.crews = [Crew(ports, **league) for league in await self._books(f"found({tables})")]
        await asyncio.gather(*(crew.join() for crew in self.crews))
        async with asyncio.TaskGroup() as group:
            evenings = [group.create_task(crew.play()) for crew in self.crews]
            await self._play_goes_on()
            for number in range(kills):
                await asyncio.sleep(random.uniform(0, 3))
                await (self._kill_a_worker if number % 3 == 1 else self._kill_a_server)()
                self.figures["kills"] += 1
                print(f"{self.name}: {number + 1} of {kills} kills", file=sys.stderr, flush=True)
            for evening in evenings:
                evening.cancel()
        books = await self._books(f"read({SECONDS_FOR_STANDINGS})")
        figures = {"stuck_tables": 0, **self.figures, **audit(self.crews, books)}
        if self.takeovers:
            figures["slowest_takeover_s"] = round(max(self.takeovers), 1)
        return figures | {"tracebacks": self._show_tracebacks()}

    async def _books(self, call):
        script = f"from tests.bench import crash_books; crash_books.{call}"
        output = await asyncio.to_thread(self.servers[0].run, "shell", "-c", script)
        return json.loads(output.splitlines()[-1])

    async def _kill_a_server(self):
        """Where there is another, play must go on without the one that was killed."""
        server, killed_at = random.choice(self.servers), time.monotonic()
        await asyncio.to_thread(server.stop, signal.SIGKILL)
        if len(self.servers) > 1:
            await self._play_goes_on()
            self.takeovers.append(time.monotonic() - killed_at)
        await asyncio.to_thread(server.start)
        await self._play_goes_on()
        # Tables gather on the survivor, so sockets are moved to keep some on the far side of Redis.
        for crew in self.crews:
            crew.drop_a_socket()

    async def _kill_a_worker(self):
        server = random.choice(self.servers)
        while (worker := _worker_of(server.process.pid)) is None:
            await asyncio.sleep(0.2)
        os.kill(worker, signal.SIGKILL)
        await self._play_goes_on()

    async def _play_goes_on(self):
        # Frames that were on their way when the blow fell prove nothing.
        await asyncio.sleep(0.3)
        moved = await asyncio.gather(*(crew.moves_on(SECONDS_BEFORE_STUCK) for crew in self.crews))
        self.figures["stuck_tables"] += moved.count(False)

    def _show_tracebacks(self):
        log = self.servers[0].log.read_text()
        if "Traceback" in log:
            print(log, file=sys.stderr)
        return log.count("Traceback")


def _worker_of(server):
    """Among this server's own children."""
    for children in Path(f"/proc/{server}/task").glob("*/children"):
        try:
            for child in children.read_text().split():
                if b"config.server.worker" in Path(f"/proc/{child}/cmdline").read_bytes():
                    return int(child)
        except OSError:
            continue
    return None
