"""One process's connection to Redis pub/sub, which delivers in order and at most once."""

import asyncio
import hmac
import logging
import pickle
import secrets
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import redis
import redis.asyncio
from django.conf import settings
from django.utils.crypto import salted_hmac

from games.live.scaled.notes import Envelope

logger = logging.getLogger(__name__)

EVERYONE = "everyone"
SECONDS_TO_ANSWER = 3
SECONDS_BETWEEN_TRIES = 0.25
_SEAL_BYTES = 32
_TIMEOUTS: dict[str, Any] = {
    "socket_timeout": SECONDS_TO_ANSWER,
    "socket_connect_timeout": SECONDS_TO_ANSWER,
}


def _channel(address: str) -> str:
    return f"cardnight:{address}"


def _seal(body: bytes) -> bytes:
    return salted_hmac(__name__, body, algorithm="sha256").digest()


def pack(items: list[Any]) -> bytes:
    body = pickle.dumps(items)
    return _seal(body) + body


def unpack(message: bytes) -> list[Any]:
    """Nothing is unpickled unless it was sealed with our own secret key."""
    seal, body = message[:_SEAL_BYTES], message[_SEAL_BYTES:]
    if not hmac.compare_digest(seal, _seal(body)):
        logger.error("A message was ignored. Do all processes have one CARDNIGHT_SECRET_KEY?")
        return []
    return list(pickle.loads(body))


def tell_everyone(item: object) -> None:
    """For code outside the event loop."""
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS) as client:
            client.publish(_channel(EVERYONE), pack([item]))
    except (redis.RedisError, OSError) as error:
        logger.warning("The other processes could not be told: %s", error)


class Relay:
    def __init__(
        self,
        hear: Callable[[Any], None],
        lose: Callable[[str | None], None],
        recover: Callable[[], None],
    ) -> None:
        """``lose`` is told of an address that nobody has, or None if Redis itself has gone."""
        self.address = secrets.token_hex(8)
        self.is_up = False
        self._hear, self._lose, self._recover = hear, lose, recover
        self._outbox: dict[str, list[Envelope]] = defaultdict(list)
        self._posted = asyncio.Event()

    def send(self, address: str, envelope: Envelope) -> None:
        if self.is_up:
            self._outbox[address].append(envelope)
            self._posted.set()

    async def run(self) -> None:
        was_lost = False
        while True:
            try:
                await self._stay_connected(was_lost)
            except* (redis.RedisError, OSError) as failure:
                if self.is_up or not was_lost:
                    logger.warning("Redis does not answer: %s", failure.exceptions[0])
            self.is_up, was_lost = False, True
            self._outbox.clear()
            self._lose(None)
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _stay_connected(self, was_lost: bool) -> None:
        # With no retries: a connection that mended itself would hide what was missed.
        client = redis.asyncio.Redis.from_url(settings.REDIS_URL, retry=None, **_TIMEOUTS)
        async with client, client.pubsub() as inbox:
            await inbox.subscribe(_channel(EVERYONE), _channel(self.address))
            for _ in range(2):
                await inbox.get_message(timeout=SECONDS_TO_ANSWER)
            self.is_up = True
            if was_lost:
                self._recover()
            async with asyncio.TaskGroup() as both:
                both.create_task(self._listen(inbox))
                both.create_task(self._publish(client))

    async def _listen(self, inbox: redis.asyncio.client.PubSub) -> None:
        """After a silence it pings, since a dead connection looks just like a quiet one."""
        pinged = False
        while True:
            message = await inbox.get_message(timeout=SECONDS_TO_ANSWER)
            if message is None and pinged:
                raise redis.TimeoutError("It has gone quiet.")
            if pinged := message is None:
                await inbox.ping()
            elif message["type"] == "message":
                self._deliver(message["data"])

    def _deliver(self, message: bytes) -> None:
        try:
            for item in unpack(message):
                self._hear(item)
        except Exception:
            # The links that lost notes by this will notice, and start afresh.
            logger.exception("A message from another process could not be read")

    async def _publish(self, client: redis.asyncio.Redis) -> None:
        """Whatever is posted meanwhile, for any table, shares the next message."""
        while await self._posted.wait():
            self._posted.clear()
            outbox, self._outbox = self._outbox, defaultdict(list)
            for address, envelopes in outbox.items():
                if not await client.publish(_channel(address), pack(envelopes)):
                    self._lose(address)
