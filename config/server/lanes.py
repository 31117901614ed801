"""Serves pages on a few threads, in lanes, so that a crowd queues instead of slowing the tables.

Under ASGI Django gives every request a thread and a database connection of its own, and each of
those threads competes with the event loop for the interpreter. All our views are sync, so they go
through its WSGI handler instead.
"""

import asyncio
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from time import perf_counter
from typing import IO, Any

from asgiref.sync import sync_to_async

from games.freshness.queueing import queued_since

Scope = dict[str, Any]
Headers = list[tuple[str, str]]

THREADS = {
    # Pure computing: a second thread would draw no more of them.
    "dashboards": 1,
    # Each hash takes 19 MB, and a mail or a test notice may take ten seconds.
    "accounts": 2,
    # A long file is read by a child process, for which its thread waits.
    "files": 3,
    # These mostly wait, for the write lock or for a table.
    "forms": 4,
    # A table's page, static files and the health checks, which wait for neither.
    "quick": 2,
}
DASHBOARDS = ("/daily/", "/leagues/", "/players/", "/sessions/", "/shared/")
DOWNLOADS = (".csv", ".ics", ".json", "/picture.png")
BYTES_KEPT_IN_MEMORY = 1024 * 1024


def lane_of(scope: Scope) -> str:
    path, reads = scope["path"], scope["method"] in ("GET", "HEAD")
    uploads = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
    if uploads or path.endswith(DOWNLOADS) or "/imports/" in path:
        return "files"
    if reads:
        return "dashboards" if path.startswith(DASHBOARDS) else "quick"
    is_slow = path.startswith(("/accounts/", "/admin/", "/status/")) or path.endswith("/test/")
    return "accounts" if is_slow else "forms"


class Lanes:
    """An ASGI application around a WSGI one.

    The adapters that libraries offer have one pool, or threads from which ``async_to_sync`` does
    not find the server's loop, where the tables are.
    """

    def __init__(self, site: Any) -> None:
        self._site = site
        self._lanes = {
            name: sync_to_async(
                self._respond, thread_sensitive=False, executor=ThreadPoolExecutor(threads, name)
            )
            for name, threads in THREADS.items()
        }

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        # A second tap hangs up on the first, and Daphne would later stop that one half done.
        serving = self._serve(scope, receive, send)
        await (asyncio.shield(serving) if scope["method"] == "POST" else serving)

    async def _serve(self, scope: Scope, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(BYTES_KEPT_IN_MEMORY) as body:
            message = {"more_body": True}
            while message.get("more_body"):
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message.get("body", b""))
            if (lane := lane_of(scope)) == "dashboards":
                queued_since.set(perf_counter())
            status, headers, content = await self._lanes[lane](scope, body)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _respond(self, scope: Scope, body: IO[bytes]) -> tuple[int, Any, bytes]:
        started: list[Any] = []
        with closing(self._site(_environ(scope, body), lambda *line: started.extend(line))) as page:
            content = b"".join(page)
        status, headers = started
        return int(status[:3]), _encoded(headers), b"" if scope["method"] == "HEAD" else content


def _encoded(headers: Iterable[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    return [(name.encode("ascii"), value.strip().encode("latin-1")) for name, value in headers]


def _environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        # With an underscore, one header could pass for another.
        if b"_" not in raw_name:
            name = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_")
            joint, value = "; " if name == "HTTP_COOKIE" else ",", raw_value.decode("latin-1")
            headers[name] = headers[name] + joint + value if name in headers else value
    host, port = scope.get("server") or ("unknown", 0)
    length = body.tell()
    body.seek(0)
    return headers | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope.get("query_string", b"").decode("latin-1"),
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(length),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
