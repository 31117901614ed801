"""Daphne, set up for Card Night. Importing this module installs Twisted's reactor."""

import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server

from config.asgi import application

LARGEST_FRAME_RECEIVED = 16 * 1024
# Autobahn holds what we send to this limit too, and a whole table goes in one message.
LARGEST_MESSAGE = 256 * 1024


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
        listener.setblocking(False)
        twisted.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        when_ready()

    twisted.callWhenRunning(adopt)
    server.run()
