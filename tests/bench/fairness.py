"""Does the quicker hand win a slap when its connection is slower?

Each table seats two players on loopback and two behind a proxy that adds 150 ms of round trip.
When the finisher has slapped, one near and one far player go for the same pile, each after a
reaction time counted from the moment their own screen showed it. The other stays out of it.
"""

import asyncio
import json
import os
import re
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from random import Random
from statistics import mean, stdev

from tests.bench.load.driving import LOAD_CORE, PINNED, SERVER_CORE, busy_programs
from tests.bench.players import seat_table
from tests.server import MANAGE, Server

EXTRA_ROUND_TRIP, JITTER = 0.150, 0.020
REACTION, SPREAD = 0.350, 0.050
TABLES = 40
CLOSE_MS = 60
NEAR, FAR = (0, 1), (2, 3)

# The control: the same server, allowing no credit.
FIRST_PACKET_WINS = [
    sys.executable,
    "-c",
    "from games.live.state import fairness; fairness.MOST_CREDIT = 0\n"
    "from config import cli; cli.main()",
]


class SlowLink:
    """A TCP proxy that delays each direction, and keeps bytes in order as a network would."""

    def __init__(self, port, chance):
        self.target, self.chance = port, chance
        self.pumps = set()

    async def start(self):
        self.server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return self.server.sockets[0].getsockname()[1]

    async def _serve(self, reader, writer):
        self.pumps.add(asyncio.current_task())
        upstream = await asyncio.open_connection("127.0.0.1", self.target)
        await asyncio.gather(self._pump(reader, upstream[1]), self._pump(upstream[0], writer))

    async def _pump(self, reader, writer):
        loop, due = asyncio.get_running_loop(), 0
        try:
            while data := await reader.read(65536):
                # Half of the jitter each way, so that a round trip is 150 ± 20 ms.
                delay = (EXTRA_ROUND_TRIP + self.chance.uniform(-JITTER, JITTER)) / 2
                due = max(due + 1e-6, loop.time() + delay)
                loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        except ConnectionError:
            pass
        loop.call_at(due + 1e-6, writer.close)


class Racer:
    def __init__(self, contest, seat, guest, reactions):
        self.contest, self.seat, self.guest = contest, seat, guest
        self.reactions = reactions
        """The table's: how long each side really took over its latest slap."""
        self.screen = guest.screen
        self.sent = set()
        self.reacting = None

    async def play(self):
        async for signals in self.guest.frames():
            if any(signal["name"] == "refused" for signal in signals):
                self.sent.clear()
                self._note_margin(" ".join(signal["text"] for signal in signals))
            if self.screen.phase == "slap":
                await self._slap()
            elif self.screen.phase == "race":
                for card in self.screen.cards_that_fit()[:1]:
                    await self._move("lay", cards=[card])
            elif "clock" in self.screen.regions and (command := self.screen.next_move()):
                await self._move(command["move"])

    def _note_margin(self, refusal):
        """The loser is told the margin as the server judged it, and we know the true one."""
        margin = re.search(r"beat you by (\d+) ms", refusal)
        if (
            margin
            and self.reacting
            and (both := self.reactions.pop(self.reacting, {})).keys() == {True, False}
        ):
            judged = int(margin[1]) * (1 if self.seat in FAR else -1)
            # Beyond this the loser may have seen the pile go, or be after another one.
            if abs(true := 1000 * (both[True] - both[False])) < CLOSE_MS:
                self.contest.errors.append(judged - true)

    async def _move(self, move, **keys):
        if (mark := (self.screen.moment, move, str(keys))) not in self.sent:
            self.sent.add(mark)
            await self.guest.send(do="move", move=move, moment=self.screen.moment, **keys)

    async def _slap(self):
        screen, free = self.screen, self.screen.free_piles()
        if "data-my-turn" not in screen.regions["actions"]:
            return
        if len(free) != len(NEAR + FAR) - 1:
            await self._move("slap", pile=free[0])
        elif self.seat in self.contest.rivals(screen) and self.reacting != screen.moment:
            self.reacting = screen.moment
            delay = self.contest.reaction(self.seat)
            self.contest.tasks.append(asyncio.create_task(self._slap_after(delay, free[0])))

    async def _slap_after(self, delay, pile):
        moment, seen_at = self.screen.moment, time.perf_counter()
        await asyncio.sleep(delay)
        if self.screen.moment == moment and pile in self.screen.free_piles():
            self.reactions.setdefault(moment, {})[self.seat in FAR] = time.perf_counter() - seen_at
            await self._move("slap", pile=pile)


