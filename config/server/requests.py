"""Refuses a request that is too large. Twisted would store all of it before Django heard of it."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.utils import translation
from django.utils.translation import gettext

from accounts.languages import best_for

LARGEST_REQUEST = 16 * 1024 * 1024

_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain; charset=utf-8\r\n"
    b"Connection: close\r\n\r\n%s\n"
)


class BoundedRequest(WebRequest):
    channel: Any
    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would read an upload on the event loop, though only Django's reading is used.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > LARGEST_REQUEST:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > LARGEST_REQUEST:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self._refused:
            super().requestReceived(command, path, version)

    def process(self) -> Any:
        processing = super().process()
        if self.transport is None:
            # A WebSocket has the connection. This cycle would wait for a full collection.
            self.channel = None
        return processing

    def _refuse(self) -> None:
        if not self._refused:
            self._refused = True
            reason = _reason(self.getHeader(b"Accept-Language") or b"")
            self.channel.write(_TOO_LARGE % reason.encode())
            self.channel.loseConnection()


class BoundedHTTPFactory(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory = BoundedRequest
        return channel


def _reason(accepted_languages: bytes) -> str:
    with translation.override(best_for(accepted_languages.decode("latin-1"))):
        reason = gettext("That is too large. A request may carry at most {size} MB.")
    return reason.format(size=LARGEST_REQUEST >> 20)
