"""Four league members who play session after session, and note all that they see and send."""

import asyncio
import random
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from html import unescape
from http.client import HTTPException

from tests.bench.players import Guest
from tests.bench.regulars import Regular

SECONDS_TO_THINK = {"president": 0.1, "abroasta": 0.25}
_MOVE = re.compile(r'<li class="move">([^<]*)</li>')


class Crew:
    def __init__(self, ports, game, invitation, tables):
        self.ports, self.game, self.invitation, self.tables = ports, game, invitation, tables
        self.guests = [Guest(ports[0], f"Seat {seat}") for seat in range(4)]
        self.stretches = defaultdict(list)
        """For each table: what each socket was shown, as lines of the feed with their times."""
        self.sent = defaultdict(Counter)
        self._players, self._reading = [], {}
        self._moved = asyncio.Event()

    async def join(self):
        for guest in self.guests:
            await guest.post(self.invitation, name=guest.name)

    async def play(self):
        while True:
            path = await self._post(self.guests[0], self.tables)
            for guest in self.guests[1:]:
                await self._post(guest, path)
            code = path.split("/")[2]
            self._players = [Regular(each, code, self.ports, self._note) for each in self.guests]
            try:
                await asyncio.gather(*map(self._take_part, self._players))
            finally:
                for player in self._players:
                    await player.leave()

    async def _post(self, guest, path):
        """Tries again, as anyone would while the server is away."""
        while True:
            guest.port = random.choice(self.ports)
            with suppress(OSError, HTTPException):
                status, location, _ = await asyncio.to_thread(guest.request, path, {"sit": ""})
                if status == 302:
                    return location
            await asyncio.sleep(0.3)

    async def _take_part(self, player):
        while not (player.is_live and player.screen.over):
            await asyncio.sleep(random.uniform(0.5, 1.5) * SECONDS_TO_THINK[self.game])
            screen = player.screen
            if not player.is_live or screen.over:
                continue
            if not screen.moment:
                await player.send(do="start")
            elif move := screen.next_move():
                cards = sorted(move.get("cards", ()))
                self.sent[player.code][screen.seat, move["moment"], move["move"], *cards] += 1
                await player.send(**move)

    def _note(self, player):
        screen = player.screen
        known, read, stretch = self._reading.get(player.guest, (None, "", None))
        is_fresh = screen is not known or not screen.feed.startswith(read)
        if is_fresh:
            read, stretch = "", []
            self.stretches[player.code].append(stretch)
        lines = _MOVE.findall(screen.feed, len(read))
        stretch += [(unescape(line), time.time()) for line in lines]
        self._reading[player.guest] = screen, screen.feed, stretch
        if lines and not is_fresh:
            self._moved.set()

    async def moves_on(self, seconds):
        self._moved.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._moved.wait(), seconds)
        return self._moved.is_set()

    def drop_a_socket(self):
        if live := [player for player in self._players if player.is_live]:
            random.choice(live).guest.socket.transport.abort()
