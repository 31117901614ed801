"""Runs the tables whose leases this process holds, and reaches the rest over links."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from django.db import Error as DatabaseError

from games.live.commands import Command, Disconnect
from games.live.journal.committing import Journal
from games.live.runtime.alarms import Time
from games.live.runtime.local_tables import LocalTables
from games.live.runtime.runner import Reply, Runner
from games.live.scaled import leases
from games.live.scaled.link import Link
from games.live.scaled.protocol import CloseLink, OpenLink, Packet
from games.live.scaled.remote_runner import RemoteRunner
from games.live.scaled.remote_viewers import RemoteViewers
from games.live.scaled.transport import ChannelTransport
from games.live.state.change import Change
from games.live.state.viewer import CloseCode, Viewer
from games.models import Lease
from games.refusals import Unavailable
from games.rules.errors import Refused
from games.rules.messages import Message

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_RENEWALS = 1
SECONDS_BETWEEN_HEARTBEATS = 1
SECONDS_TO_FIND_A_RUNNER = 9
SECONDS_BETWEEN_TRIES = 0.2
WAITING = Message("The table is waiting for its server. Try again in a moment.")


class SharedTables(LocalTables):
    def __init__(self, time: Time, chance: Random) -> None:
        super().__init__(time, chance)
        self.journal = Journal(self._store)
        self._transport = ChannelTransport(self._receive, self.recheck, self._close_all_links)
        self._epochs: dict[int, int] = {}
        self._remote_runners: dict[int, RemoteRunner] = {}
        self._links: dict[str, Link] = {}
        self._links_to_runner: dict[int, set[Link]] = {}
        for work in (self._transport.run(), self._renew_leases(), self._send_heartbeats()):
            self.spawn(work)

    @property
    def is_in_play(self) -> bool:
        return bool(self._remote_runners) or super().is_in_play

    def post(
        self,
        session_id: int,
        command: Command,
        sender: Viewer | None = None,
        reply: Reply | None = None,
    ) -> None:
        if runner := self.runners.get(session_id) or self._remote_runners.get(session_id):
            runner.post(command, sender, reply)
        elif not isinstance(command, Disconnect):
            remote = self._remote_runners[session_id] = RemoteRunner()
            remote.post(command, sender, reply)
            self.spawn(self._find_runner(session_id, remote))

    # Finding a table's runner

    async def _find_runner(self, session_id: int, remote: RemoteRunner) -> None:
        refusal: Refused = Unavailable(WAITING)
        code = CloseCode.COME_BACK
        try:
            give_up_at = self.time.time() + SECONDS_TO_FIND_A_RUNNER
            while not await self._reach(session_id, remote):
                if self.time.time() > give_up_at:
                    break
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        except Refused as no_such_table:
            refusal, code = no_such_table, CloseCode.RELOAD
        finally:
            del self._remote_runners[session_id]
            await remote.turn_away(refusal, code)

    async def _reach(self, session_id: int, remote: RemoteRunner) -> bool:
        try:
            lease = await leases.ask(leases.claim, session_id, self._transport.address)
        except DatabaseError:
            return False
        if lease.holder == self._transport.address:
            self._epochs[session_id], self._links_to_runner[session_id] = lease.pk, set()
            remote.hand_over(self.runner(session_id).post)
            return True
        if not self._transport.is_up or not lease.holder:
            return False
        link = self._add_link(secrets.token_hex(8), lease.holder)
        try:
            return await self._open(link, lease) and await remote.run_over(link)
        finally:
            self._remove_link(link)

    async def _open(self, link: Link, lease: Lease) -> bool:
        """The layer cannot tell a dead holder from a busy one, but its lease runs out."""
        link.send(OpenLink(lease.session_id))
        while await link.is_still_opening_after(SECONDS_BETWEEN_TRIES):
            with suppress(DatabaseError):
                if not await leases.ask(leases.is_running, lease.pk):
                    return False
        return True

    # Running a table

    async def _run(self, runner: Runner) -> None:
        try:
            await super()._run(runner)
        finally:
            leases.in_background(leases.release, self._epochs.pop(runner.session_id))
            for link in self._links_to_runner.pop(runner.session_id):
                # Soon, so that the runner's last answers go first.
                asyncio.get_running_loop().call_soon(link.close)

    def _store(self, changes: Sequence[Change]) -> None:
        leases.store(changes, {self._epochs[change.after.id] for change in changes})

    async def _renew_leases(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_RENEWALS)
            epochs, kept = dict(self._epochs), set()
            with suppress(DatabaseError, TimeoutError):
                async with asyncio.timeout(leases.TERM.total_seconds()):
                    kept = await leases.ask(leases.renew, [*epochs.values()]) if epochs else set()
            for session_id, epoch in epochs.items():
                if epoch not in kept and self._epochs.get(session_id) == epoch:
                    logger.warning("Table %s stops here: its lease was not renewed", session_id)
                    self.runners[session_id].stop(Unavailable(WAITING))

    # Links to other processes

    def _receive(self, packet: Packet) -> None:
        payload = packet.payload
        if link := self._links.get(packet.link):
            link.receive(packet)
        elif isinstance(payload, OpenLink) and (runner := self.runners.get(payload.session_id)):
            link = self._add_link(packet.link, packet.sender)
            link.receive(packet)
            runners_links = self._links_to_runner[runner.session_id]
            runners_links.add(link)
            self.spawn(self._serve(link, runner, runners_links))
        elif not isinstance(payload, CloseLink):
            Link(self._transport, packet.link, packet.sender).close()

    async def _serve(self, link: Link, runner: Runner, runners_links: set[Link]) -> None:
        try:
            await RemoteViewers(link, runner).serve()
        finally:
            runners_links.discard(link)
            self._remove_link(link)

    def _add_link(self, name: str, peer: str) -> Link:
        self._links[name] = Link(self._transport, name, peer)
        return self._links[name]

    def _remove_link(self, link: Link) -> None:
        link.close()
        del self._links[link.name]

    def _close_all_links(self) -> None:
        for link in self._links.values():
            link.close()

    async def _send_heartbeats(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_HEARTBEATS)
            for link in self._links.values():
                link.beat()
