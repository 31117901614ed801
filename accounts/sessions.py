"""Sessions that last a year from the latest visit, not from the first."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

RENEWED_AFTER = timedelta(days=1)
_STORED = Session.objects.values_list("session_data", "expire_date")


def live_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__gt=timezone.now())


class SessionStore(db.SessionStore):
    """Django's own, which also notes when it ends. The class's name salts the stored data."""

    ends_at: datetime | None = None

    def load(self) -> dict[str, Any]:
        for data, ends_at in _STORED.filter(pk=self.session_key):
            if ends_at > timezone.now():
                self.ends_at = ends_at
                return self.decode(data)
        return super().load()

    @property
    def needs_renewing(self) -> bool:
        return self.ends_at is not None and self.ends_at + RENEWED_AFTER < self.get_expiry_date()


def was_found(session: SessionBase) -> bool:
    """Whether this request has read it from the database."""
    return isinstance(session, SessionStore) and session.ends_at is not None


class RenewingSessionMiddleware(SessionMiddleware):
    """``SESSION_SAVE_EVERY_REQUEST`` would make every page wait for the database's write lock."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if session.modified or not (isinstance(session, SessionStore) and session.needs_renewing):
            return super().process_response(request, response)
        session.modified = True
        # The page itself is good, and the next one tries again.
        with suppress(SessionInterrupted):
            super().process_response(request, response)
        return response
