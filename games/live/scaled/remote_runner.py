"""Stands in for a table's runner in a process that has sockets or pages for it, but no lease."""

import itertools
from collections.abc import Callable

from games.live.commands import Command, Connect, Disconnect, Pong
from games.live.runtime.runner import Reply, settle
from games.live.scaled import protocol
from games.live.scaled.link import Link
from games.live.state.viewer import CloseCode, Viewer
from games.rules.errors import Refused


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
        elif payload := self._payload_of(command, sender, reply):
            self._link.send(payload)

    def hand_over(self, post: Callable[[Command, Viewer | None, Reply | None], None]) -> None:
        held, self._held = self._held, []
        for command, sender, reply in held:
            # Whoever has given up waiting was told that it did not happen.
            if reply is None or not reply.done():
                post(command, sender, reply)

    def _payload_of(
        self, command: Command, sender: Viewer | None, reply: Reply | None
    ) -> protocol.ToRunner | None:
        number = next(self._count)
        match command:
            case Connect(viewer):
                self._viewers[number], self._numbers[viewer] = viewer, number
                return protocol.AddViewer(number, viewer.person, viewer.language)
            case Disconnect(viewer) | Pong(viewer) if viewer not in self._numbers:
                return None
            case Disconnect(viewer):
                return protocol.RemoveViewer(self._forget(viewer))
            case Pong(viewer, nonce, unread_for):
                return protocol.ViewerPong(self._numbers[viewer], nonce, unread_for)
        if reply:
            self._replies[number] = reply
        known_as = self._numbers.get(sender) if sender else None
        return protocol.PostCommand(command, known_as, number if reply else None)

    def _forget(self, viewer: Viewer) -> int:
        number = self._numbers.pop(viewer)
        del self._viewers[number]
        return number

    async def run_over(self, link: Link) -> bool:
        """Until the link closes or is no longer needed. False if it was never answered."""
        async for payload in link.payloads():
            if self._link is None:
                self._link = link
                self.hand_over(self.post)
            await self._take(payload)
            if isinstance(payload, protocol.Heartbeat) and not self._viewers and not self._replies:
                break
        return self._link is not None

    async def _take(self, payload: protocol.Payload) -> None:
        match payload:
            case protocol.SendFrame(number, html) if viewer := self._viewers.get(number):
                await viewer.send(html)
            case protocol.CloseViewer(number, code) if viewer := self._viewers.get(number):
                self._forget(viewer)
                await viewer.close(code)
            case protocol.SettleReply(number, refusal):
                settle(self._replies.pop(number), refusal)

    async def turn_away(self, refusal: Refused, code: CloseCode) -> None:
        for reply in [*self._replies.values(), *(reply for *_, reply in self._held if reply)]:
            settle(reply, refusal)
        waiting = [command.viewer for command, *_ in self._held if isinstance(command, Connect)]
        for viewer in [*self._numbers, *waiting]:
            await viewer.close(code)
