"""Two hundred members have a night's page open, and then one of them changes their answer."""

import asyncio
import re
import time

from tests.bench.load.driving import cpu_seconds
from tests.bench.load.wire import Wire
from tests.bench.players import Guest

SECONDS_BETWEEN_HEARTBEATS = 25


def measure(venue):
    return asyncio.run(_measure(venue))


async def _measure(venue):
    async with venue.party() as party:
        port, pid = party.server.port, party.server.process.pid

        async def moves_and_cpu():
            before = cpu_seconds(pid)
            return await party.moves(), (cpu_seconds(pid) - before) / party.seconds

        quiet, quiet_cpu = await moves_and_cpu()
        await party.crowd(_in_the_room, "open", port, venue.seeded)
        # Nothing happens in the room but heartbeats.
        waiting = party.crowd(_in_the_room, "wait", party.seconds)
        busy, busy_cpu = await moves_and_cpu()
        await waiting
        during, (told, drawn) = await party.moves_during(party.crowd(_in_the_room, "answer"))
    return busy.over(quiet) | {
        "idle_share_of_a_core": round(busy_cpu - quiet_cpu, 3),
        "all_told_s": told,
        "all_redrawn_s": drawn,
        "p50_ratio_while_redrawn": during.over(quiet)["p50_ratio"],
    }


class OpenPage(Wire):
    """Does as ``history/watch.js`` does."""

    def __init__(self, port, path, cookie):
        self.path, self.browser = path, Guest(port, "")
        self.browser.cookies["sessionid"] = cookie
        self.told = asyncio.Event()

    async def load(self):
        status, _, self.html = await asyncio.to_thread(self.browser.request, self.path)
        assert status == 200

    def watch(self):
        self.say(re.search(r'data-watch="([^"]+)"', self.html)[1].encode())

    def heard(self, text):
        if b"outdated" in text:
            self.told_at = time.perf_counter()
            self.told.set()


class Room:
    async def open(self, port, seeded):
        self.pages = [OpenPage(port, seeded["night"], cookie) for cookie in seeded["cookies"]]
        for page in self.pages:
            await page.load()
            await page.open(port, "/ws/pages/")
            page.watch()

    async def wait(self, seconds):
        pause = SECONDS_BETWEEN_HEARTBEATS / len(self.pages)
        for beat in range(int(seconds / pause)):
            self.pages[beat % len(self.pages)].watch()
            await asyncio.sleep(pause)
        assert not any(page.told.is_set() or page.closed for page in self.pages)

    async def answer(self):
        """The seconds from the tap until the last page was told, and until it was drawn again."""

        async def follow(page):
            await page.told.wait()
            await page.load()
            page.watch()
            assert f"{len(self.pages) - 1} coming" in page.html

        began, first = time.perf_counter(), self.pages[0]
        await first.browser.post(f"{first.path}answer/", coming="no")
        async with asyncio.timeout(60):
            await asyncio.gather(*map(follow, self.pages))
        ends = max(page.told_at for page in self.pages), time.perf_counter()
        return [round(end - began, 2) for end in ends]


_room, _runner = Room(), asyncio.Runner()


def _in_the_room(step, *arguments):
    """The pages stay open from one step to the next."""
    return _runner.run(getattr(_room, step)(*arguments))
