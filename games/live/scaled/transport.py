"""One process's use of the channel layer, which delivers in order and at most once.

The layer does not say when it has missed something, or when Redis has gone silent. So each process
keeps sending itself numbered probes, and starts afresh unless they all come back.
"""

import asyncio
import itertools
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from cryptography.fernet import InvalidToken
from redis import RedisError

from games.live.scaled.protocol import Packet
from games.live.scaled.serialising import dump, parse
from games.live.socket.open_sockets import Recheck

logger = logging.getLogger(__name__)

EVERY_PROCESS = "processes"
SECONDS_BETWEEN_PROBES = 0.5
PROBES_UNANSWERED_BEFORE_GIVING_UP = 6
SECONDS_BETWEEN_TRIES = 0.25


def broadcast(which: Recheck) -> None:
    """Has every process recheck these sockets. Any that is cut off rechecks all on its return."""
    layer: Any = get_channel_layer()
    sending = layer.group_send(EVERY_PROCESS, {"type": "recheck", "which": dump(which)})
    try:
        # Not async_to_sync, which refuses to be called on a thread that is running a loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, sending).result()
    except (RedisError, OSError) as error:
        logger.warning("The other processes could not be told: %s", error)


class ChannelTransport:
    def __init__(
        self,
        on_packet: Callable[[Packet], None],
        on_recheck: Callable[[Recheck], None],
        on_loss: Callable[[], None],
    ) -> None:
        self.address = secrets.token_hex(8)
        """A group of this process alone. A channel's name is too long for a lease, and changes."""
        self.is_up = False
        self._on_packet, self._on_recheck, self._on_loss = on_packet, on_recheck, on_loss
        self._layer: Any = get_channel_layer()
        self._outbox: dict[str, list[Any]] = defaultdict(list)
        self._posted = asyncio.Event()
        self._last_probe = self._unanswered = 0

    def send(self, address: str, packet: Packet) -> None:
        if self.is_up:
            self._outbox[address].append(dump(packet))
            self._posted.set()

    async def run(self) -> None:
        for attempt in itertools.count():
            try:
                await self._stay_connected()
            except (RedisError, OSError) as failure:
                if self.is_up or attempt == 0:
                    logger.warning("Redis does not answer: %s", failure)
            except Exception:
                logger.exception("The channel layer failed")
            self.is_up = False
            self._outbox.clear()
            self._on_loss()
            with suppress(RedisError, OSError):
                # Shielded because flush() would swallow this task's cancellation.
                await asyncio.shield(self._layer.flush())
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _stay_connected(self) -> None:
        channel = await self._layer.new_channel()
        for group in (EVERY_PROCESS, self.address):
            await self._layer.group_add(group, channel)
        self._unanswered = 0
        tasks = [*map(asyncio.create_task, (self._listen(channel), self._publish(), self._probe()))]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _publish(self) -> None:
        """Whatever is sent meanwhile, for any table, shares the next message."""
        while await self._posted.wait():
            self._posted.clear()
            outbox, self._outbox = self._outbox, defaultdict(list)
            for address, packets in outbox.items():
                await self._layer.group_send(address, {"type": "packets", "packets": packets})

    async def _probe(self) -> None:
        """Silence is counted in probes, so that a stall of our own is not blamed on Redis."""
        for number in itertools.count():
            if self._unanswered >= PROBES_UNANSWERED_BEFORE_GIVING_UP:
                raise TimeoutError("It has gone quiet.")
            self._unanswered += 1
            await self._layer.group_send(self.address, {"type": "probe", "number": number})
            await asyncio.sleep(SECONDS_BETWEEN_PROBES)

    async def _listen(self, channel: str) -> None:
        while True:
            try:
                message = await self._layer.receive(channel)
            except InvalidToken:
                logger.error(
                    "A message was ignored. Do all processes have one CARDNIGHT_SECRET_KEY?"
                )
                continue
            self._unanswered = 0
            if message["type"] == "probe":
                self._take_probe(message["number"])
            else:
                self._deliver(message)

    def _take_probe(self, number: int) -> None:
        if not self.is_up:
            self.is_up = True
            # Any recheck may have been missed until now.
            self._on_recheck(Recheck(everyone=True))
        elif number != self._last_probe + 1:
            raise ConnectionError("It has lost messages.")
        self._last_probe = number

    def _deliver(self, message: Any) -> None:
        try:
            if message["type"] == "recheck":
                self._on_recheck(parse(message["which"], Recheck))
            else:
                for packet in message["packets"]:
                    self._on_packet(parse(packet, Packet))
        except Exception:
            # The links that lost packets by this will notice, and start afresh.
            logger.exception("A message from another process could not be read")
