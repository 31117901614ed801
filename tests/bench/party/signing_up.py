"""Thirty people sign up at the same moment."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from tests.bench.players import Guest

PEOPLE = 30


def measure(venue):
    return asyncio.run(_measure(venue))


async def _measure(venue):
    async with venue.party() as party:
        quiet = await party.moves()
        idle = most = party.megabytes()
        signing_up = asyncio.ensure_future(party.moves_during(party.crowd(_all, party.server.port)))
        while not signing_up.done():
            most = max(most, party.megabytes())
            await asyncio.sleep(0.05)
        busy, _ = signing_up.result()
        await asyncio.sleep(2)
        after = party.megabytes()
    return busy.over(quiet) | {
        "memory_ratio": round(max(most, after) / idle, 2),
        "megabytes": {"idle": idle, "most": most, "after": after},
    }


def _all(port):
    def sign_up(number):
        form = {"username": f"newcomer{number}", "password1": secrets.token_urlsafe(12)}
        status, _, page = Guest(port, "").request("/accounts/signup/", form)
        assert status == 302, page

    with ThreadPoolExecutor(PEOPLE) as people:
        list(people.map(sign_up, range(PEOPLE)))
