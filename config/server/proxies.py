"""Who is really asking, and how. Only a configured proxy's word is taken for it."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings


class BehindProxies:
    """Daphne's own ``--proxy-headers`` believes anyone."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Daphne takes this from a header that any client can send.
        scope["root_path"] = ""
        # We speak no TLS ourselves, so an https address means that something in front does.
        secure = settings.PUBLIC_URL.startswith("https:")
        if scope.get("client") and _is_proxy(scope["client"][0]):
            scope["client"] = (_client(scope), 0)
            if schemes := _listed(scope, b"x-forwarded-proto"):
                secure = schemes[-1] in ("https", "wss")
        if secure:
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        await self.inner(scope, receive, send)


def _is_proxy(address: str) -> bool:
    with suppress(ValueError):
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    return False


def _client(scope: dict[str, Any]) -> str:
    """Each proxy appends its peer. What stands left of the first stranger is their own claim."""
    client: str = scope["client"][0]
    with suppress(ValueError):
        for hop in reversed(_listed(scope, b"x-forwarded-for")):
            client = str(ip_address(hop))
            if not _is_proxy(client):
                break
    return client


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    values = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [item.strip() for value in values for item in value.split(",")]
