"""People who use a running site through its pages and sockets, on the day of the fixtures."""

import asyncio
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from tests.bench.players import Guest
from tests.bench.regulars import Regular

PATIENCE = 90


def environment_at(moment):
    """For a server whose clock starts at this moment, and whose bots do not dawdle."""
    return {
        "PYTHONPATH": str(Path(__file__).parent / "clock"),
        "CLOCK_SHIFT": str((moment - datetime.now(UTC)).total_seconds()),
        "CARDNIGHT_PACE": "0.02",
    }


class Answer(NamedTuple):
    status: int
    location: str | None
    text: str


class Visitor(Guest):
    """Holds only the cookies that the site has handed out."""

    def __init__(self, port, cookies=()):
        super().__init__(port, name="")
        self.cookies = dict(cookies)

    def ask(self, method, path, body=None, kind="application/x-www-form-urlencoded"):
        headers = {"Cookie": self.cookie_header, "Content-Type": kind}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
            answer = Answer(response.status, response.headers["Location"], response.read().decode())
        connection.close()
        return answer

    def read(self, path):
        answer = self.ask("GET", path)
        assert answer.status == 200, f"{path} answered {answer.status}"
        return answer.text

    def token(self):
        return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.read("/tables/new/"))[1]

    def submit(self, path, fields=()):
        """Posts these fields and no others, and returns where that leads."""
        body = urlencode({"csrfmiddlewaretoken": self.token(), **dict(fields)})
        answer = self.ask("POST", path, body)
        assert answer.status in (204, 302), f"{path} answered {answer.status}: {answer.text}"
        return answer.location

    async def wait_for(self, path, words):
        """For what the background worker does."""
        async with asyncio.timeout(PATIENCE):
            while words not in self.read(path):
                await asyncio.sleep(0.1)


class Table:
    """The sockets of several visitors at one table."""

    def __init__(self, path):
        self.path, self.players = path, []
        self._news = asyncio.Event()

    async def connect(self, visitor):
        code = self.path.split("/")[2]
        player = Regular(visitor, code, [visitor.port], lambda _: self._news.set())
        self.players.append(player)
        await self.until(lambda: player.is_live and "me" in player.screen.regions)

    @property
    def screens(self):
        return [player.screen for player in self.players]

    def regions(self):
        """The ids of the regions that were sent, and each one's attributes as ``id:data-name``."""
        sent = [region for screen in self.screens for region in screen.regions.items()]
        return {region for region, _ in sent} | {
            f"{region}:{name}" for region, html in sent for name in re.findall(r"data-[\w-]+", html)
        }

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()

    def next_move(self):
        """Someone who has a move to make, and that move."""
        moves = ((player, player.screen.next_move()) for player in self.players)
        return next(((player, move) for player, move in moves if move), None)

    async def make(self, player, move):
        heard = len(player.signals)
        await player.send(**move)
        await self.until(lambda: player.screen.next_move() != move or player.signals[heard:])

    async def play_until(self, done):
        while True:
            await self.until(lambda: done() or self.next_move())
            if done():
                return
            await self.make(*self.next_move())

    async def play_out(self):
        await self.play_until(lambda: all(screen.over for screen in self.screens))


@asynccontextmanager
async def at_table(path, visitors):
    table = Table(path)
    try:
        for visitor in visitors:
            await table.connect(visitor)
        yield table
    finally:
        for player in table.players:
            await player.leave()
