"""A hall that runs the tables whose leases it holds, and reaches the rest through Redis."""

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
from games.live.runtime.runner import Runner
from games.live.scaled import leases
from games.live.scaled.link import Link
from games.live.scaled.notes import Envelope, HangUp, Hello
from games.live.scaled.relay import Relay
from games.live.scaled.remote_runner import RemoteRunner, Reply
from games.live.scaled.remote_viewers import RemoteViewers
from games.live.socket.open_sockets import Recheck
from games.live.state.change import Change
from games.live.state.viewer import CloseCode, Viewer
from games.refusals import Unavailable
from games.rules.errors import Refused

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_BEATS = 1
SECONDS_TO_FIND_A_RUNNER = 9
SECONDS_BETWEEN_TRIES = 0.2
WAITING = "The table is waiting for its server. Try again in a moment."


class SharedTables(LocalTables):
    def __init__(self, time: Time, chance: Random) -> None:
        super().__init__(time, chance)
        self.journal = Journal(self._store)
        self._relay = Relay(self._hear, self._lose, lambda: self.recheck(Recheck(everyone=True)))
        self._epochs: dict[int, int] = {}
        self._couriers: dict[int, RemoteRunner] = {}
        self._links: dict[str, Link] = {}
        self._callers: dict[int, set[Link]] = {}
        for chore in (self._relay.run(), self._keep_leases(), self._keep_links()):
            self.spawn(chore)

    def post(
        self,
        session_id: int,
        command: Command,
        sender: Viewer | None = None,
        reply: Reply | None = None,
    ) -> None:
        if somebody := self.runners.get(session_id) or self._couriers.get(session_id):
            somebody.post(command, sender, reply)
        elif not isinstance(command, Disconnect):
            courier = self._couriers[session_id] = RemoteRunner()
            courier.post(command, sender, reply)
            self.spawn(self._dispatch(session_id, courier))

    # Finding a table's runner

    async def _dispatch(self, session_id: int, courier: RemoteRunner) -> None:
        refusal: Refused = Unavailable(WAITING)
        code = CloseCode.COME_BACK
        try:
            give_up_at = self.time.time() + SECONDS_TO_FIND_A_RUNNER
            while not await self._reach(session_id, courier):
                if self.time.time() > give_up_at:
                    break
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        except Refused as no_such_table:
            refusal, code = no_such_table, CloseCode.RELOAD
        finally:
            del self._couriers[session_id]
            await courier.turn_away(refusal, code)

    async def _reach(self, session_id: int, courier: RemoteRunner) -> bool:
        try:
            lease = await leases.ask(leases.claim, session_id, self._relay.address)
        except DatabaseError:
            return False
        if lease.holder == self._relay.address:
            self._epochs[session_id], self._callers[session_id] = lease.pk, set()
            courier.hand_over(self.runner(session_id).post)
            return True
        if not self._relay.is_up or not lease.holder:
            return False
        link = self._open_link(secrets.token_hex(8), lease.holder)
        try:
            link.say(Hello(session_id))
            return await courier.carry(link)
        finally:
            self._close_link(link)

    # Running a table

    async def _run(self, runner: Runner) -> None:
        try:
            await super()._run(runner)
        finally:
            leases.in_background(leases.release, self._epochs.pop(runner.session_id))
            for link in self._callers.pop(runner.session_id):
                # Soon, so that the runner's last answers go first.
                asyncio.get_running_loop().call_soon(link.hang_up)

    def _store(self, changes: Sequence[Change]) -> None:
        leases.store(changes, {self._epochs[change.after.id] for change in changes})

    async def _keep_leases(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_BEATS)
            epochs, kept = dict(self._epochs), set()
            with suppress(DatabaseError, TimeoutError):
                async with asyncio.timeout(leases.TERM.total_seconds()):
                    kept = await leases.ask(leases.renew, [*epochs.values()]) if epochs else set()
            for session_id, epoch in epochs.items():
                if epoch not in kept and self._epochs.get(session_id) == epoch:
                    logger.warning("Table %s stops here: its lease was not renewed", session_id)
                    self.runners[session_id].stop(Unavailable(WAITING))

    # Lines to other processes

    def _hear(self, item: Envelope | Recheck) -> None:
        if isinstance(item, Recheck):
            self.recheck(item)
        elif link := self._links.get(item.link):
            link.hear(item)
        elif isinstance(item.note, Hello) and item.note.session_id in self.runners:
            link, runner = (
                self._open_link(item.link, item.sender),
                self.runners[item.note.session_id],
            )
            link.hear(item)
            callers = self._callers[runner.session_id]
            callers.add(link)
            self.spawn(self._answer(link, runner, callers))
        elif not isinstance(item.note, HangUp):
            Link(self._relay, item.link, item.sender).hang_up()

    async def _answer(self, link: Link, runner: Runner, callers: set[Link]) -> None:
        try:
            await RemoteViewers(link, runner).serve()
        finally:
            callers.discard(link)
            self._close_link(link)

    def _open_link(self, name: str, peer: str) -> Link:
        self._links[name] = Link(self._relay, name, peer)
        return self._links[name]

    def _close_link(self, link: Link) -> None:
        link.hang_up()
        del self._links[link.name]

    def _lose(self, peer: str | None) -> None:
        for link in self._links.values():
            if peer in (None, link.peer):
                link.hang_up()

    async def _keep_links(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_BEATS)
            for link in self._links.values():
                link.beat()
