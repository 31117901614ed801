"""The channel layer as the settings configure it, on a real Redis."""

import asyncio
import signal
import subprocess

import pytest
from channels.layers import get_channel_layer
from redis.asyncio import Redis as Client

from config.environment import channel_layer
from games.live.scaled import transport
from games.live.scaled.protocol import Packet, SendFrame
from games.live.socket.open_sockets import Recheck
from tests.server import require
from tests.services import Redis

ALL = Recheck(everyone=True)
PACKET = Packet("link", "someone", 0, SendFrame(2**70, '<p class="chat">\ud83d</p>'))


class Process:
    def __init__(self):
        self.heard = asyncio.Queue()
        hear = self.heard.put_nowait
        self.transport = transport.ChannelTransport(hear, hear, lambda: hear("lost"))
        self.task = asyncio.create_task(self.transport.run())

    async def next(self, ignoring=None):
        async with asyncio.timeout(30):
            while (heard := await self.heard.get()) == ignoring:
                pass
        return heard

    async def recovers(self):
        """By rechecking every socket, and then hearing what it is sent."""
        assert await self.next(ignoring="lost") == ALL
        self.transport.send(self.transport.address, PACKET)
        assert await self.next() == PACKET


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
async def start(settings):
    started = []

    def start(url, secret="ours"):
        settings.CHANNEL_LAYERS = {"default": channel_layer(url, secret)}
        started.append((Process(), get_channel_layer()))
        return started[-1][0]

    yield start
    for process, layer in started:
        process.task.cancel()
        await asyncio.wait([process.task])
        await layer.flush()


@pytest.fixture
async def process(redis, start):
    process = start(redis.url)
    await process.recovers()
    return process


async def test_a_packet_reaches_one_process_and_a_recheck_reaches_all(redis, start, process):
    other = start(redis.url)
    await other.recovers()
    process.transport.send(other.transport.address, PACKET)
    assert await other.next() == PACKET
    transport.broadcast(Recheck(7))
    assert [await process.next(), await other.next()] == [Recheck(7), Recheck(7)]


async def test_a_process_with_another_secret_key_is_ignored(redis, start, process, caplog):
    stranger = start(redis.url, "theirs")
    await stranger.recovers()
    transport.broadcast(Recheck(7))
    assert await stranger.next() == Recheck(7)
    process.transport.send(process.transport.address, PACKET)
    assert await process.next() == PACKET
    assert "Do all processes have one CARDNIGHT_SECRET_KEY?" in caplog.text


async def test_a_restart_is_noticed_however_quick_and_logged_in_a_line(redis, process, caplog):
    redis.stop()
    transport.broadcast(Recheck(7))
    redis.start()
    assert await process.next() == "lost"
    await process.recovers()
    assert [message.partition(":")[0] for message in caplog.messages] == [
        "The other processes could not be told",
        "Redis does not answer",
    ]


async def test_a_silence_is_noticed(redis, process):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        assert await process.next() == "lost"
    finally:
        redis.process.send_signal(signal.SIGCONT)
    await process.recovers()


async def test_a_dropped_subscription_is_noticed_though_redis_is_well(redis, process):
    async with Client.from_url(redis.url) as client:
        await client.execute_command("CLIENT", "KILL", "TYPE", "pubsub")
    assert await process.next() == "lost"
    await process.recovers()


class SecureRedis(Redis):
    def command(self):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key"]
        name = ["-subj", "/CN=redis", "-addext", "subjectAltName=IP:127.0.0.1"]
        make = [require("openssl", "openssl"), "req", "-x509", *key, *name, "-out", "cert"]
        subprocess.run(make, cwd=self.folder, check=True, capture_output=True)
        ports = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
        return [*super().command(), *ports, "--tls-cert-file", "cert", "--tls-key-file", "key"]


async def test_rediss_works_and_checks_the_certificate(start, caplog):
    with SecureRedis() as redis:
        url = redis.url.replace("redis:", "rediss:")
        await start(f"{url}?ssl_ca_certs={redis.folder / 'cert'}").recovers()
        assert await start(url).next() == "lost"
    assert "certificate verify failed" in caplog.text
