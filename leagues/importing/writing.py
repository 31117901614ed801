"""Carries out confirmed imports and undoings, in batches short enough to hold up no live table.

An import's results are written unfiled, and filing passes them over until its state says that all
are there. Every step can be repeated, so a job that is killed is simply run again.
"""

import json
from collections.abc import Iterator, Sequence
from datetime import date

from django.db import transaction

from games.models import GameSession, Seat
from leagues.importing.copies import Places, pass_to_other_import, replace, seats_for
from leagues.importing.members import remove_unneeded_members
from leagues.importing.season_changes import add_seasons, take_back_seasons
from leagues.ledger.outdating import outdate_lines, refile, short_write
from leagues.models import Import, ImportBatch, ImportedSession, Line, Result, SessionCopy

REMOVED_AT_A_TIME = 25
COPIES_AT_A_TIME = 500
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
        while _forget_some_copies(source):
            yield 0
        _finish_undoing(source)


def _write(source: Import, batch: ImportBatch) -> int:
    rows = json.loads(batch.sessions)
    names = source.names.filter(key__in={key for _, _, places in rows for key, _, _ in places})
    with short_write(more_follow=True):
        if not ImportBatch.objects.filter(pk=batch.pk).delete()[0]:
            return 0
        players = dict(names.values_list("key", "player"))
        sessions = [
            (date.fromisoformat(day), game, [(players[key], n, score) for key, n, score in places])
            for day, game, places in rows
        ]
        if batch.replaced:
            for pk, (_, _, places) in zip(batch.replaced, sessions, strict=True):
                replace(ImportedSession.objects.get(pk=pk), source, places)
            refile(GameSession.objects.filter(pk__in=batch.replaced))
        else:
            _add(source, sessions)
        SessionCopy.objects.bulk_create(
            SessionCopy(session_id=pk, source=source) for pk in batch.repeated
        )
    return len(sessions)


def _add(source: Import, rows: Sequence[tuple[date, str, Places]]) -> None:
    league = source.league
    sessions = GameSession.objects.bulk_create(
        GameSession(
            game=game,
            source=GameSession.Source.IMPORTED,
            status=GameSession.Status.FINISHED,
            club_id=league.club_id,
            founders=len(places),
            turn_seconds=None,
            started_at=(moment := league.noon_on(day)),
            ended_at=moment,
        )
        for day, game, places in rows
    )
    Seat.objects.bulk_create(
        seat
        for session, (_, _, places) in zip(sessions, rows, strict=True)
        for seat in seats_for(session.pk, places)
    )
    ImportedSession.objects.bulk_create(
        ImportedSession(session=session, source=source, day=day)
        for session, (day, _, _) in zip(sessions, rows, strict=True)
    )
    Result.objects.bulk_create(Result(session=session) for session in sessions)


@transaction.atomic
def _publish(source: Import) -> None:
    this = Import.objects.filter(pk=source.pk)
    if this.filter(state=State.WRITING).update(state=State.PUBLISHED):
        this.update(seasons=add_seasons(source.league, source.seasons))
        remove_unneeded_members(source.league)


def _remove_some(source: Import) -> int:
    """The latest first, so that each batch leaves the least to be added up again."""
    with short_write(more_follow=True):
        some = list(source.sessions.select_for_update().order_by("-pk")[:REMOVED_AT_A_TIME])
        unwanted = [each.pk for each in some if not pass_to_other_import(each)]
        outdate_lines(Line.objects.filter(result__in=unwanted))
        GameSession.objects.filter(pk__in=unwanted).delete()
    return len(some)


def _forget_some_copies(source: Import) -> int:
    some = list(source.copies.values_list("pk", flat=True)[:COPIES_AT_A_TIME])
    with short_write(more_follow=bool(some)):
        SessionCopy.objects.filter(pk__in=some).delete()
    return len(some)


@transaction.atomic
def _finish_undoing(source: Import) -> None:
    if Import.objects.filter(pk=source.pk, state=State.UNDOING).update(state=State.UNDONE):
        take_back_seasons(source.league)
        remove_unneeded_members(source.league)
