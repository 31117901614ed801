"""Two hundred people come to watch one table, one after another."""

import asyncio
import time

from tests.bench.load.cardnight import Seat
from tests.bench.load.driving import cpu_seconds
from tests.bench.load.wire import Wire

SECONDS_BETWEEN_ARRIVALS = 0.05


def measure(venue):
    return asyncio.run(_measure(venue))


async def _measure(venue):
    async with venue.party() as party:
        quiet = await party.moves()
        server, (code, _) = party.server, venue.version.rooms[0]
        cookies = venue.seeded["cookies"]
        arriving = party.crowd(_arrive, server.port, server.process.pid, code, cookies)
        busy, (first, second) = await party.moves_during(arriving)
    growth = {f"{key}_ratio": round(second[key] / first[key], 2) for key in first}
    return busy.over(quiet) | growth | {"first_hundred": first, "second_hundred": second}


class Spectator(Seat):
    moved_bytes = 0
    """What the play itself sent, which is owed to each watcher however they arrived."""

    def __init__(self):
        self.shown = asyncio.Event()

    def heard(self, text):
        self.answer_ping(text)
        if self.shown.is_set() and b"data-moment=" in text:
            Spectator.moved_bytes += len(text)
        self.shown.set()


def _arrive(port, pid, code, cookies):
    def spent():
        return cpu_seconds(pid), Wire.received - Spectator.moved_bytes

    async def hundred(cookies):
        before = spent()
        for cookie in cookies:
            due, spectator = time.perf_counter() + SECONDS_BETWEEN_ARRIVALS, Spectator()
            await spectator.sit(port, code, cookie)
            await spectator.shown.wait()
            await asyncio.sleep(due - time.perf_counter())
        cpu, received = (b - a for a, b in zip(before, spent(), strict=True))
        return {"cpu": round(cpu, 2), "bytes": received}

    async def both():
        return await hundred(cookies[:100]), await hundred(cookies[100:])

    return asyncio.run(both())
