"""Writes tables' changes as rows."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.models import Player
from games.live.state.change import Change
from games.live.state.table import Progress, Sitter, Table
from games.models import Event, GameSession, Placing, Round, Seat

EVENTS_AT_ONCE = 200


def store(changes: Sequence[Change]) -> None:
    """All of them, or none."""
    with transaction.atomic():
        _store_events(changes)
        for change in changes:
            if change.after is not change.before:
                _store_session(change.before, change.after)
                _store_seats(change)
            for progress in change.rounds:
                _store_round(change.after, progress)


def _store_events(changes: Sequence[Change]) -> None:
    """In SQL, because every move comes this way and the ORM would treble its cost."""
    rows: list[tuple[Any, ...]] = [
        (change.after.id, number, json.dumps(data), checkpoint and json.dumps(checkpoint))
        for change in changes
        for number, data, checkpoint in change.entries
    ]
    insert = f"INSERT INTO {Event._meta.db_table} (session_id, number, data, checkpoint) VALUES "
    with connection.cursor() as cursor:
        for start in range(0, len(rows), EVENTS_AT_ONCE):
            batch = rows[start : start + EVENTS_AT_ONCE]
            cursor.execute(insert + ",".join(["(%s,%s,%s,%s)"] * len(batch)), [*chain(*batch)])


def _session_columns(table: Table) -> dict[str, Any]:
    same_name = (
        "status",
        "founders",
        "paused",
        "locked",
        "watchers_chat",
        "started_at",
        "ended_at",
        "attended",
        "attended_at",
    )
    columns = {name: getattr(table, name) for name in same_name}
    return columns | asdict(table.setup) | {"host_id": table.host, "rematch_id": table.rematch}


def _store_session(before: Table, after: Table) -> None:
    old = _session_columns(before)
    changed = {name: new for name, new in _session_columns(after).items() if new != old[name]}
    row = GameSession.objects.filter(pk=after.id, status=before.status)
    if changed and not row.update(**changed):
        raise IntegrityError("The session was changed by another process.")
    for name in ("barred", "muted", "admitted"):
        if (people := getattr(after, name)) != getattr(before, name):
            # A watcher may have signed up since the table saw them, and their guest is then gone.
            existing = Player.objects.filter(pk__in=people).values_list("pk", flat=True)
            getattr(GameSession(pk=after.id), name).set(existing)


def _seat_columns(sitter: Sitter) -> dict[str, Any]:
    columns = sitter._asdict()
    person = columns.pop("person")
    return columns | {"player_id": person and person.id}


def _store_seats(change: Change) -> None:
    before, after = (list(map(_seat_columns, t.seats)) for t in (change.before, change.after))
    if before == after:
        return
    rows = Seat.objects.filter(session_id=change.after.id)
    # Seats that the record does not know yet can be renumbered, so they are written anew.
    known = change.progress_before.game.seats if change.progress_before else 0
    rows.filter(number__gte=known).delete()
    changed = [number for number in range(known) if before[number] != after[number]]
    # Two people may be swapping seats, and neither may hold both for a moment.
    rows.filter(number__in=changed).update(player=None)
    for number in changed:
        rows.filter(number=number).update(**after[number])
    Seat.objects.bulk_create(
        Seat(session_id=change.after.id, number=number, **after[number])
        for number in range(known, len(after))
    )


def _store_round(table: Table, progress: Progress) -> None:
    played = Round.objects.create(
        session_id=table.id,
        number=progress.game.rounds,
        first_event=progress.round_began,
        last_event=progress.events - 1,
        finished_at=timezone.now(),
    )
    seat_ids = dict(Seat.objects.filter(session_id=table.id).values_list("number", "pk"))
    Placing.objects.bulk_create(
        Placing(
            round=played,
            seat_id=seat_ids[finish.seat],
            place=finish.place,
            title=finish.title,
            score=finish.score,
            stood_in=finish.seat in progress.stood_in and not table.seats[finish.seat].bot,
        )
        for finish in progress.results[-1]
    )
