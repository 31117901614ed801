"""The one way to a live table, for sockets, pages and jobs alike."""

import asyncio
from contextlib import suppress
from random import SystemRandom

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import connection

from games.live.commands import Command
from games.live.hall import Hall
from games.live.runner import Unavailable
from games.live.sockets import Doubt
from games.live.viewer import Viewer
from games.rules.errors import Refused

SECONDS_TO_ACKNOWLEDGE = 10

halls: dict[asyncio.AbstractEventLoop, Hall] = {}


def hall() -> Hall:
    """A server has one loop. Elsewhere, as in a Celery task, each call brings its own."""
    loop = asyncio.get_running_loop()
    if loop not in halls:
        for closed in [other for other in list(halls) if other.is_closed()]:
            halls.pop(closed, None)
        halls[loop] = _kind_of_hall()(loop, SystemRandom())
    return halls[loop]


def _kind_of_hall() -> type[Hall]:
    if not settings.REDIS_URL:
        return Hall
    # Its libraries are an optional extra.
    from games.live.scaled.hall import ScaledHall

    return ScaledHall


def post(session_id: int, command: Command, sender: Viewer | None = None) -> None:
    """Does not wait. A refusal is shown to the sender."""
    hall().post(session_id, command, sender)


async def send(session_id: int, command: Command) -> None:
    """Returns once the command is committed, or raises ``Refused``."""
    reply = asyncio.get_running_loop().create_future()
    hall().post(session_id, command, reply=reply)
    try:
        await asyncio.wait_for(reply, SECONDS_TO_ACKNOWLEDGE)
    except TimeoutError as error:
        raise Unavailable("The table is not answering. Try again in a moment.") from error


def send_sync(session_id: int, command: Command) -> None:
    """``send``, for views and tasks. Call it outside any transaction."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        # Pages that wait for a table must not hold the connections that it needs to answer.
        connection.close()
    async_to_sync(send)(session_id, command)


def send_unless_refused(session_id: int, command: Command) -> None:
    """``send_sync``, where "no" is as good an answer as any. No answer at all is still raised."""
    try:
        send_sync(session_id, command)
    except Unavailable:
        raise
    except Refused:
        return


def doubt(doubted: Doubt) -> None:
    """Has sockets admitted afresh, in every process. It is safe from any thread."""
    for loop, each in list(halls.items()):
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(each.doubt, doubted)
    if settings.REDIS_URL:
        from games.live.scaled.relay import tell_everyone

        tell_everyone(doubted)
