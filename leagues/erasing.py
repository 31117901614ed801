"""Erases a deleted league once its way back has run out."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import DealSet
from leagues.ledger.writes import short_write
from leagues.models import League, Tally
from leagues.models.leagues import WAY_BACK
from leagues.sweeps import passing_over_failure

SESSIONS_AT_ONCE, ROWS_AT_ONCE = 5, 200


def erase_deleted_leagues() -> None:
    due = League.objects.filter(club__deleted_at__lte=timezone.now() - WAY_BACK)
    for league in due.select_related("club"):
        with passing_over_failure(league):
            _erase(league)


def _erase(league: League) -> None:
    """The bulk goes first, in short writes. The next sweep finishes what a killed one left."""
    _delete_in_batches(league.club.sessions.all(), SESSIONS_AT_ONCE)
    _delete_in_batches(DealSet.objects.filter(day=None, sessions=None), ROWS_AT_ONCE)
    _delete_in_batches(Tally.objects.filter(ledger__league=league), ROWS_AT_ONCE)
    _delete_in_batches(league.nights.all(), SESSIONS_AT_ONCE)
    _delete_in_batches(_own_names(league), SESSIONS_AT_ONCE)
    league.club.delete()


def _own_names(league: League) -> QuerySet[Player]:
    """Members who are only a name exist in this league alone."""
    return Player.objects.filter(
        kind=Player.Kind.NAME_ONLY, pk__in=league.claims.values("player"), seats=None
    )


def _delete_in_batches(rows: QuerySet[Any], size: int) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:size]):
        with short_write(more_follow=True):
            rows.model.objects.filter(pk__in=batch).delete()
