"""What only the real server can refuse."""

import asyncio
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.bench.players import seat_table
from tests.server import Server

MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def answer_to(server, header, chunks=()):
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n" % header)
        with suppress(ConnectionError):
            for chunk in chunks:
                connection.sendall(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        return connection.recv(1000).decode()


def test_a_huge_request_is_refused_before_it_is_sent(server):
    assert "at most 16 MB" in answer_to(server, b"Content-Length: %d" % (17 * MEGABYTE))


def test_so_is_one_that_does_not_say_how_long_it_is(server):
    chunks = [*[b"x" * MEGABYTE] * 16, b"x"]
    assert " 413 " in answer_to(server, b"Transfer-Encoding: chunked", chunks)


async def test_a_huge_message_closes_the_socket(server):
    code, [guest] = await seat_table(server.port, "president", 1)
    await guest.connect(code)
    with suppress(ConnectionClosed):
        await guest.socket.send("x" * 20_000)
    await asyncio.wait_for(guest.socket.wait_closed(), 30)
    assert guest.socket.close_code in (1006, 1009)


async def test_a_viewer_who_stops_reading_is_dropped_once_a_megabyte_is_waiting(server):
    """Each of the protocol's own pings earns an answer, and no command limit counts them."""
    code, [guest] = await seat_table(server.port, "president", 1)
    await guest.connect(code)
    with guest.socket.transport.get_extra_info("socket").dup() as wire:
        guest.socket.transport.pause_reading()
        pings = (b"\x89\xfd\0\0\0\0" + b"x" * 125) * 1000
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(1000):
                await asyncio.get_running_loop().sock_sendall(wire, pings)
    guest.socket.transport.abort()
