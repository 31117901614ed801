"""The socket on which an open page hears that it is out of date."""

import json
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from games.freshness.subjects import Version
from games.freshness.watcher import LAYER, watcher

MOST_WATCHED = 100


class PageConsumer(AsyncWebsocketConsumer):
    """A page sends its tokens, with spaces between, whenever they change and as a heartbeat.

    It hears once of each, and nothing but that it is out of date. So the socket needs no log-in:
    to hear more, a reader must get a new token from a page that they may still see.
    """

    channel_layer_alias = LAYER

    def __init__(self) -> None:
        super().__init__()
        self._watched: set[Version] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Daphne may cancel a consumer without calling disconnect().
            await self._watch(set())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        tokens = (text_data or "").split()[:MOST_WATCHED]
        await self._watch(set(filter(None, map(Version.of_token, tokens))))
        await self.send(json.dumps({"watching": len(self._watched)}))

    async def outdated(self, event: dict[str, Any]) -> None:
        if (version := event["version"]) in self._watched:
            await self._watch(self._watched - {version})
            await self.send(json.dumps({"outdated": version.token}))

    async def _watch(self, versions: set[Version]) -> None:
        before, self._watched = self._watched, versions
        for version in before - versions:
            watcher.discard(version)
            await self.channel_layer.group_discard(version.group, self.channel_name)
        for version in versions - before:
            watcher.add(version)
        # Those that it had already too, since a group forgets its members after a day.
        for version in versions:
            await self.channel_layer.group_add(version.group, self.channel_name)
