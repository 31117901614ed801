"""The work that the database says is owed, and whether it is getting done.

No row says how long it has waited. But each kind of work is done in order, so the worker notes
what is first in each line. A long line has a new head all the time, and one that fails does not.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from config.status import notes
from games.models import GameSession, Review, Round
from games.review.reviewing import unreviewed
from leagues.ledger.filing import ready_to_file
from leagues.ledger.settling import BEHIND
from leagues.models import Import, ImportedSession, Ledger, Result

STALLED_AFTER = timedelta(minutes=5)


class Counts(NamedTuple):
    results: int
    ledgers: int
    imports: int
    reviews: int


class Head(NamedTuple):
    kind: str
    pk: int
    progress: int
    """Changes whenever anything is done to it."""


def count() -> Counts:
    unopened = GameSession.objects.ordinary().filter(ended_at__isnull=False, result=None)
    results = _results().count() + unopened.exclude(imported__source__in=_imports()).count()
    reviews = unreviewed(Round.objects.all()).count()
    return Counts(results, _ledgers().count(), _imports().count(), reviews)


def note_heads() -> None:
    first_seen, now = _first_seen(), timezone.now()
    notes.write("backlog", {tuple(head): first_seen.get(head, now) for head in _heads()})


def stalled() -> list[Head]:
    long_ago = timezone.now() - STALLED_AFTER
    old = {head for head, since in _first_seen().items() if since < long_ago}
    return [head for head in _heads() if head in old] if old else []


def _first_seen() -> dict[tuple[str, int, int], datetime]:
    return notes.read("backlog") or {}


def _heads() -> list[Head]:
    heads = [Head("result", *row) for row in _results().values_list("pk", "revision")[:1]]
    heads += [Head("ledger", *row) for row in _ledgers().values_list("pk", "version")[:1]]
    if busy := _imports().values_list("pk", flat=True).first():
        # Imports take turns, so a session that any of them adds or removes is progress.
        heads.append(Head("import", busy, ImportedSession.objects.count()))
    if unreviewed(Round.objects.all()).exists():
        # The newest round goes first, so this line has no one head.
        heads.append(Head("review", 0, Review.objects.count()))
    return heads


def _results() -> QuerySet[Result]:
    return ready_to_file(Result.objects.order_by("pk"))


def _ledgers() -> QuerySet[Ledger]:
    return Ledger.objects.filter(BEHIND).order_by("pk")


def _imports() -> QuerySet[Import]:
    return Import.objects.filter(state__in=Import.BUSY).order_by("pk")
