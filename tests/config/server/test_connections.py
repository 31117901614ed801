import asyncio
import socket
import sys
import time
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from config.server.connections import MOST_BYTES_UNREAD, Outbox

FRAME = 100_000


@pytest.fixture
async def server():
    """Our Daphne, with the application in ``talker.py``."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.config.server.talker"),
        cwd=Path(__file__).parents[3],
        stdout=asyncio.subprocess.PIPE,
    )
    process.port = int(await process.stdout.readline())
    yield process
    process.kill()
    await process.wait()


async def ask(server, request, **options):
    wire = socket.socket()
    wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    wire.connect(("127.0.0.1", server.port))
    client = await connect("ws://localhost/", sock=wire, max_queue=1, **options)
    await client.send(request)
    return client


async def said(server):
    return (await asyncio.wait_for(server.stdout.readline(), 30)).decode().strip()


async def test_a_frame_for_a_socket_that_is_closing_is_dropped_and_raises_nothing(server):
    """The table's runner writes to each viewer itself, before it hears that one has gone."""
    client = await ask(server, "close")
    assert await said(server) == "sent"
    assert [frame async for frame in client] == []


async def test_a_reader_who_falls_far_behind_is_dropped_and_the_sender_carries_on(server):
    client = await ask(server, f"300 {FRAME}")
    assert await said(server) == "sent"
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(300):
            await client.recv()


async def test_a_reader_who_catches_up_gets_every_frame_in_order(server):
    client = await ask(server, f"9 {FRAME}")
    for _ in range(3):
        assert [await client.recv() for _ in range(9)] == [str(n) * FRAME for n in range(9)]
        await client.send(f"9 {FRAME}")
    client.transport.abort()


class Transport:
    """Takes ``room`` bytes at once, and keeps the rest as Twisted does."""

    def __init__(self, room):
        self.room, self.sent, self.kept = room, b"", b""
        self.producer, self.aborted = None, False

    def writeSomeData(self, data):
        self.sent += data[: self.room]
        return min(self.room, len(data))

    def write(self, data):
        self.kept += data

    def drain(self):
        self.sent, self.kept = self.sent + self.kept, b""
        self.producer.resumeProducing()

    def registerProducer(self, producer, streaming):
        assert self.producer is None
        self.producer = producer
        producer.resumeProducing()

    def unregisterProducer(self):
        self.producer = None

    def abortConnection(self):
        self.aborted = True


def test_nothing_overtakes_what_is_waiting():
    transport = Transport(room=2)
    outbox = Outbox(transport)
    outbox.send(b"abc")
    outbox.send(b"d")
    transport.drain()
    outbox.send(b"e")
    assert (transport.sent, transport.producer) == (b"abcde", None)


def test_only_what_has_waited_since_the_reader_last_caught_up_counts():
    transport = Transport(room=0)
    outbox = Outbox(transport)
    outbox.send(bytes(MOST_BYTES_UNREAD))
    transport.drain()
    outbox.send(bytes(MOST_BYTES_UNREAD))
    assert not transport.aborted
    outbox.send(b"x")
    assert transport.aborted


async def test_a_socket_that_has_closed_leaves_nothing_for_a_full_collection(server):
    gone = await ask(server, "1 1")
    await gone.recv()
    await gone.close()
    asker = await ask(server, "leftovers")
    assert await asyncio.wait_for(asker.recv(), 30) == "[]"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux says.")
async def test_a_socket_knows_how_long_its_latest_frame_has_been_there(server):
    client = await ask(server, "1 1")
    await client.recv()
    for _ in range(2):
        sent_at = time.monotonic()
        await client.send("stall")
        waited = float(await asyncio.wait_for(client.recv(), 30))
        # The kernel counts in ticks of up to 10 ms.
        assert 0.05 <= waited <= time.monotonic() - sent_at + 0.02
