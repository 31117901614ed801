"""The live tables and the sockets of one event loop."""

import asyncio
import contextvars
from collections.abc import Coroutine
from random import Random
from typing import Any

from games.live.commands import Command, Disconnect
from games.live.journal.committing import Journal
from games.live.runtime.alarms import Time
from games.live.runtime.runner import Reply, Runner
from games.live.socket.open_sockets import OpenSockets, Recheck
from games.live.state.viewer import Viewer


class LocalTables:
    """Each runner is started when its table is first wanted."""

    def __init__(self, time: Time, chance: Random) -> None:
        self.time, self.chance = time, chance
        self.journal = Journal()
        self.sockets = OpenSockets()
        self.runners: dict[int, Runner] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    @property
    def is_in_play(self) -> bool:
        return any(runner.room and runner.room.running for runner in self.runners.values())

    def post(
        self,
        session_id: int,
        command: Command,
        sender: Viewer | None = None,
        reply: Reply | None = None,
    ) -> None:
        if runner := self.runners.get(session_id):
            runner.post(command, sender, reply)
        elif not isinstance(command, Disconnect):
            self.runner(session_id).post(command, sender, reply)

    def runner(self, session_id: int) -> Runner:
        if session_id not in self.runners:
            runner = Runner(session_id, self.journal, self.time, self.chance)
            self.runners[session_id] = runner
            self.spawn(self._run(runner))
        return self.runners[session_id]

    def recheck(self, which: Recheck) -> None:
        self.spawn(self.sockets.recheck(which))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # The work outlives the request that started it, and must not inherit its context.
        task = asyncio.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _run(self, runner: Runner) -> None:
        try:
            await runner.run()
        finally:
            del self.runners[runner.session_id]
