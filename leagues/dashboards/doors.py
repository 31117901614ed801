"""Which tables of a duplicate night would turn a reader away, so that no page leads them there."""

from typing import NamedTuple

from accounts.models import Player
from games.access.seals import why_history_is_sealed, why_table_is_sealed
from games.models import GameSession, Seat
from leagues.actions.same_deals import may_be_dealt_in
from leagues.models import League


class Doors(NamedTuple):
    """Both hold the keys of sessions."""

    shut: set[int]
    """They may not come to the table or, if it has ended, see its history."""
    only_to_watch: set[int]


def doors_in(league: League, reader: Player | None) -> Doors:
    """One query, unless such tables are in use."""
    doors, in_use = Doors(set(), set()), league.club.sessions.open().values("deals")
    tables = list(GameSession.objects.filter(deals__in=in_use).select_related("deals"))
    seats = Seat.objects.filter(session__in=tables, player=reader)
    own = set(seats.values_list("session", flat=True)) if reader else set()
    alike: dict[tuple[object, ...], list[GameSession]] = {}
    for table in tables:
        if table.pk not in own:
            key = table.deals_id, table.started_at is None, table.ended_at is None
            alike.setdefault(key, []).append(table)
    for same in alike.values():
        table, keys = same[0], {each.pk for each in same}
        why_sealed = why_history_is_sealed if table.ended_at else why_table_is_sealed
        if why_sealed(table, reader):
            doors.shut.update(keys)
        elif not (reader and may_be_dealt_in(table, reader.pk)) or _has_a_seat(table, tables, own):
            doors.only_to_watch.update(keys)
    return doors


def _has_a_seat(table: GameSession, tables: list[GameSession], own: set[int]) -> bool:
    """At another open table with these deals."""
    return any(t.pk in own and t.deals_id == table.deals_id and not t.ended_at for t in tables)
