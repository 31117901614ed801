"""Drops a socket's slow reader, for whom Daphne would buffer without limit."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MOST_BYTES_UNREAD = 1024 * 1024


class Outbox:
    """Writes at once while the peer keeps up, and drops a peer that falls too far behind.

    While anything waits it is the transport's pull producer, and so hears when all has gone.
    """

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._waiting = 0
        self._open = True

    def send(self, data: bytes) -> None:
        """Skips Twisted's buffer if it is empty, which spares two system calls for each frame."""
        if self._open and not self._waiting:
            sent = self._transport.writeSomeData(data)
            # Anything but a number is a lost connection, which Twisted will find for itself.
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            self.queue(data)

    def queue(self, data: bytes) -> None:
        if not self._open:
            return
        if not self._waiting:
            self._transport.registerProducer(self, streaming=False)
        self._waiting += len(data)
        self._transport.write(data)
        if self._waiting > MOST_BYTES_UNREAD:
            self._open = False
            self._transport.abortConnection()

    def resumeProducing(self) -> None:
        if self._waiting:
            self._waiting = 0
            self._transport.unregisterProducer()

    def stopProducing(self) -> None:
        self._open = False


class BoundedSocket(WebSocketProtocol):
    """Autobahn builds each frame, and an ``Outbox`` writes it."""

    transport: Any
    is_closed: Any
    _outbox: Outbox | None = None
    # Daphne looks a socket up twice for each frame, and would hash its id in Python.
    __hash__ = object.__hash__

    def dataReceived(self, data: bytes) -> None:
        """Autobahn's own first colours a line of its debug log, which is 5% of a move's work."""
        self.data += data
        self.consumeData()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        # Daphne would raise while it closes, in the runner of a table that others still play at.
        if self.state == self.STATE_OPEN:
            payload = content if binary else content.encode()
            self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self._outbox:
            self._outbox.send(data)
        else:
            # This is the handshake's answer. HTTP is over, though the last of it may still wait.
            self.transport.unregisterProducer()
            self._outbox = Outbox(self.transport)
            self._outbox.queue(data)

    def connectionLost(self, reason: Any = None) -> None:
        if self._outbox:
            self._outbox.stopProducing()
        super().connectionLost(reason)
        # Its result is this socket, and that cycle would wait for a full collection.
        self.is_closed = None
