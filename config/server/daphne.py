"""Daphne, set up for Card Night. Importing this module installs Twisted's reactor."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server
from twisted.internet.task import LoopingCall

from config.server.arrivals import seconds_since_data
from config.server.collector import SECONDS_BETWEEN_TICKS, Collector
from config.server.connections import BoundedSocket
from config.server.requests import BoundedHTTPFactory

LARGEST_FRAME_RECEIVED = 16 * 1024
LARGEST_MESSAGE_RECEIVED = 256 * 1024
SECONDS_BEFORE_SWITCHING_THREADS = 0.0002
"""A move gives up the interpreter some twenty times, and while a page is being drawn it waits this
long to get it back. Python's own 5 ms would add a tenth of a second."""


class TimingServer(Server):
    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["seconds_since_data"] = partial(
                seconds_since_data, protocol.transport.getHandle()
            )
        return super().create_application(protocol, scope)


def _is_in_play() -> bool:
    from games.live import door

    return door.is_in_play()


def serve(
    application: Any,
    listener: socket.socket,
    when_ready: Callable[[], None],
    is_in_play: Callable[[], bool] = _is_in_play,
) -> None:
    """Serves on a socket that is already listening, until SIGINT or SIGTERM."""
    from twisted.internet import reactor

    twisted: Any = reactor
    server: Any = TimingServer(
        application,
        endpoints=["unused"],
        websocket_max_message_size=LARGEST_MESSAGE_RECEIVED,
        websocket_max_frame_size=LARGEST_FRAME_RECEIVED,
        verbosity=0,
    )
    # Daphne insists on an endpoint, but would serve it without our limits.
    server.endpoints = []

    def listen() -> None:
        server.ws_factory.protocol = BoundedSocket
        listener.setblocking(False)
        twisted.adoptStreamPort(listener.fileno(), listener.family, BoundedHTTPFactory(server))
        # What exists by now lives for good, and each full collection would walk it all again.
        gc.freeze()
        gc.disable()
        LoopingCall(Collector(server.connections, is_in_play).tick).start(SECONDS_BETWEEN_TICKS)
        when_ready()

    sys.setswitchinterval(SECONDS_BEFORE_SWITCHING_THREADS)
    twisted.callWhenRunning(listen)
    server.run()
    # Stopping cuts tasks short, and asyncio would print a traceback for each as Python exits.
    asyncio.get_event_loop().set_exception_handler(lambda loop, context: None)
