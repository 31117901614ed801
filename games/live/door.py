"""The one way to a live table, for sockets, pages and jobs alike."""

import asyncio
from contextlib import suppress
from random import SystemRandom
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import connection, transaction

from games.live.commands import Command
from games.live.runtime.local_tables import LocalTables
from games.live.socket.open_sockets import Recheck
from games.live.state.viewer import Viewer
from games.refusals import Unavailable
from games.rules.errors import Refused

SECONDS_TO_ACKNOWLEDGE = 10

tables_by_loop: dict[asyncio.AbstractEventLoop, LocalTables] = {}


def tables() -> LocalTables:
    """A server has one loop. Elsewhere, as in a Celery task, each call brings its own."""
    loop = asyncio.get_running_loop()
    if loop not in tables_by_loop:
        for closed in [other for other in list(tables_by_loop) if other.is_closed()]:
            tables_by_loop.pop(closed, None)
        tables_by_loop[loop] = _kind_of_tables()(loop, SystemRandom())
    return tables_by_loop[loop]


def _kind_of_tables() -> type[LocalTables]:
    if not settings.REDIS_URL:
        return LocalTables
    # Its libraries are an optional extra.
    from games.live.scaled.shared_tables import SharedTables

    return SharedTables


def is_in_play() -> bool:
    """Whether a game is being played through this process."""
    return any(each.is_in_play for each in list(tables_by_loop.values()))


def post(session_id: int, command: Command, sender: Viewer | None = None) -> None:
    """Does not wait. A refusal is shown to the sender."""
    tables().post(session_id, command, sender)


async def send(session_id: int, command: Command) -> None:
    """Returns once the command is committed, or raises ``Refused``."""
    reply = asyncio.get_running_loop().create_future()
    tables().post(session_id, command, reply=reply)
    try:
        await asyncio.wait_for(reply, SECONDS_TO_ACKNOWLEDGE)
    except TimeoutError as error:
        raise Unavailable("The table is not answering. Try again in a moment.") from error


def send_sync(session_id: int, command: Command) -> None:
    """``send``, for views and tasks. Call it outside any transaction."""
    if _connections_are_pooled() and transaction.get_autocommit():
        # Pages that wait for a table must not hold the connections that it needs to answer.
        connection.close()
    async_to_sync(send)(session_id, command)


def _connections_are_pooled() -> bool:
    database: dict[str, Any] = settings.DATABASES["default"]
    return bool(database.get("OPTIONS", {}).get("pool"))


def send_unless_refused(session_id: int, command: Command) -> None:
    """``send_sync``, where "no" is as good an answer as any. No answer at all is still raised."""
    try:
        send_sync(session_id, command)
    except Unavailable:
        raise
    except Refused:
        return


def recheck(which: Recheck) -> None:
    """Has sockets admitted afresh, in every process. It is safe from any thread."""
    for loop, each in list(tables_by_loop.items()):
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(each.recheck, which)
    if settings.REDIS_URL:
        from games.live.scaled.transport import broadcast

        broadcast(which)


# Their names in release 0.1.0, for programs written against it.
hall, halls, Hall, Doubt = tables, tables_by_loop, LocalTables, Recheck


def doubt(doubted: Recheck) -> None:
    recheck(doubted)
