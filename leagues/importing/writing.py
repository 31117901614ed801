"""Carries out confirmed imports and undoings, in batches short enough to hold up no live table.

An import's results are written unfiled, and filing passes them over until its state says that all
are there. Every step can be repeated, so a job that is killed is simply run again.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.db import transaction

from games.models import GameSession, Seat
from leagues.importing.copies import Places, pass_to_other_import, replace, seats_for
from leagues.importing.members import names_of_regulars, remove_unneeded_members
from leagues.importing.season_changes import add_seasons, take_back_seasons
from leagues.ledger.outdating import outdate_lines, refile
from leagues.ledger.writes import Insert, short_write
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
    keys = {key for _, _, places in rows for key, _, _ in places}
    names = source.names.filter(key__in=keys).values_list("key", "player")
    players = dict(names.all())
    added = _Additions(source, [] if batch.replaced else _sessions(rows, players))
    copies = Insert(SessionCopy, (SessionCopy(session_id=n, source=source) for n in batch.repeated))
    with short_write(more_follow=True):
        # If two of them were merged meanwhile, the batch is still there for the next turn.
        if dict(names) != players or not ImportBatch.objects.filter(pk=batch.pk).delete()[0]:
            return 0
        if batch.replaced:
            for pk, (_, _, places) in zip(batch.replaced, _sessions(rows, players), strict=True):
                replace(ImportedSession.objects.get(pk=pk), source, places)
            refile(GameSession.objects.filter(pk__in=batch.replaced))
        added.write()
        copies.run()
    return len(rows)


def _sessions(rows: Sequence[Any], players: Mapping[str, int]) -> list[tuple[date, str, Places]]:
    return [
        (date.fromisoformat(day), game, [(players[key], n, score) for key, n, score in places])
        for day, game, places in rows
    ]


class _Additions:
    """The rows of some new sessions, ready but for the sessions' keys."""

    def __init__(self, source: Import, rows: Sequence[tuple[date, str, Places]]) -> None:
        league = source.league
        sessions = (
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
        # Until the sessions are written, a seat has its session's index in place of a key.
        seats = [seat for n, (_, _, places) in enumerate(rows) for seat in seats_for(n, places)]
        self._sessions, self._seats = Insert(GameSession, sessions), Insert(Seat, seats)
        self._seated_at = [seat.session_id for seat in seats]
        days = (ImportedSession(source=source, day=day) for day, _, _ in rows)
        self._imported = Insert(ImportedSession, days)
        self._results = Insert(Result, (Result() for _ in rows))

    def write(self) -> None:
        keys = self._sessions.run_for_keys()
        self._seats.fill_in("session", (keys[index] for index in self._seated_at)).run()
        self._imported.fill_in("session", keys).run()
        self._results.fill_in("session", keys).run()


def _publish(source: Import) -> None:
    this, regulars = Import.objects.filter(pk=source.pk), names_of_regulars(source.league)
    with transaction.atomic():
        if this.filter(state=State.WRITING).update(state=State.PUBLISHED):
            this.update(seasons=add_seasons(source.league, source.seasons))
            remove_unneeded_members(source.league, regulars)


def _remove_some(source: Import) -> int:
    """The latest first, so that each batch leaves the least to be added up again."""
    with short_write(more_follow=True):
        some = list(source.sessions.select_for_update().order_by("-pk")[:REMOVED_AT_A_TIME])
        shared = set(SessionCopy.objects.filter(session__in=some).values_list("session", flat=True))
        kept = {each.pk for each in some if each.pk in shared and pass_to_other_import(each)}
        unwanted = [each.pk for each in some if each.pk not in kept]
        outdate_lines(Line.objects.filter(result__in=unwanted))
        GameSession.objects.filter(pk__in=unwanted).delete()
    return len(some)


def _forget_some_copies(source: Import) -> int:
    some = list(source.copies.values_list("pk", flat=True)[:COPIES_AT_A_TIME])
    with short_write(more_follow=bool(some)):
        SessionCopy.objects.filter(pk__in=some).delete()
    return len(some)


def _finish_undoing(source: Import) -> None:
    regulars = names_of_regulars(source.league)
    with transaction.atomic():
        if Import.objects.filter(pk=source.pk, state=State.UNDOING).update(state=State.UNDONE):
            take_back_seasons(source.league)
            remove_unneeded_members(source.league, regulars)
