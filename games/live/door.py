"""The one way to a live table, for sockets, pages and jobs alike."""

import asyncio
import contextvars
from random import Random, SystemRandom

from asgiref.sync import async_to_sync

from games.live.alarms import Time
from games.live.commands import Command
from games.live.journal import Journal
from games.live.runner import Runner, Unavailable
from games.live.viewer import Viewer

SECONDS_TO_ACKNOWLEDGE = 10


class Hall:
    """The runners of one event loop, each started when its table is first wanted."""

    def __init__(self, time: Time, chance: Random) -> None:
        self.time, self.chance = time, chance
        self.journal = Journal()
        self.runners: dict[int, Runner] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    def runner(self, session_id: int) -> Runner:
        if session_id not in self.runners:
            runner = Runner(session_id, self.journal, self.time, self.chance)
            self.runners[session_id] = runner
            # A runner outlives the request that started it, and must not inherit its context.
            task = asyncio.create_task(self._run(runner), context=contextvars.Context())
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)
        return self.runners[session_id]

    async def _run(self, runner: Runner) -> None:
        try:
            await runner.run()
        finally:
            del self.runners[runner.session_id]


halls: dict[asyncio.AbstractEventLoop, Hall] = {}


def hall() -> Hall:
    """A server has one loop. Elsewhere, as in a Celery task, each call brings its own."""
    loop = asyncio.get_running_loop()
    if loop not in halls:
        for closed in [other for other in list(halls) if other.is_closed()]:
            halls.pop(closed, None)
        halls[loop] = Hall(loop, SystemRandom())
    return halls[loop]


def post(session_id: int, command: Command, sender: Viewer | None = None) -> None:
    """Does not wait. A refusal is shown to the sender."""
    hall().runner(session_id).post(command, sender)


async def send(session_id: int, command: Command) -> None:
    """Returns once the command is committed, or raises ``Refused``."""
    reply = asyncio.get_running_loop().create_future()
    hall().runner(session_id).post(command, reply=reply)
    try:
        await asyncio.wait_for(reply, SECONDS_TO_ACKNOWLEDGE)
    except TimeoutError as error:
        raise Unavailable("The table is not answering. Try again in a moment.") from error


def send_sync(session_id: int, command: Command) -> None:
    """``send``, for views and tasks. Call it outside any transaction."""
    async_to_sync(send)(session_id, command)
