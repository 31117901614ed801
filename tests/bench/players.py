"""Guests who reach a real server as browsers do: forms over HTTP, then the HTML socket."""

import asyncio
import json
import secrets
import socket
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.frames import Screen


class Guest:
    def __init__(self, port, name):
        self.port, self.name = port, name
        self.cookies = {"csrftoken": secrets.token_hex(16)}
        self.screen = Screen()
        self.socket = None

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def request(self, path, form=None):
        """A GET, or with a form a POST. Returns the status, the redirect and the page."""
        headers = {
            "Cookie": self.cookie_header,
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            body = None if form is None else urlencode(form)
            connection.request("GET" if form is None else "POST", path, body, headers)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: c.value for name, c in SimpleCookie(header).items()}
            return response.status, response.getheader("Location"), response.read().decode()
        finally:
            connection.close()

    async def post(self, path, **form):
        status, location, page = await asyncio.to_thread(self.request, path, form)
        assert status in (200, 302), f"{path} answered {status}"
        assert "errorlist" not in page, page
        return location

    async def connect(self, code, port=None):
        """Opens the table's socket, perhaps by way of another port, such as a proxy's."""
        origin = f"127.0.0.1:{port or self.port}"
        self.socket = await connect(
            f"ws://{origin}/ws/t/{code}/",
            origin=f"http://{origin}",
            additional_headers={"Cookie": self.cookie_header},
            family=socket.AF_INET,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )

    async def send(self, **command):
        await self.socket.send(json.dumps(command))

    async def frames(self):
        """Keeps ``screen`` up to date and answers pings. Yields each frame's other signals."""
        try:
            async for frame in self.socket:
                signals = self.screen.take(frame)
                for ping in (signal for signal in signals if signal["name"] == "ping"):
                    await self.send(do="pong", nonce=ping["nonce"])
                yield [signal for signal in signals if signal["name"] != "ping"]
        except ConnectionClosed:
            return


async def seat_table(port, game, players, **setup):
    """A waiting room of guests, the host first. ``setup`` is the whole set-up form, if any."""
    guests = [Guest(port, f"Seat {seat}") for seat in range(players)]
    path = await guests[0].post("/tables/new/", name=guests[0].name, game=game)
    if setup:
        await guests[0].post(f"{path}setup/", **setup)
    for guest in guests[1:]:
        assert await guest.post(path, name=guest.name) == path
    return path.split("/")[2], guests
