"""Keeps other sites' pages from opening a socket with a player's cookie."""

from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOrigin:
    """Channels' own validator ignores the scheme and the port; this one does not."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        scheme = "https" if scope.get("scheme") == "wss" else "http"
        ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        if origin and ours and origin in (settings.PUBLIC_URL, f"{scheme}://{host}"):
            await self.inner(scope, receive, send)
        else:
            await send({"type": "websocket.close"})
