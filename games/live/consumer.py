"""The socket between a browser and its table."""

from importlib import import_module
from typing import Any

from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie

from accounts.guests import current_player
from games.live import door
from games.live.commands import Connect, Disconnect
from games.live.frames import read_frame
from games.live.refusals import refusal_signal
from games.live.screens.messages import signals_html
from games.live.table import Person
from games.live.throttle import Throttle
from games.live.viewer import Goodbye, Viewer
from games.models import GameSession
from games.people import person_at
from games.rules.errors import Refused

COMMANDS_PER_SECOND, COMMANDS_AT_ONCE = 30, 60


class TableConsumer(AsyncWebsocketConsumer):
    viewer: Viewer | None = None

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
            if viewer and self.session_id in door.hall().runners:
                door.post(self.session_id, Disconnect(viewer))

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        cookies = dict(self.scope["headers"]).get(b"cookie", b"").decode("latin-1")
        admitted = await _admit(cookies, route["code"], route.get("big_screen", False))
        if admitted is None:
            await self.close()
            return
        self.session_id, person = admitted
        self.throttle = Throttle(COMMANDS_PER_SECOND / settings.TABLE_PACE, COMMANDS_AT_ONCE)
        await self.accept()
        self.viewer = Viewer(person, self._show, self._say_goodbye)
        door.post(self.session_id, Connect(self.viewer))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (viewer := self.viewer) is None:
            return
        try:
            if not self.throttle.allows(door.hall().time.time()):
                raise Refused("That is too many taps at once.")
            door.post(self.session_id, read_frame(text_data, viewer), viewer)
        except Refused as refusal:
            await self._show(signals_html([refusal_signal(None, refusal)]))

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def _show(self, html: str) -> None:
        if self.viewer:
            await self.send(html)

    async def _say_goodbye(self, goodbye: Goodbye) -> None:
        if self.viewer:
            self.viewer = None
            await self.close(int(goodbye))


@database_sync_to_async
def _admit(cookies: str, code: str, big_screen: bool) -> tuple[int, Person | None] | None:
    """Finds out who is asking as a page would, and keeps nothing else of their request."""
    request = HttpRequest()
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    request.user = auth.get_user(request)
    player = current_player(request)
    session = GameSession.objects.visible_to(player, code=code).first()
    if session is None:
        return None
    if big_screen:
        return session.pk, None
    return (session.pk, person_at(session, player)) if player else None