class Contest:
    """One condition of the experiment, played on many tables until it has enough slaps."""

    def __init__(self, wanted, chance, far_is_quicker_by=0.0):
        self.wanted, self.chance, self.head_start = wanted, chance, far_is_quicker_by
        self.tasks, self.errors = [], []

    def rivals(self, screen):
        finisher = next(s for s in NEAR + FAR if "finisher" in screen.regions[f"doing-{s}"])
        return [next(seat for seat in side if seat != finisher) for side in (NEAR, FAR)]

    def reaction(self, seat):
        return self.chance.gauss(REACTION, SPREAD) - self.head_start * (seat in FAR)

    async def _join(self, code, guests, slow_port):
        reactions = {}
        for seat, guest in enumerate(guests):
            await guest.connect(code, slow_port if seat in FAR else None)
            self.tasks.append(asyncio.create_task(Racer(self, seat, guest, reactions).play()))

    async def run(self, server):
        link = SlowLink(server.port, self.chance)
        slow_port = await link.start()
        setup = {"limit": 1000, "four_of_clubs": "hand"}
        tables = [await seat_table(server.port, "abroasta", 4, **setup) for _ in range(TABLES)]
        await asyncio.gather(*(self._join(*table, slow_port) for table in tables))
        await asyncio.sleep(2)
        for _, guests in tables:
            await guests[0].send(do="start")
            await asyncio.sleep(0.05)
        while (wins := await asyncio.to_thread(winners, server)).total() < self.wanted:
            await asyncio.sleep(1)
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*(g.socket.close() for _, guests in tables for g in guests))
        link.server.close()
        return wins.total(), wins["far"] / wins.total()


def winners(server):
    """Read from the journal: the second slap of each round is the contested one."""
    slaps = "SELECT session_id, data FROM games_event WHERE data ->> 'type' = 'slap'"
    with closing(sqlite3.connect(server.data / "cardnight.sqlite3")) as database:
        rows = database.execute(f"{slaps} ORDER BY session_id, number").fetchall()
    wins, seen = Counter(), Counter()
    for session, data in rows:
        seen[session] += 1
        if seen[session] % 4 == 2 and "by" not in (slap := json.loads(data)):
            wins["far" if slap["seat"] in FAR else "near"] += 1
    return wins


def measure(contest, command=MANAGE, rivals_for_its_core=0):
    # The pace shortens the count before a race, and lets one address bring so many guests.
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, command=[*PINNED, *command], CARDNIGHT_PACE="0.01") as server,
        busy_programs([SERVER_CORE] * rivals_for_its_core),
    ):
        contests, share = asyncio.run(contest.run(server))
    figures = {"slaps": contests, "share": round(share, 3)}
    if len(errors := contest.errors) > 1:
        figures |= {
            "bias_ms": round(mean(errors), 1),
            "standard_error_ms": round(stdev(errors) / len(errors) ** 0.5, 1),
            "scatter_ms": round(stdev(errors), 1),
        }
    print("The far player:", figures, flush=True)
    return figures


def main(quick):
    os.sched_setaffinity(0, {LOAD_CORE})
    chance = Random()
    wanted, control = (400, 100) if quick else (1000, 400)
    level = measure(Contest(wanted, chance))
    busy = measure(Contest(wanted, chance), rivals_for_its_core=2)
    when_quicker = measure(Contest(control, chance, far_is_quicker_by=0.1))
    uncompensated = measure(Contest(control, chance), FIRST_PACKET_WINS)
    return {
        "contests": level["slaps"],
        "slow_share": level["share"],
        "slow_share_uncompensated": uncompensated["share"],
        "slow_share_when_100ms_quicker": when_quicker["share"],
        "level": level,
        "busy_server": busy,
    }
