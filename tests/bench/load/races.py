"""Abroasta under load: five times a second, every player lays a card if one fits."""

import asyncio
import json
import re
import time
from random import Random

from tests.bench.load.cardnight import Seat
from tests.frames import Screen

SECONDS_BETWEEN_TAPS = 0.2
_LAID = re.compile(rb"Guest \d+\.(\d+) (?:lays|opens)")


class Racer(Seat):
    def __init__(self, table, number):
        self.table, self.number, self.screen = table, number, Screen()
        self.unread, self.asked = [], None

    def heard(self, text):
        self.answer_ping(text)
        self.unread.append(text)
        for seat in _LAID.findall(text):
            self.table.seen(int(seat))

    def tap(self):
        if self.unread:
            self.screen.take(b"".join(self.unread).decode())
            self.unread = []
        if "clock" in self.screen.regions and (command := self.screen.next_move()):
            if command["move"] == "lay":
                self.table.tapped[self.number] = [time.perf_counter(), len(self.table.seats)]
            self.say(json.dumps(command).encode())


class RaceTable:
    def __init__(self, port, code, cookies):
        self.port, self.code, self.cookies = port, code, cookies
        self.seats, self.tapped, self.latencies = [], {}, []

    async def open(self):
        for number, cookie in enumerate(self.cookies):
            self.seats.append(Racer(self, number))
            await self.seats[-1].sit(self.port, self.code, cookie)
        self.seats[0].say(b'{"do":"start"}')

    def seen(self, seat):
        if tap := self.tapped.get(seat):
            tap[1] -= 1
            if tap[1] == 0:
                self.latencies.append(time.perf_counter() - self.tapped.pop(seat)[0])


async def race(tables, seconds):
    async def keep_tapping(seat, delay):
        await asyncio.sleep(delay)
        while True:
            seat.tap()
            await asyncio.sleep(SECONDS_BETWEEN_TAPS)

    for table in tables:
        await table.open()
    chance, seats = Random(1), [seat for table in tables for seat in table.seats]
    tasks = [asyncio.create_task(keep_tapping(seat, chance.random())) for seat in seats]
    await asyncio.sleep(seconds)
    assert not any(task.done() for task in tasks)
    for task, seat in zip(tasks, seats, strict=True):
        task.cancel()
        seat.close()
    times = sorted(latency for table in tables for latency in table.latencies)
    return {
        "tables": len(tables),
        "cards_per_s": round(len(times) / seconds),
        "p99_ms": round(1000 * times[int(len(times) * 0.99)], 1),
    }
