"""Thirty members load the demo league's pages, each as fast as they come."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from random import Random

RELEASE = "5956ea3"
"""Whose rate of pages is the one to beat."""
SECONDS_TO_WARM_UP = 10
PAGES = ("", "standings/", "hierarchy/", "rivals/", "records/", "results/")
FILTERS = ("", "?season=all", "?game=president")


def measure(venue):
    ours, theirs = (asyncio.run(_measure(each)) for each in (venue, venue.at(RELEASE)))
    ratio = round(ours["pages_per_s"] / theirs["pages_per_s"], 1)
    return ours | {"page_rate_ratio": ratio, RELEASE: theirs}


async def _measure(venue):
    async with venue.party() as party:
        quiet = await party.moves()
        await party.crowd(_read, party.server.port, venue.seeded, SECONDS_TO_WARM_UP)
        reading = party.crowd(_read, party.server.port, venue.seeded, party.seconds)
        busy, pages_per_s = await party.moves_during(reading)
    return busy.over(quiet) | {"pages_per_s": pages_per_s}


def _read(port, seeded, seconds):
    began = time.perf_counter()

    def read(cookie):
        chance, pages = Random(seeded["readers"].index(cookie)), 0
        browser = HTTPConnection("127.0.0.1", port, timeout=60)
        headers = {"Cookie": f"sessionid={cookie}", "Accept-Encoding": "gzip"}
        while time.perf_counter() < began + seconds:
            player = f"/players/{chance.choice(seeded['demo_players'])}/"
            path = chance.choice([player, *(seeded["demo"] + page for page in PAGES)])
            browser.request("GET", path + chance.choice(FILTERS), headers=headers)
            response = browser.getresponse()
            assert response.read()
            assert response.status == 200, path
            pages += 1
        return pages

    with ThreadPoolExecutor(len(seeded["readers"])) as readers:
        pages = sum(readers.map(read, seeded["readers"]))
    return round(pages / (time.perf_counter() - began), 1)
