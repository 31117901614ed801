"""Speaks to a runner for the viewers and pages that another process has."""

import asyncio
from functools import partial

from games.live.commands import Command, Connect, Disconnect, Pong
from games.live.runtime.runner import Runner
from games.live.scaled import notes
from games.live.scaled.link import Link
from games.live.state.viewer import CloseCode, Viewer
from games.refusals import Unavailable


class RemoteViewers:
    def __init__(self, link: Link, runner: Runner) -> None:
        self._link, self._runner = link, runner
        self._viewers: dict[int, Viewer] = {}

    async def serve(self) -> None:
        """Until the link breaks, and then its viewers have gone."""
        self._link.say(notes.Beat())
        async for note in self._link.notes():
            self._take(note)
        for viewer in self._viewers.values():
            self._runner.post(Disconnect(viewer))

    def _take(self, note: notes.Note) -> None:
        match note:
            case notes.Came(number, person):
                show, close = partial(self._show, number), partial(self._close, number)
                self._viewers[number] = Viewer(person, show, close)
                self._runner.post(Connect(self._viewers[number]))
            case notes.Went(number) if viewer := self._viewers.pop(number, None):
                self._runner.post(Disconnect(viewer))
            case notes.Ponged(number, nonce) if viewer := self._viewers.get(number):
                self._runner.post(Pong(viewer, nonce))
            case notes.Asked(command, sender, reply):
                self._ask(command, sender, reply)

    def _ask(self, command: Command, sender: int | None, number: int | None) -> None:
        reply = None
        if number is not None:
            reply = asyncio.get_running_loop().create_future()
            reply.add_done_callback(partial(self._answer, number))
        self._runner.post(command, None if sender is None else self._viewers.get(sender), reply)

    def _answer(self, number: int, reply: asyncio.Future[None]) -> None:
        refusal = reply.exception()
        words = None if refusal is None else str(refusal)
        self._link.say(notes.Answered(number, words, isinstance(refusal, Unavailable)))

    async def _show(self, number: int, html: str) -> None:
        self._link.say(notes.Shown(number, html))

    async def _close(self, number: int, code: CloseCode) -> None:
        self._viewers.pop(number, None)
        self._link.say(notes.Closed(number, code))
