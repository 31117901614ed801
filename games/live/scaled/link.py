"""A connection about one table between two processes. All arrives in order, or it closes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from games.live.scaled.protocol import CloseLink, Heartbeat, Packet, Payload
from games.live.scaled.transport import ChannelTransport

HEARTBEATS_MISSED_BEFORE_CLOSING = 4


class Link:
    def __init__(self, transport: ChannelTransport, name: str, peer: str) -> None:
        self.name, self.peer = name, peer
        self.is_closed = False
        self._transport = transport
        self._sent = self._received = self._heartbeats_missed = 0
        self._inbox: asyncio.Queue[Payload | None] = asyncio.Queue()
        self._answered_or_closed = asyncio.Event()

    def send(self, payload: Payload) -> None:
        if not self.is_closed:
            packet = Packet(self.name, self._transport.address, self._sent, payload)
            self._transport.send(self.peer, packet)
            self._sent += 1

    def receive(self, packet: Packet) -> None:
        if packet.number != self._received or isinstance(packet.payload, CloseLink):
            self.close()
        elif not self.is_closed:
            self._received, self._heartbeats_missed = self._received + 1, 0
            self._inbox.put_nowait(packet.payload)
            self._answered_or_closed.set()

    def beat(self) -> None:
        self._heartbeats_missed += 1
        if self._heartbeats_missed > HEARTBEATS_MISSED_BEFORE_CLOSING:
            self.close()
        self.send(Heartbeat())

    def close(self) -> None:
        self.send(CloseLink())
        self.is_closed = True
        self._inbox.put_nowait(None)
        self._answered_or_closed.set()

    async def is_still_opening_after(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._answered_or_closed.wait()
        return not self._answered_or_closed.is_set()

    async def payloads(self) -> AsyncIterator[Payload]:
        """Until it closes."""
        while (payload := await self._inbox.get()) is not None:
            yield payload
