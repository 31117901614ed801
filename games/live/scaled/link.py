"""A conversation about one table between two processes. It arrives whole, or it breaks."""

import asyncio
from collections.abc import AsyncIterator

from games.live.scaled.notes import Beat, Envelope, HangUp, Note
from games.live.scaled.relay import Relay

BEATS_MISSED_BEFORE_BREAKING = 4


class Link:
    def __init__(self, relay: Relay, name: str, peer: str) -> None:
        self.name, self.peer = name, peer
        self.is_broken = False
        self._relay = relay
        self._sent = self._heard = self._beats_missed = 0
        self._inbox: asyncio.Queue[Note | None] = asyncio.Queue()

    def say(self, note: Note) -> None:
        if not self.is_broken:
            self._relay.send(self.peer, Envelope(self.name, self._relay.address, self._sent, note))
            self._sent += 1

    def hear(self, envelope: Envelope) -> None:
        if envelope.number != self._heard or isinstance(envelope.note, HangUp):
            self.hang_up()
        elif not self.is_broken:
            self._heard, self._beats_missed = self._heard + 1, 0
            self._inbox.put_nowait(envelope.note)

    def beat(self) -> None:
        self._beats_missed += 1
        if self._beats_missed > BEATS_MISSED_BEFORE_BREAKING:
            self.hang_up()
        self.say(Beat())

    def hang_up(self) -> None:
        self.say(HangUp())
        self.is_broken = True
        self._inbox.put_nowait(None)

    async def notes(self) -> AsyncIterator[Note]:
        """Until it breaks."""
        while (note := await self._inbox.get()) is not None:
            yield note
