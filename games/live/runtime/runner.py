"""One task per live table: it takes what is due, commits it, and only then shows it."""

import asyncio
import heapq
import itertools
import logging
from contextlib import suppress
from random import Random
from typing import NamedTuple

from django.conf import settings
from django.db import OperationalError

from games import disk
from games.live.commands import Act, Command, Connect, Request
from games.live.handlers import dispatch, racing
from games.live.journal.committing import Journal, kind_of
from games.live.journal.loading import NoSuchTable
from games.live.runtime.alarms import AlarmClock, Time
from games.live.screens.audience import Audience
from games.live.socket.refusals import refusal_signal
from games.live.state.memory import Alarm
from games.live.state.room import Room
from games.live.state.viewer import CloseCode, Viewer
from games.refusals import Unavailable
from games.rules.errors import Refused

logger = logging.getLogger(__name__)

SECONDS_IDLE = 60

Reply = asyncio.Future[None]
"""Done once a command is committed, or given its refusal."""


class Queued(NamedTuple):
    due: float
    order: int
    command: Command
    sender: Viewer | None
    reply: Reply | None


Answers = list[tuple[Queued, Refused | None]]


def settle(reply: Reply, refusal: Refused | None) -> None:
    if not reply.done():
        reply.set_exception(refusal) if refusal else reply.set_result(None)


def _why_unsaved(failure: Exception) -> Unavailable:
    if disk.is_to_blame(failure, settings.DATA_DIR):
        return Unavailable("The server’s disk is full, so that could not be saved.")
    return Unavailable("That could not be saved, so it did not happen. Try again.")


class Runner:
    def __init__(self, session_id: int, journal: Journal, time: Time, chance: Random) -> None:
        self.session_id = session_id
        self.room: Room | None = None
        self._journal, self._time, self._chance = journal, time, chance
        self._inbox: list[Queued] = []
        self._answers: Answers = []
        self._order = itertools.count()
        self._alarm_clock = AlarmClock(time)
        self._alarm: Alarm | None = None
        self._reason_to_stop: Unavailable | None = None

    @property
    def resting(self) -> bool:
        return self._alarm_clock.is_waiting

    def post(
        self, command: Command, sender: Viewer | None = None, reply: Reply | None = None
    ) -> None:
        due = self._due(command)
        heapq.heappush(self._inbox, Queued(due, next(self._order), command, sender, reply))
        self._alarm_clock.wake()

    def stop(self, reason: Unavailable) -> None:
        """Its viewers are asked to come back, and so find whoever runs the table next."""
        self._reason_to_stop = reason
        self._alarm_clock.wake()

    def _due(self, command: Command) -> float:
        room, now = self.room, self._time.time()
        if room and isinstance(command, Act) and command.move.type in room.table.rules.races:
            return racing.due(room, command.person, now)
        return now

    async def run(self) -> None:
        """Until the table has been idle for a while. A fault here reaches no other table."""
        try:
            table, progress, feed = await self._journal.load(self.session_id)
            self.room = room = Room(table, progress, self._chance)
            audience = Audience(feed)
            while True:
                if self._reason_to_stop:
                    raise self._reason_to_stop
                self._take_what_is_due(room)
                await self._commit(room)
                await self._answer(room, audience)
                if not await self._rest(room):
                    return
        except NoSuchTable as refusal:
            await self._turn_away(refusal, CloseCode.RELOAD)
        except Unavailable as refusal:
            await self._turn_away(refusal, CloseCode.COME_BACK)
        except OperationalError as failure:
            logger.error("Table %s could not be read: %s", self.session_id, kind_of(failure))
            waiting = Unavailable("The table is waiting. Try again.")
            await self._turn_away(waiting, CloseCode.COME_BACK)
        except Exception:
            logger.exception("Table %s stopped (players: %s)", self.session_id, self._askers())
            stumbled = Unavailable("The table stumbled. Try again.")
            await self._turn_away(stumbled, CloseCode.COME_BACK)

    def _askers(self) -> list[int]:
        """The ids of the people whose commands are in hand, for the log."""
        commands = (queued.command for queued, _ in self._answers)
        return [command.person.id for command in commands if isinstance(command, Request)]

    def _take_what_is_due(self, room: Room) -> None:
        """Commands and alarms, in the order of their times."""
        now, inbox = self._time.time(), self._inbox
        while True:
            alarm = self._alarm
            if inbox and inbox[0].due <= now and (alarm is None or inbox[0].due <= alarm.due):
                queued = heapq.heappop(inbox)
                if queued.reply and queued.reply.done():
                    continue  # Its sender has been told that it did not happen.
                room.now = max(room.now, queued.due)
                self._answers.append((queued, None))
                try:
                    dispatch.HANDLERS[type(queued.command)](room, queued.command)
                except Refused as refusal:
                    self._answers[-1] = (queued, refusal)
            elif alarm and alarm.due <= now:
                # After a stall, the next clock starts from now, or many would run out at once.
                room.now = max(room.now, alarm.due, now - 0.1)
                alarm.ring()
            else:
                return
            self._alarm = dispatch.keep_up(room)

    async def _commit(self, room: Room) -> None:
        change = room.take_change()
        if change.is_empty:
            return
        try:
            await self._journal.commit(change)
        except Exception as failure:
            logger.error(
                "Table %s could not commit (players: %s): %s",
                self.session_id,
                self._askers(),
                kind_of(failure),
            )
            if isinstance(failure, Unavailable):
                raise
            table, progress = change.before, change.progress_before
            # The commit may have failed because the journal knows better than we do.
            with suppress(Exception):
                table, progress, _ = await self._journal.load(self.session_id)
            room.go_back_to(table, progress)
            self._alarm = dispatch.keep_up(room)
            unsaved = _why_unsaved(failure)
            self._answers = [(queued, refusal or unsaved) for queued, refusal in self._answers]

    async def _answer(self, room: Room, audience: Audience) -> None:
        for queued, refusal in self._answers:
            if refusal and queued.sender:
                room.signals.append((queued.sender, refusal_signal(queued.command, refusal)))
        await audience.show(room, self._time.time())
        self._reply()

    def _reply(self) -> None:
        for queued, refusal in self._answers:
            if queued.reply:
                settle(queued.reply, refusal)
        self._answers = []

    async def _rest(self, room: Room) -> bool:
        """Waits until something is due. False if nothing was, for long enough to stop."""
        dues = [each.due for each in (*self._inbox[:1], self._alarm) if each]
        due = min(dues, default=self._time.time() + SECONDS_IDLE)
        if due > self._time.time():
            await self._alarm_clock.sleep_until(due)
        else:
            await asyncio.sleep(0)
        return bool(dues or self._inbox)

    async def _turn_away(self, refusal: Refused, code: CloseCode) -> None:
        viewers = set(self.room.presence.viewers if self.room else ())
        while self._answers or self._inbox or viewers:
            commands, self._inbox = [queued for queued, _ in self._answers] + self._inbox, []
            self._answers = [(queued, refusal) for queued in commands]
            self._reply()
            viewers |= {
                each.command.viewer for each in commands if isinstance(each.command, Connect)
            }
            while viewers:
                await viewers.pop().close(code)
