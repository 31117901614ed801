import asyncio
import json

import pytest
from channels.testing import WebsocketCommunicator

from config.asgi import application
from games.live import door
from tests.frames import Screen
from tests.games.live.conftest import duel, guest, short_game, table, venue  # noqa: F401
from tests.leagues.conftest import cast, four, league, no_pauses  # noqa: F401


class Socket:
    """A page's socket through the whole ASGI application, with a test client's cookies."""

    def __init__(self, venue, client, path, origin="http://localhost", host="localhost"):  # noqa: F811
        cookies = "; ".join(f"{each.key}={each.value}" for each in client.cookies.values())
        sent = {"host": host, "origin": origin, "cookie": cookies}
        headers = [(name.encode(), value.encode()) for name, value in sent.items() if value]
        self.venue, self.screen = venue, Screen()

        async def connect():
            self.wire = WebsocketCommunicator(application, path, headers)
            self.wire.scope["client"] = ("127.0.0.1", 1)
            return (await self.wire.connect(30))[0]

        self.accepted = venue.run(connect())

    def send(self, **command):
        self.send_frame(json.dumps(command))

    def send_frame(self, frame):
        kind = "text" if isinstance(frame, str) else "bytes"
        self.venue.run(self.wire.send_input({"type": "websocket.receive", kind: frame}))

    def _next(self):
        return self.venue.run(asyncio.wait_for(self.wire.output_queue.get(), 30))

    def signal(self, name):
        """The next of this name."""
        while True:
            for signal in self.screen.take(self._next()["text"]):
                if signal["name"] == name:
                    return signal

    def close_code(self):
        while (message := self._next())["type"] != "websocket.close":
            pass
        return message["code"]

    def is_open(self):
        self.send(do="nonsense")
        return bool(self.signal("refused"))


@pytest.fixture
def socket(venue):  # noqa: F811
    return lambda client, session, ending="", **headers: Socket(
        venue, client, f"/ws/t/{session.code}/{ending}", **headers
    )


@pytest.fixture
def no_runners(db, monkeypatch):
    """A runner cannot see into a test's transaction. What it allows is tested on its own."""

    async def send(session_id, command):
        pass

    monkeypatch.setattr(door, "send", send)
