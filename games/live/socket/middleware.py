"""What goes round Channels' ``AuthMiddleware``, which gives each socket its user."""

import logging
from collections.abc import Mapping
from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from accounts.cookies import Jar
from accounts.sessions import SessionStore

logger = logging.getLogger(__name__)

Scope = Mapping[str, Any]


class CloseOnDatabaseError:
    """The page tries again by itself, so the log needs no traceback for each socket."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        try:
            await self.inner(scope, receive, send)
        except DatabaseError as failure:
            # Only its first line: PostgreSQL's later ones may quote a session's key.
            reason = str(failure).partition("\n")[0]
            logger.warning("A socket must try again: %s: %s", type(failure).__name__, reason)
            await send({"type": "websocket.close"})


class OwnSessionMiddleware:
    """In place of Channels' ``SessionMiddleware``, which knows only the shared cookie's name.

    That one also looks at the session before each frame is sent, and a socket never saves it.
    """

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        await self.inner({**scope, "session": await _session_of(scope)}, receive, send)


async def authenticate_again(scope: Scope) -> Scope:
    """With the session and the user as they are now, after any log-out or new password."""
    session = await database_sync_to_async(_read_session)(scope["session"].session_key)
    fresh: Any = {**scope, "session": session}
    return {**fresh, "user": await get_user(fresh)}


@database_sync_to_async
def _session_of(scope: Scope) -> SessionStore:
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    return _read_session(Jar(scope["cookies"], host).session_key)


def _read_session(key: str | None) -> SessionStore:
    """Read at once, so that ``AuthMiddleware`` needs no connection of its own for a guest."""
    session = SessionStore(key)
    session.keys()
    return session
