import pytest

from config.server.daphne import BoundedSocket


class Wire:
    def __init__(self):
        self.written = []

    def write(self, data):
        self.written.append(data)


@pytest.mark.parametrize("state", [BoundedSocket.STATE_CLOSING, BoundedSocket.STATE_CLOSED])
def test_a_frame_for_a_socket_that_is_closing_is_dropped_and_raises_nothing(state):
    """The table's runner writes to each viewer itself, before it hears that one has gone."""
    socket = BoundedSocket()
    socket.state, socket.transport, socket.client_addr = state, Wire(), None
    socket.serverSend("<p>Your turn</p>")
    assert socket.transport.written == []
