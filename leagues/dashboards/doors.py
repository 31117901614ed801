"""Which tables of a duplicate night would turn a reader away, so that no page leads them there."""

from collections import defaultdict
from typing import NamedTuple

from accounts.models import Player
from games.access.seals import why_history_is_sealed, why_table_is_sealed
from games.models import GameSession, Seat
from leagues.models import League


class Doors(NamedTuple):
    """Both hold the keys of sessions."""

    shut: set[int]
    """They may not come to the table or, if it has ended, see its history."""
    seatless: set[int]
    """They have no seat there to go back to, and only the night gives new ones."""


def doors_in(league: League, reader: Player | None) -> Doors:
    """One query, unless such tables are in use. Tables of a set at one stage are asked once."""
    in_use = league.club.sessions.open().values("deals")
    tables = list(GameSession.objects.filter(deals__in=in_use).select_related("deals"))
    seats = Seat.objects.filter(session__in=tables, player=reader)
    own = dict(seats.values_list("session", "state")) if reader else {}
    stages = defaultdict(list)
    for table in tables:
        key = table.deals_id, table.pk in own, table.started_at is None, table.ended_at is None
        stages[key].append(table)
    shut: set[int] = set()
    for alike in stages.values():
        why_sealed = why_history_is_sealed if alike[0].ended_at else why_table_is_sealed
        if why_sealed(alike[0], reader):
            shut.update(table.pk for table in alike)
    return Doors(shut, {t.pk for t in tables if own.get(t.pk) in (None, Seat.State.LEFT)})
