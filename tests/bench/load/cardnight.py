"""The real ``cardnight serve``, and a player for it that reads the browsers' HTML."""

import json
import re
import shutil
import sys
import tempfile
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from tests.bench.load import timed_collections
from tests.bench.load.driving import PINNED, Table, wait_for_the_worker
from tests.bench.load.wire import Wire
from tests.server import MANAGE, Server

# All that is changed from the defaults: no rate limits to speak of, and no pause before a sweep.
UNPACED = {"CARDNIGHT_PACE": "0.00001"}

_CARDS = re.compile(rb'data-card="(..)"')


def seed(server, game, tables, players=4, **options):
    call = f"seed({game!r}, {tables}, {players}, {options!r})"
    script = f"from tests.bench.load.seeding import seed; {call}"
    return json.loads(server.run("shell", "--no-imports", "-c", script))


def prepare(folder, tables):
    """A data folder of waiting rooms, which each run copies."""
    with Server(folder) as server:
        pass
    return seed(server, "president", tables)


@contextmanager
def serving(prepared, command=MANAGE, **environment):
    with tempfile.TemporaryDirectory() as scratch:
        data = shutil.copytree(prepared, Path(scratch) / "data")
        with Server(data, command=[*PINNED, *command], **UNPACED, **environment) as server:
            wait_for_the_worker(server.process.pid)
            yield server
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


def serving_with_timed_collections(prepared):
    """``longest_collection`` can be asked of this one."""
    return serving(prepared, [sys.executable, "-P", timed_collections.__file__])


def longest_collection(server):
    return float((server.data / timed_collections.NOTE).read_text())


def _after(text, mark, start=0):
    """The attribute's value that follows the mark."""
    at = text.index(mark, start) + len(mark)
    return text[at : text.index(b'"', at)]


class Seat(Wire):
    async def sit(self, port, code, cookie, language=""):
        query = f"?language={language}" if language else ""
        await self.open(port, f"/ws/t/{code}/{query}", f"Cookie: sessionid={cookie}\r\n")

    def answer_ping(self, text):
        if b'data-nonce="' in text:
            self.say(b'{"do":"pong","nonce":"%s"}' % _after(text, b'data-nonce="'))


class PresidentSeat(Seat):
    def __init__(self, table):
        self.table, self.moment = table, None

    def heard(self, text):
        if b'id="signals"' in text:
            assert b'data-signal="refused"' not in text, text
            self.answer_ping(text)
        if b'<div id="hand" hx' in text:
            self.hand = text
        if (at := text.find(b'<div id="actions" hx')) >= 0:
            self.actions = text[at:]
        if b"data-moment=" in text and (moment := _after(text, b'data-moment="')) != self.moment:
            self.moment = moment
            self.table.seen()


class PresidentTable(Table):
    def __init__(self, ports, code, cookies, languages=("",)):
        """With several ports or languages, its seats are spread over them."""
        super().__init__()
        self.ports, self.code, self.cookies, self.languages = ports, code, cookies, languages

    async def open(self):
        self.owed = len(self.cookies)
        for cookie, port, language in zip(self.cookies, cycle(self.ports), cycle(self.languages)):
            self.seats.append(PresidentSeat(self))
            await self.seats[-1].sit(port, self.code, cookie, language)
        await self.ready.wait()

    async def start(self):
        if not self.seats[0].moment:
            self.ready.clear()
            self.owed = len(self.seats)
            self.seats[0].say(b'{"do":"start"}')
            await self.ready.wait()

    def sweeps_next(self):
        return any(b'data-move="sweep"' in seat.actions for seat in self.seats)

    def move(self):
        for seat in self.seats:
            if b'data-move="sweep"' in seat.actions:
                return self._act(seat, b"sweep")
            if b"data-my-turn" not in seat.actions:
                continue
            if b'data-move="deal"' in seat.actions:
                return self._act(seat, b"deal")
            if rank := _after(seat.actions, b'data-plays="')[:1]:
                card = next(card for card in _CARDS.findall(seat.hand) if card[:1] == rank)
                return self._act(seat, b"play", b'"%s"' % card)
            return self._act(seat, b"pass")
        raise AssertionError("Nobody was asked to move.")

    def _act(self, seat, move, cards=b""):
        seat.say(
            b'{"do":"move","move":"%s","cards":[%s],"moment":"%s"}' % (move, cards, seat.moment)
        )


def tables_at(server, rooms, **seating):
    return [PresidentTable([server.port], *room, **seating) for room in rooms]
