"""Stands in for a table's runner in a process that has sockets or pages for it, but no lease."""

import asyncio
import itertools
from collections.abc import Callable

from games.live.commands import Command, Connect, Disconnect, Pong
from games.live.scaled import notes
from games.live.scaled.link import Link
from games.live.state.viewer import CloseCode, Viewer
from games.refusals import Unavailable
from games.rules.errors import Refused

Reply = asyncio.Future[None]


class RemoteRunner:
    """It holds what it is given until the runner is found, here or at the end of a link."""

    def __init__(self) -> None:
        self._held: list[tuple[Command, Viewer | None, Reply | None]] = []
        self._link: Link | None = None
        self._count = itertools.count()
        self._viewers: dict[int, Viewer] = {}
        self._numbers: dict[Viewer, int] = {}
        self._replies: dict[int, Reply] = {}

    def post(self, command: Command, sender: Viewer | None, reply: Reply | None) -> None:
        if self._link is None:
            self._held.append((command, sender, reply))
        elif note := self._note_of(command, sender, reply):
            self._link.say(note)

    def hand_over(self, post: Callable[[Command, Viewer | None, Reply | None], None]) -> None:
        held, self._held = self._held, []
        for command, sender, reply in held:
            # Whoever has given up waiting was told that it did not happen.
            if reply is None or not reply.done():
                post(command, sender, reply)

    def _note_of(
        self, command: Command, sender: Viewer | None, reply: Reply | None
    ) -> notes.Note | None:
        number = next(self._count)
        match command:
            case Connect(viewer):
                self._viewers[number], self._numbers[viewer] = viewer, number
                return notes.Came(number, viewer.person)
            case Disconnect(viewer) | Pong(viewer) if viewer not in self._numbers:
                return None
            case Disconnect(viewer):
                return notes.Went(self._forget(viewer))
            case Pong(viewer, nonce):
                return notes.Ponged(self._numbers[viewer], nonce)
        if reply:
            self._replies[number] = reply
        known_as = self._numbers.get(sender) if sender else None
        return notes.Asked(command, known_as, number if reply else None)

    def _forget(self, viewer: Viewer) -> int:
        number = self._numbers.pop(viewer)
        del self._viewers[number]
        return number

    async def carry(self, link: Link) -> bool:
        """Until the link breaks or is no longer needed. False if it was never answered."""
        async for note in link.notes():
            if self._link is None:
                self._link = link
                self.hand_over(self.post)
            await self._take(note)
            if isinstance(note, notes.Beat) and not self._viewers and not self._replies:
                break
        return self._link is not None

    async def _take(self, note: notes.Note) -> None:
        match note:
            case notes.Shown(number, html) if viewer := self._viewers.get(number):
                await viewer.send(html)
            case notes.Closed(number, code) if viewer := self._viewers.get(number):
                self._forget(viewer)
                await viewer.close(code)
            case notes.Answered(number, refusal, unavailable):
                kind = Unavailable if unavailable else Refused
                _settle(self._replies.pop(number), None if refusal is None else kind(refusal))

    async def turn_away(self, refusal: Refused, code: CloseCode) -> None:
        for reply in [*self._replies.values(), *(reply for *_, reply in self._held if reply)]:
            _settle(reply, refusal)
        waiting = [command.viewer for command, *_ in self._held if isinstance(command, Connect)]
        for viewer in [*self._numbers, *waiting]:
            await viewer.close(code)


def _settle(reply: Reply, refusal: Refused | None) -> None:
    if not reply.done():
        reply.set_exception(refusal) if refusal else reply.set_result(None)
