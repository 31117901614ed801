"""The socket between a browser and its table."""

import logging
from typing import Any

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError

from games.live import door
from games.live.commands import Connect, Disconnect
from games.live.journal.committing import kind_of
from games.live.screens.feed import signals_html
from games.live.socket.admission import Admission, admit, language_of
from games.live.socket.frames import read_frame
from games.live.socket.open_sockets import Owner
from games.live.socket.refusals import refusal_signal
from games.live.state.throttle import Throttle
from games.live.state.viewer import CloseCode, Viewer
from games.rules.errors import Refused

logger = logging.getLogger(__name__)

COMMANDS_PER_SECOND, COMMANDS_AT_ONCE = 30, 60
EXCESS_BEFORE_CLOSING = 300
SOCKETS_PER_OWNER = 50


class TableConsumer(AsyncWebsocketConsumer):
    viewer: Viewer | None = None
    owner: Owner | None = None
    session_id: int
    base_send: Any
    excess = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task for each message, and then waits on a shared thread."""
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
        except StopConsumer:
            pass
        finally:
            # Daphne may cancel us without a word, so this does not wait for disconnect().
            viewer, self.viewer = self.viewer, None
            if viewer:
                door.post(self.session_id, Disconnect(viewer))
            if self.owner is not None:
                door.tables().sockets.discard(self.owner, self)

    async def connect(self) -> None:
        try:
            admission = await self._admit()
        except DatabaseError as failure:
            logger.warning("A socket must try again: %s", kind_of(failure))
            admission = None
        if admission is None:
            await self.close()
            return
        self.session_id, owner, person = admission
        sockets, language = door.tables().sockets, language_of(self.scope)
        await self.accept()
        if settings.RATE_LIMITS and sockets.count(owner) >= SOCKETS_PER_OWNER:
            refusal = Refused("You have too many tables open. Close some tabs.")
            await self.send(signals_html([refusal_signal(None, refusal)]))
            await self.close(int(CloseCode.COME_BACK))
            return
        self.owner = owner
        sockets.add(owner, self)
        self.throttle = Throttle(COMMANDS_PER_SECOND / settings.TABLE_PACE, COMMANDS_AT_ONCE)
        self.viewer = Viewer(person, self._show, self._close_with, language)
        door.post(self.session_id, Connect(self.viewer))

    async def _admit(self) -> Admission | None:
        # Channels would reconnect for each socket, and SQLite then reads its schema afresh.
        # Asking ``connection`` for its vendor would leave a database wrapper with each socket.
        on_sqlite = "sqlite" in str(settings.DATABASES["default"]["ENGINE"])
        in_thread: Any = sync_to_async if on_sqlite else database_sync_to_async
        admission: Admission | None = await in_thread(admit)(self.scope)
        return admission

    async def recheck(self) -> None:
        try:
            admission = await self._admit()
        except DatabaseError:
            await self._dismiss(CloseCode.COME_BACK)
            return
        was = self.viewer and self.viewer.person
        if admission is None or admission.owner != self.owner:
            await self._dismiss(CloseCode.RELOAD)
        elif was and admission.person and was.standing != admission.person.standing:
            await self._dismiss(CloseCode.COME_BACK)

    async def _dismiss(self, code: CloseCode) -> None:
        if viewer := self.viewer:
            door.post(self.session_id, Disconnect(viewer))
            await self._close_with(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (viewer := self.viewer) is None:
            return
        command, allowed = None, self.throttle.allows(door.tables().time.time())
        self.excess += not allowed
        try:
            command = read_frame(text_data, viewer)
            if not allowed:
                raise Refused("That is too many taps at once.")
            door.post(self.session_id, command, viewer)
        except Refused as refusal:
            await self._show(signals_html([refusal_signal(command, refusal)]))
            if self.excess > EXCESS_BEFORE_CLOSING:
                player = viewer.person and viewer.person.id
                logger.warning("Table %s dropped player %s for flooding", self.session_id, player)
                await self._dismiss(CloseCode.COME_BACK)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def _show(self, html: str) -> None:
        if self.viewer:
            # Every frame comes this way, and ``send`` would add two coroutines to each.
            await self.base_send({"type": "websocket.send", "text": html})

    async def _close_with(self, code: CloseCode) -> None:
        if self.viewer:
            self.viewer = None
            await self.close(int(code))
