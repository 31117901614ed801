"""The socket between a browser and its table."""

import logging
from typing import Any

from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError

from games.live import door
from games.live.commands import Command, Connect, Disconnect, Refresh
from games.live.screens.feed import signals_html
from games.live.socket.admission import admit, language_of
from games.live.socket.frames import read_frame
from games.live.socket.middleware import authenticate_again
from games.live.socket.open_sockets import Owner
from games.live.socket.refusals import refusal_signal
from games.live.state.throttle import Throttle
from games.live.state.viewer import CloseCode, Viewer
from games.rules.errors import Refused

logger = logging.getLogger(__name__)

COMMANDS_PER_SECOND, COMMANDS_AT_ONCE = 30, 60
EXCESS_BEFORE_CLOSING = 300
SOCKETS_PER_OWNER = 50


class NoteRechecks:
    """Goes outside the middleware that reads the session, which is out of date from then on."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.inner({**scope, "rechecks": door.tables().sockets.rechecks}, receive, send)


class TableConsumer(AsyncWebsocketConsumer):
    """Its runner calls it directly, or ``scaled`` does, from the process's one channel."""

    viewer: Viewer | None = None
    owner: Owner | None = None
    session_id: int
    language: str
    base_send: Any
    excess = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """In Channels' own loop each message waits for the one thread that all consumers query on.

        Measured, a query of 1 s on one socket held up another's frame for 0.98 s. Reading a frame
        needs no database, so frames alone skip ``dispatch``.
        """
        self.scope, self.base_send, self.tables = scope, send, door.tables()
        self.unread_for = scope.get("seconds_since_data", lambda: 0)
        try:
            while True:
                message = await receive()
                if message["type"] == "websocket.receive":
                    await self.receive(message.get("text"))
                else:
                    await self.dispatch(message)
        except StopConsumer:
            pass
        finally:
            # Daphne may cancel a consumer without calling disconnect().
            self._leave()

    async def connect(self) -> None:
        admission = await database_sync_to_async(admit)(self.scope)
        if admission is None:
            await self.close()
            return
        self.session_id, owner, person = admission
        self.language = language_of(self.scope)
        sockets = self.tables.sockets
        await self.accept()
        if settings.RATE_LIMITS and sockets.count(owner) >= SOCKETS_PER_OWNER:
            await self._refuse(None, Refused("You have too many tables open. Close some tabs."))
            await self.close(int(CloseCode.COME_BACK))
            return
        self.owner = owner
        sockets.add(owner, self)
        self.throttle = Throttle(COMMANDS_PER_SECOND / settings.TABLE_PACE, COMMANDS_AT_ONCE)
        self.viewer = Viewer(person, self._show, self._close_with, self.language)
        if sockets.rechecks != self.scope.get("rechecks"):
            await self.recheck()
        if self.viewer:
            self.tables.post(self.session_id, Connect(self.viewer))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (viewer := self.viewer) is None:
            return
        command, allowed = None, self.throttle.allows(self.tables.time.time())
        self.excess += not allowed
        try:
            command = read_frame(text_data, viewer, self.unread_for)
            if not allowed:
                raise Refused("That is too many taps at once.")
            self.tables.post(self.session_id, command, viewer)
        except Refused as refusal:
            await self._refuse(command, refusal)
            if self.excess > EXCESS_BEFORE_CLOSING:
                player = viewer.person and viewer.person.id
                logger.warning("Table %s dropped player %s for flooding", self.session_id, player)
                await self._dismiss(CloseCode.COME_BACK)

    async def disconnect(self, code: int) -> None:
        self._leave()

    async def recheck(self) -> None:
        try:
            admission = await database_sync_to_async(admit)(await authenticate_again(self.scope))
        except DatabaseError:
            await self._dismiss(CloseCode.COME_BACK)
            return
        was = self.viewer and self.viewer.person
        if admission is None or admission.owner != self.owner:
            await self._dismiss(CloseCode.RELOAD)
        elif was and admission.person and was.standing != admission.person.standing:
            await self._dismiss(CloseCode.COME_BACK)
        elif self.viewer and admission.person:
            # A table is told of a player's new name, but nothing stored says where a watcher is.
            self.tables.post(self.session_id, Refresh(admission.person))

    async def _show(self, html: str) -> None:
        if self.viewer:
            await self.base_send({"type": "websocket.send", "text": html})

    async def _refuse(self, command: Command | None, refusal: Refused) -> None:
        await self.send(signals_html([refusal_signal(command, refusal)], self.language))

    async def _dismiss(self, code: CloseCode) -> None:
        if viewer := self.viewer:
            self.tables.post(self.session_id, Disconnect(viewer))
            await self._close_with(code)

    async def _close_with(self, code: CloseCode) -> None:
        if self.viewer:
            self.viewer = None
            await self.close(int(code))

    def _leave(self) -> None:
        viewer, self.viewer = self.viewer, None
        if viewer:
            self.tables.post(self.session_id, Disconnect(viewer))
        if self.owner is not None:
            self.tables.sockets.discard(self.owner, self)
