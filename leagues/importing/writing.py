"""Carries out confirmed imports and undoings, in batches short enough to hold up no live table.

An import's results are written as owed, and filing passes them over until its state says that all
are there. Every step can be repeated, so a job that is killed is simply run again.
"""

import json
from collections.abc import Iterator
from datetime import date, datetime, time

from django.db import transaction

from accounts.models import Player
from games.models import GameSession, Seat
from leagues.importing.seasons import add_seasons, take_back_seasons
from leagues.ledger.owed import outdate_lines, short_write
from leagues.models import Import, ImportBatch, ImportedSession, Line, Result

# Far from both midnights, so that a league can correct its time zone and keep its days.
TIME_OF_PLAY = time(12)
REMOVED_AT_A_TIME = 25
State = Import.State


def carry_out(source: Import) -> Iterator[int]:
    """Yields how many sessions each batch dealt with."""
    if source.state == State.WRITING:
        while batch := source.batches.order_by("pk").first():
            yield _write(source, batch)
        _publish(source)
    elif source.state == State.UNDOING:
        while removed := _remove_some(source):
            yield removed
        _finish_undoing(source)


def _write(source: Import, batch: ImportBatch) -> int:
    league, rows = source.league, json.loads(batch.sessions)
    days = [date.fromisoformat(day) for day, _, _ in rows]
    sessions = [
        GameSession(
            game=game,
            source=GameSession.Source.IMPORTED,
            status=GameSession.Status.FINISHED,
            club_id=league.club_id,
            founders=len(places),
            turn_seconds=None,
            started_at=(moment := datetime.combine(day, TIME_OF_PLAY, league.zone)),
            ended_at=moment,
        )
        for day, (_, game, places) in zip(days, rows, strict=True)
    ]
    names = source.names.filter(key__in={key for _, _, places in rows for key, _, _ in places})
    with short_write(more_follow=True):
        if not ImportBatch.objects.filter(pk=batch.pk).delete()[0]:
            return 0
        players = dict(names.values_list("key", "player"))
        GameSession.objects.bulk_create(sessions)
        Seat.objects.bulk_create(
            Seat(session=session, number=number, player_id=players[key], place=place, score=score)
            for session, (_, _, places) in zip(sessions, rows, strict=True)
            for number, (key, place, score) in enumerate(places)
        )
        ImportedSession.objects.bulk_create(
            ImportedSession(session=session, source=source, day=day)
            for session, day in zip(sessions, days, strict=True)
        )
        Result.objects.bulk_create(Result(session=session) for session in sessions)
    return len(sessions)


@transaction.atomic
def _publish(source: Import) -> None:
    this = Import.objects.filter(pk=source.pk)
    if this.filter(state=State.WRITING).update(state=State.PUBLISHED):
        this.update(seasons=add_seasons(source.league, source.seasons))


def _remove_some(source: Import) -> int:
    """The latest first, so that each batch leaves the least to be added up again."""
    some = list(source.sessions.order_by("-pk").values_list("pk", flat=True)[:REMOVED_AT_A_TIME])
    with short_write(more_follow=bool(some)):
        outdate_lines(Line.objects.filter(result__in=some))
        GameSession.objects.filter(pk__in=some).delete()
    return len(some)


@transaction.atomic
def _finish_undoing(source: Import) -> None:
    if not Import.objects.filter(pk=source.pk, state=State.UNDOING).update(state=State.UNDONE):
        return
    take_back_seasons(source.league, source.seasons)
    made = source.names.filter(was_new=True).values("player")
    Player.objects.filter(pk__in=made, kind=Player.Kind.NAME_ONLY, seats=None).delete()
    source.names.all().delete()
