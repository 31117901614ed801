"""Reads a table back from the database. Only the last round's events are replayed."""

from typing import NamedTuple

from games.live.screens.messages import Line, told
from games.live.table import Person, Progress, Sitter, Table
from games.models import Event, GameSession, Seat
from games.rules.errors import Refused
from games.rules.events import parse_event
from games.tables import Setup


class NoSuchTable(Refused): ...


class Loaded(NamedTuple):
    table: Table
    progress: Progress | None
    lines: list[Line]


def load(session_id: int) -> Loaded:
    session = GameSession.objects.filter(pk=session_id, source=GameSession.Source.LIVE).first()
    if session is None:
        raise NoSuchTable("There is no such table.")
    table = _table(session)
    events = Event.objects.filter(session=session)
    deal = events.filter(checkpoint__isnull=False).last()
    if deal is None:
        return Loaded(table, None, [])
    assert deal.checkpoint is not None
    progress, lines = Progress.resume(table, deal.number, deal.checkpoint), []
    for data in events.filter(number__gte=deal.number).values_list("data", flat=True):
        event = parse_event(data)
        progress = progress.after(event, data.get("by"))
        lines.append(told(progress.game, event, data.get("by"), table))
    return Loaded(table, progress, lines)


def _table(session: GameSession) -> Table:
    return Table(
        id=session.pk,
        code=session.code or "",
        game=session.game,
        club=session.club_id,
        setup=Setup.of_session(session),
        status=session.status,
        host=session.host_id,
        seats=tuple(map(_sitter, session.seats.select_related("player"))),
        barred=frozenset(session.barred.values_list("pk", flat=True)),
        founders=session.founders,
        paused=session.paused,
        rematch=session.rematch_id,
        started_at=session.started_at,
        ended_at=session.ended_at,
        attended=session.attended,
        attended_at=session.attended_at,
    )


def _sitter(seat: Seat) -> Sitter:
    person = Person.of(seat.player) if seat.player else None
    return Sitter(person, seat.bot, seat.bot_name, seat.fills_in, seat.state, seat.removed)
