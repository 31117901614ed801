"""A visitor who comes through a proxy, and checks its certificate as a browser does."""

import socket
from http.client import HTTPConnection
from http.cookies import SimpleCookie

from websockets.asyncio.client import connect

from tests.hosting.slow.server.recipe import DOMAIN
from tests.release.visitors import PATIENCE, Answer, Visitor


class Phone(Visitor):
    def __init__(self, proxy, address="127.0.0.1"):
        super().__init__(proxy.port)
        self.address, self.trust = address, proxy.trust()
        self.origin = f"https://{DOMAIN}:{proxy.port}"
        self.last_headers = None

    def _dial(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE, (self.address, 0))

    def ask(self, method, path, body=None, kind="application/x-www-form-urlencoded"):
        headers = {"Cookie": self.cookie_header, "Content-Type": kind, "Origin": self.origin}
        connection = HTTPConnection(DOMAIN, self.port)
        with self.trust.wrap_socket(self._dial(), server_hostname=DOMAIN) as connection.sock:
            connection.request(method, path, body, headers)
            with connection.getresponse() as response:
                self.last_headers, text = response.headers, response.read().decode()
        for header in self.last_headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return Answer(response.status, self.last_headers["Location"], text)

    async def connect(self, code, port=None):
        self.socket = await connect(
            f"wss://{DOMAIN}:{self.port}/ws/t/{code}/",
            sock=self._dial(),
            ssl=self.trust,
            origin=self.origin,
            additional_headers={"Cookie": self.cookie_header},
            proxy=None,
            ping_interval=None,
        )
