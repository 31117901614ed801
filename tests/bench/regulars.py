"""Guests who come back by themselves when their socket closes, as the table's page does."""

import asyncio
import random
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.frames import Screen

SECONDS_TO_CONNECT = 4


class Regular:
    """``ports`` are the servers that a proxy might choose from."""

    def __init__(self, guest, code, ports, on_frame=None):
        self.guest, self.code, self.ports = guest, code, ports
        self.on_frame = on_frame
        self.is_live = False
        self.closures = []
        self.signals = []
        self._news = asyncio.Event()
        self._task = asyncio.create_task(self._stay())

    @property
    def screen(self):
        return self.guest.screen

    async def _stay(self):
        patience = SECONDS_TO_CONNECT
        while True:
            try:
                async with asyncio.timeout(patience):
                    await self.guest.connect(self.code, random.choice(self.ports))
                patience = SECONDS_TO_CONNECT
                await self._watch()
            except (OSError, EOFError, WebSocketException):
                patience += SECONDS_TO_CONNECT
            await asyncio.sleep(random.uniform(0.1, 0.4))

    async def _watch(self):
        try:
            async for signals in self._frames():
                self.is_live = True
                self.signals += signals
                if self.on_frame:
                    self.on_frame(self)
                self._news.set()
        finally:
            self.is_live = False
            self.closures.append(self.guest.socket.close_code)
            self.guest.socket.transport.abort()
            self._news.set()

    def _frames(self):
        self.guest.screen = Screen()
        return self.guest.frames()

    async def until(self, condition, seconds=60):
        async with asyncio.timeout(seconds):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def send(self, **command):
        with suppress(WebSocketException):
            await self.guest.send(**command)

    async def leave(self):
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task
