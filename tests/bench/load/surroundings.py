"""The figures of a full run that have no peer to compare with."""

import asyncio
import gzip
import re
import subprocess
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from statistics import median
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

from tests.bench.load import cardnight, races
from tests.bench.load.driving import PINNED, Run, drive, open_tables, resident_kb
from tests.bench.players import Guest
from tests.server import MANAGE, Server
from tests.services import PostgreSQL, Redis

PACED = {"interval": 2, "seconds": 20}


def abroasta(systems):
    figures = {}
    for players, tables in ((4, 24), (24, 4)):
        with cardnight.serving(systems.data) as server:
            rooms = cardnight.seed(server, "abroasta", tables, players, limit=1000)
            racing = [races.RaceTable(server.port, *room) for room in rooms]
            figures[f"{players}_players"] = asyncio.run(races.race(racing, 30))
    return figures


def languages(systems, times=5):
    """Processor time for a move with a language for each seat, over that with all in English.

    The two servers share a core at the same time, so that the machine's drift is the same for both.
    """

    async def side_by_side(servers):
        runs = []
        for server, read in zip(servers, (["en-gb"], ["de", "es", "fr", "ja"]), strict=True):
            tables = cardnight.tables_at(server, systems.rooms[:50], languages=read)
            runs.append((Run(await open_tables(tables), interval=None), server.process.pid))
        # With half a core each, this is as many moves as in the other runs of 2 and 10 seconds.
        figures = await asyncio.gather(*(run.measure(pid, 4, 20) for run, pid in runs))
        for table in (table for run, _ in runs for table in run.tables):
            table.close()
        one, four = (each.server_cpu / each.moves_per_s for each in figures)
        return round(four / one, 2)

    ratios = []
    for _ in range(times):
        with cardnight.serving(systems.data) as one, cardnight.serving(systems.data) as four:
            ratios.append(asyncio.run(side_by_side([one, four])))
    return {"ratio": median(ratios), "runs": ratios}


def two_processes(systems):
    """Each table's seats alternate between the processes. All but the load shares one core."""
    with ExitStack() as running:
        database, redis = (running.enter_context(each()) for each in (PostgreSQL, Redis))
        for service in (database, redis):
            subprocess.run(
                ["taskset", "-a", "-p", "-c", PINNED[-1], str(service.process.pid)],
                check=True,
                capture_output=True,
            )
        scaled = {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
        data = running.enter_context(tempfile.TemporaryDirectory())
        servers = [
            running.enter_context(
                Server(data, command=[*PINNED, *MANAGE], **cardnight.UNPACED, **scaled)
            )
            for _ in range(2)
        ]
        rooms = cardnight.seed(servers[0], "president", 300)
        ports, pid = [server.port for server in servers], servers[0].process.pid

        def run(rooms, **pace):
            return asyncio.run(
                drive([cardnight.PresidentTable(ports, *r) for r in rooms], pid, **pace)
            )

        paced = run(rooms[50:], **PACED)
        return {
            "p99_ms_250_tables": paced.p99_ms,
            "moves_per_s": run(rooms[:50], seconds=10).moves_per_s,
        }


def soak(systems, minutes=10):
    """The server's resident memory after each minute of 1,000 tables."""

    async def measure(server):
        tables = await open_tables(cardnight.tables_at(server, systems.rooms))
        pid, megabytes = server.process.pid, []
        run = asyncio.create_task(Run(tables, 2).measure(pid, 1, 60 * minutes))
        for _ in range(minutes):
            await asyncio.sleep(60)
            megabytes.append(round(resident_kb(pid) / 1024))
        return {"megabytes": megabytes, "p99_ms": (await run).p99_ms}

    with cardnight.serving_with_timed_collections(systems.data) as server:
        figures = asyncio.run(measure(server))
        return figures | {"longest_collection_ms": cardnight.longest_collection(server)}


def long_session(systems):
    """A move in round 200 beside one in round 1, turn about, and reopening after a restart."""

    async def timed_move(table):
        table.ready.clear()
        table.send_move()
        await table.ready.wait()
        return 1000 * (time.perf_counter() - table.sent_at)

    async def play(server):
        old, *young = await open_tables(cardnight.tables_at(server, systems.rooms[:11]))
        while int(old.seats[0].moment.partition(b".")[0]) < 199:
            await timed_move(old)
        pairs = [
            (await timed_move(new), await timed_move(old))
            for new, _ in zip(cycle(young), range(200))
        ]
        return [round(median(times), 2) for times in zip(*pairs, strict=True)]

    async def reopen(server):
        old, other = cardnight.tables_at(server, systems.rooms[:2])
        await other.open()
        began = time.perf_counter()
        await old.open()
        return round(1000 * (time.perf_counter() - began), 1)

    with cardnight.serving(systems.data) as server:
        first, late = asyncio.run(play(server))
        server.stop()
        began = time.perf_counter()
        assert Guest(server.start().port, "").request("/healthz")[0] == 200
        started = round(time.perf_counter() - began, 2)
        reopened = asyncio.run(reopen(server))
    return {
        "round_1_ms": first,
        "round_200_ms": late,
        "reopen_ms": reopened,
        "warm_start_s": started,
    }


def first_load(systems):
    """Kilobytes on the wire for each game's table: the page and all that it refers to."""
    with cardnight.serving(systems.data) as server:
        browser, sizes = Guest(server.port, ""), {}
        for game in ("president", "abroasta"):
            table = browser.request(f"/play/{game}/", {})[1]
            wanted = [server.url + path for path in (table, "/cards.svg")]
            sizes[game] = round(sum(_fetch(url, browser, wanted) for url in wanted) / 1000, 1)
        return sizes


def _fetch(url, browser, wanted):
    headers = {"Cookie": browser.cookie_header, "Accept-Encoding": "gzip"}
    with build_opener(ProxyHandler({})).open(Request(url, headers=headers)) as response:
        body = response.read()
        text = gzip.decompress(body) if response.headers["Content-Encoding"] else body
        assert "/static/" not in url or "immutable" in response.headers["Cache-Control"]
    # Links to the symbols of one file differ only after the "#", and a browser fetches it once.
    for link in re.findall(rb'"((?:/static|\.)/[^"#]+)["#]', text):
        if (found := urljoin(url, link.decode())) not in wanted:
            wanted.append(found)
    return len(body)


ALL = (first_load, long_session, languages, abroasta, two_processes, soak)
