"""Stands in, beside a table's runner, for the viewers and pages that another process has."""

import asyncio
from functools import partial
from typing import cast

from games.live.commands import Command, Connect, Disconnect, Pong
from games.live.runtime.runner import Reply, Runner
from games.live.scaled import protocol
from games.live.scaled.link import Link
from games.live.state.viewer import CloseCode, Viewer
from games.rules.errors import Refused


class RemoteViewers:
    def __init__(self, link: Link, runner: Runner) -> None:
        self._link, self._runner = link, runner
        self._viewers: dict[int, Viewer] = {}

    async def serve(self) -> None:
        """Until the link closes, and then its viewers have gone."""
        self._link.send(protocol.Heartbeat())
        async for payload in self._link.payloads():
            self._take(payload)
        for viewer in self._viewers.values():
            self._runner.post(Disconnect(viewer))

    def _take(self, payload: protocol.Payload) -> None:
        match payload:
            case protocol.AddViewer(number, person, language):
                show, close = partial(self._show, number), partial(self._close, number)
                self._viewers[number] = Viewer(person, show, close, language)
                self._runner.post(Connect(self._viewers[number]))
            case protocol.RemoveViewer(number) if viewer := self._viewers.pop(number, None):
                self._runner.post(Disconnect(viewer))
            case protocol.ViewerPong(number, nonce, unread_for) if viewer := self._viewers.get(
                number
            ):
                self._runner.post(Pong(viewer, nonce, unread_for))
            case protocol.PostCommand(command, sender, reply):
                self._post(command, sender, reply)

    def _post(self, command: Command, sender: int | None, number: int | None) -> None:
        reply = None
        if number is not None:
            reply = asyncio.get_running_loop().create_future()
            reply.add_done_callback(partial(self._answer, number))
        self._runner.post(command, None if sender is None else self._viewers.get(sender), reply)

    def _answer(self, number: int, reply: Reply) -> None:
        self._link.send(protocol.SettleReply(number, cast("Refused | None", reply.exception())))

    async def _show(self, number: int, html: str) -> None:
        self._link.send(protocol.SendFrame(number, html))

    async def _close(self, number: int, code: CloseCode) -> None:
        self._viewers.pop(number, None)
        self._link.send(protocol.CloseViewer(number, code))
