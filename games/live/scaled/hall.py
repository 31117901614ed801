"""A hall that runs the tables whose leases it holds, and reaches the rest through Redis."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from django.db import Error as DatabaseError

from games.live.alarms import Time
from games.live.change import Change
from games.live.commands import Command, Disconnect
from games.live.hall import Hall
from games.live.journal import Journal
from games.live.runner import Runner, Unavailable
from games.live.scaled import leases
from games.live.scaled.courier import Courier, Reply
from games.live.scaled.deputy import Deputy
from games.live.scaled.line import Line
from games.live.scaled.notes import Envelope, HangUp, Hello
from games.live.scaled.relay import Relay
from games.live.sockets import Doubt
from games.live.viewer import Goodbye, Viewer
from games.rules.errors import Refused

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_BEATS = 1
SECONDS_TO_FIND_A_RUNNER = 9
SECONDS_BETWEEN_TRIES = 0.2
WAITING = "The table is waiting for its server. Try again in a moment."


class ScaledHall(Hall):
    def __init__(self, time: Time, chance: Random) -> None:
        super().__init__(time, chance)
        self.journal = Journal(self._store)
        self._relay = Relay(self._hear, self._lose, lambda: self.doubt(Doubt(everyone=True)))
        self._epochs: dict[int, int] = {}
        self._couriers: dict[int, Courier] = {}
        self._lines: dict[str, Line] = {}
        self._callers: dict[int, set[Line]] = {}
        for chore in (self._relay.run(), self._keep_leases(), self._keep_lines()):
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
            courier = self._couriers[session_id] = Courier()
            courier.post(command, sender, reply)
            self.spawn(self._dispatch(session_id, courier))

    # Finding a table's runner

    async def _dispatch(self, session_id: int, courier: Courier) -> None:
        refusal: Refused = Unavailable(WAITING)
        goodbye = Goodbye.COME_BACK
        try:
            give_up_at = self.time.time() + SECONDS_TO_FIND_A_RUNNER
            while not await self._reach(session_id, courier):
                if self.time.time() > give_up_at:
                    break
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        except Refused as no_such_table:
            refusal, goodbye = no_such_table, Goodbye.RELOAD
        finally:
            del self._couriers[session_id]
            await courier.turn_away(refusal, goodbye)

    async def _reach(self, session_id: int, courier: Courier) -> bool:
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
        line = self._open_line(secrets.token_hex(8), lease.holder)
        try:
            line.say(Hello(session_id))
            return await courier.carry(line)
        finally:
            self._close_line(line)

    # Running a table

    async def _run(self, runner: Runner) -> None:
        try:
            await super()._run(runner)
        finally:
            leases.in_background(leases.release, self._epochs.pop(runner.session_id))
            for line in self._callers.pop(runner.session_id):
                # Soon, so that the runner's last answers go first.
                asyncio.get_running_loop().call_soon(line.hang_up)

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

    def _hear(self, item: Envelope | Doubt) -> None:
        if isinstance(item, Doubt):
            self.doubt(item)
        elif line := self._lines.get(item.line):
            line.hear(item)
        elif isinstance(item.note, Hello) and item.note.session_id in self.runners:
            line, runner = (
                self._open_line(item.line, item.sender),
                self.runners[item.note.session_id],
            )
            line.hear(item)
            callers = self._callers[runner.session_id]
            callers.add(line)
            self.spawn(self._answer(line, runner, callers))
        elif not isinstance(item.note, HangUp):
            Line(self._relay, item.line, item.sender).hang_up()

    async def _answer(self, line: Line, runner: Runner, callers: set[Line]) -> None:
        try:
            await Deputy(line, runner).serve()
        finally:
            callers.discard(line)
            self._close_line(line)

    def _open_line(self, name: str, peer: str) -> Line:
        self._lines[name] = Line(self._relay, name, peer)
        return self._lines[name]

    def _close_line(self, line: Line) -> None:
        line.hang_up()
        del self._lines[line.name]

    def _lose(self, peer: str | None) -> None:
        for line in self._lines.values():
            if peer in (None, line.peer):
                line.hang_up()

    async def _keep_lines(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_BEATS)
            for line in self._lines.values():
                line.beat()
