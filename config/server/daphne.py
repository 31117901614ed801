"""Daphne, set up for Card Night. Importing this module installs Twisted's reactor."""

import asyncio
import gc
import socket
from collections.abc import Callable
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.task import LoopingCall

from config.asgi import application
from config.server.collector import SECONDS_BETWEEN_TICKS, Collector

LARGEST_FRAME_RECEIVED = 16 * 1024
# Autobahn holds what we send to this limit too, and a whole table goes in one message.
LARGEST_MESSAGE = 256 * 1024
LARGEST_REQUEST = 16 * 1024 * 1024
MOST_BYTES_UNREAD = 1024 * 1024

_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"That is too large. A request may carry at most %d MB.\n" % (LARGEST_REQUEST >> 20)
)


class BoundedRequest(WebRequest):
    """Twisted stores a whole body, of any size, before Django hears of the request."""

    channel: Any
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > LARGEST_REQUEST:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > LARGEST_REQUEST:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self._refused:
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        if not self._refused:
            self._refused = True
            self.channel.transport.write(_TOO_LARGE)
            self.channel.loseConnection()


def _unsent(wire: Any) -> int:
    unsent: int = len(wire.dataBuffer) - wire.offset + wire._tempDataLen
    return unsent


class BoundedSocket(WebSocketProtocol):
    """Daphne buffers without limit for a peer that does not read."""

    transport: Any

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Writes at once where it can. Twisted would buffer, and twice ask the kernel to watch."""
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return  # Autobahn would raise, in the runner of a table that others still play at.
        wire, payload = self.transport, content if binary else content.encode()
        if binary or self.state != self.STATE_OPEN or _unsent(wire) or len(payload) > 0xFFFF:
            super().serverSend(content, binary)
            return
        size = len(payload)
        head = bytes((0x81, size)) if size < 126 else b"\x81\x7e" + size.to_bytes(2)
        frame = head + payload
        try:
            sent = wire.socket.send(frame)
        except (OSError, AttributeError):  # Full, or closed: Twisted knows what to do about both.
            sent = 0
        if sent < len(frame):
            wire.write(frame[sent:])

    def check_timeouts(self) -> None:
        """Daphne calls this every two seconds, which keeps the check off the path of a move."""
        wire = self.transport
        if wire and _unsent(wire) > MOST_BYTES_UNREAD:
            wire.abortConnection()
        else:
            super().check_timeouts()


def serve(listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Serves on a socket that is already listening, until SIGINT or SIGTERM."""
    from twisted.internet import reactor

    twisted: Any = reactor
    server: Any = Server(
        application,
        endpoints=["unused"],
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_max_frame_size=LARGEST_FRAME_RECEIVED,
        verbosity=0,
    )
    # Daphne insists on an endpoint to open, and only logs a failure to open it.
    server.endpoints = []

    def adopt() -> None:
        build_channel = server.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        server.http_factory.buildProtocol = build_bounded_channel
        server.ws_factory.protocol = BoundedSocket
        listener.setblocking(False)
        twisted.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        # What exists by now lives for good, and each full collection would walk it all again.
        gc.freeze()
        gc.disable()
        LoopingCall(Collector(server.connections).tick).start(SECONDS_BETWEEN_TICKS)
        when_ready()

    twisted.callWhenRunning(adopt)
    server.run()
    # Stopping cuts tasks short, and asyncio would print a traceback for each as Python exits.
    asyncio.get_event_loop().set_exception_handler(lambda loop, context: None)
