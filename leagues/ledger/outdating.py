"""Marks figures as out of date. Call these in the transaction that makes them so."""

from collections.abc import Iterable
from datetime import date
from functools import reduce
from operator import or_

from celery import current_app
from django.db import transaction
from django.db.models import F, Min, Q, QuerySet, Value
from django.db.models.functions import Coalesce, Least

from games.models import GameSession
from leagues.attribution import NEARBY
from leagues.ledger.finals import seasons_at_stake
from leagues.ledger.weights import doubled_sessions
from leagues.models import League, Ledger, Line, Result


def refile(sessions: QuerySet[GameSession]) -> None:
    """These sessions have ended, been corrected or reopened, or count differently now."""
    open_results(sessions)
    Result.objects.filter(session__in=sessions).update(owed=True, revision=F("revision") + 1)
    for club in sessions.order_by().values_list("club", flat=True).distinct():
        _queue(club)


def forget(sessions: QuerySet[GameSession]) -> None:
    """These sessions are about to be deleted."""
    refile(sessions)
    outdate_lines(Line.objects.filter(result__in=sessions.values("pk")))
    for ledger, day in seasons_at_stake(sessions):
        outdate([ledger], day)
    redraw(Ledger.objects.filter(league__club__in=sessions.values("club")))


def retally(league: League, since: date) -> None:
    """The league's results stand, but add up differently from this day on."""
    outdate([league.ledger.pk], since)
    _queue(league.club_id)


def night_changed(league: League, *days: date) -> None:
    """A night on these days was made, moved, cancelled, restored or (un)doubled.

    Any night can take sessions from a double one nearby, and a season may wait for it as its final.
    """
    if not days:
        return
    near = reduce(or_, (Q(day__range=(day - NEARBY, day + NEARBY)) for day in days))
    doubled = league.ledger.lines.filter(near, weight=Line.Weight.DOUBLE)
    were = set(doubled.values_list("result", flat=True))
    if changed := were | doubled_sessions(league.nights.filter(near)):
        refile(GameSession.objects.filter(pk__in=changed))
    if league.nights.filter(near, final__isnull=False).exists():
        redraw(Ledger.objects.filter(league=league))
        _queue(league.club_id)


def open_results(sessions: QuerySet[GameSession]) -> None:
    """Gives each ended session a result, which is out of date until it is filed."""
    ended = sessions.filter(ended_at__isnull=False, purpose="")
    new = ended.filter(result=None).values_list("pk", flat=True)
    Result.objects.bulk_create([Result(session_id=pk) for pk in new], ignore_conflicts=True)


def outdate_lines(lines: QuerySet[Line]) -> None:
    for ledger, day in lines.values_list("ledger").annotate(Min("day")).order_by("ledger"):
        outdate([ledger], day)


def outdate(ledgers: Iterable[int], since: date) -> None:
    earliest = {
        name: Least(Coalesce(name, Value(since)), Value(since))
        for name in ("tallies_from", "standings_from")
    }
    Ledger.objects.filter(pk__in=ledgers).update(version=F("version") + 1, **earliest)


def redraw(ledgers: QuerySet[Ledger]) -> None:
    """Their figures stand, but their pages would read differently: a name, or a bare result."""
    ledgers.update(version=F("version") + 1)


def advance(ledger: Ledger, **cursors: date | None) -> bool:
    """Takes the right to write what was computed from this version of the ledger."""
    unchanged = Ledger.objects.filter(pk=ledger.pk, version=ledger.version)
    return bool(unchanged.update(version=F("version") + 1, **cursors))


def _queue(club_id: int | None) -> None:
    # By name, since the tasks import this module. If it is lost, the periodic sweep does the work.
    task = current_app.signature("leagues.tasks.settle_club", args=(club_id,))
    transaction.on_commit(lambda: task.delay(), robust=True)
