"""Which game night a session belongs to. It depends on what is stored, and never on the clock.

A night's own tables are its, and so are their rematches until it is over. Any other session goes
to the night that was on when it started or, if only its day is known, to a night of that day.
"""

from collections.abc import Collection, Iterator
from datetime import date, datetime, timedelta

from django.db.models import Q

from games.models import GameSession, ScoreSheet
from games.models.sessions import SessionQuerySet
from leagues.models import GameNight, Reply
from leagues.models.nights import CHECK_IN_BEFORE, OVER_AFTER
from leagues.models.sittings import NightTable

NEARBY = timedelta(days=2)
"""Further than any moment of a night's day can be from its start, in any time zone."""


def night_of(session: GameSession) -> GameNight | None:
    return nights_of([session]).get(session.pk)


def nights_of(sessions: Collection[GameSession]) -> dict[int, GameNight]:
    """By session, for those that belong to one, in a few queries however many there are."""
    sessions = [each for each in sessions if each.club_id]
    if not sessions:
        return {}
    starts = [_start_of(each) for each in sessions]
    nearby = list(
        GameNight.objects.select_related("league").filter(
            league__club__in={each.club_id for each in sessions},
            starts_at__range=(_moved(min(starts), -NEARBY), _moved(max(starts), NEARBY)),
        )
    )
    if not nearby:
        return {}
    own = _own_nights([each for each in sessions if each.source == each.Source.LIVE], nearby)
    days = _days_of(sessions)
    found = {each.pk: own.get(each.pk) or _night_around(each, days, nearby) for each in sessions}
    return {pk: night for pk, night in found.items() if night}


def sessions_of(night: GameNight) -> SessionQuerySet:
    """Every session whose ``night_of`` is this one, played or not, the oldest first."""
    around = (_moved(night.starts_at, -NEARBY), _moved(night.starts_at, NEARBY))
    started = Q(started_at__range=around) | Q(started_at=None, created_at__range=around)
    nights = nights_of(list(GameSession.objects.filter(started, club=night.league.club_id)))
    mine = [pk for pk, each in nights.items() if each == night]
    return GameSession.objects.filter(pk__in=mine).order_by("created_at", "pk")


def sittings_of(night: GameNight) -> dict[int, int]:
    """The number of the sitting in which the night made each of its tables, by session."""
    if recorded := dict(night.tables.order_by("pk").values_list("session", "sitting")):
        return recorded
    older = night.replies.exclude(table=None).order_by("table")
    return dict.fromkeys(older.values_list("table", flat=True), 1)


def table_number(session: GameSession, night: GameNight) -> int | None:
    """Its place in its sitting, which a rematch keeps. None, if the night did not make it."""
    made = sittings_of(night)
    before = {} if session.pk in made else _tables_before({session.pk})
    if first := next((pk for pk in _back_from(session.pk, before) if pk in made), None):
        return [pk for pk in made if made[pk] == made[first]].index(first) + 1
    return None


def _start_of(session: GameSession) -> datetime:
    return session.started_at or session.created_at


def _moved(moment: datetime, by: timedelta) -> datetime:
    """An imported day may lie at either end of the calendar."""
    try:
        return moment + by
    except OverflowError:
        return moment


def _own_nights(tables: list[GameSession], nights: list[GameNight]) -> dict[int, GameNight]:
    if not tables:
        return {}
    before = _tables_before({each.pk for each in tables})
    chain = {*(each.pk for each in tables), *before.values()}
    made_by: dict[int | None, int] = dict(
        Reply.objects.filter(table__in=chain).values_list("table", "night")
    )
    made_by |= NightTable.objects.filter(session__in=chain).values_list("session", "night")
    by_key, own = {night.pk: night for night in nights}, {}
    for table in tables:
        maker = next((made_by[pk] for pk in _back_from(table.pk, before) if pk in made_by), 0)
        night = by_key.get(maker)
        if night and (table.pk in made_by or table.created_at < night.starts_at + OVER_AFTER):
            own[table.pk] = night
    return own


def _tables_before(rematches: set[int]) -> dict[int, int]:
    """For each of these that is a rematch, the table that it follows, and so on back."""
    before: dict[int, int] = {}
    while rematches:
        # A rematch that replaced an unplayed one follows both. The older leads further back.
        earlier = GameSession.objects.filter(rematch__in=rematches).order_by("-pk")
        found = dict(earlier.values_list("rematch", "pk"))
        before |= found
        rematches = set(found.values()) - before.keys()
    return before


def _back_from(table: int | None, before: dict[int, int]) -> Iterator[int]:
    while table is not None:
        yield table
        table = before.get(table)


def _days_of(sessions: list[GameSession]) -> dict[int, date | None]:
    """Of the score sheets that were written down after their day."""
    sheets = [each.pk for each in sessions if each.source == each.Source.SCORED]
    return dict(ScoreSheet.objects.filter(pk__in=sheets).values_list("pk", "day"))


def _night_around(
    session: GameSession, days: dict[int, date | None], nights: list[GameNight]
) -> GameNight | None:
    """Of nights that overlap, the one for this game, or else the last to start."""
    start = _start_of(session)

    def was_on(night: GameNight) -> bool:
        if night.cancelled or night.league.club_id != session.club_id:
            return False
        if session.source == session.Source.IMPORTED:
            return night.day == night.league.day_of(start)
        if day := days.get(session.pk):
            return night.day == day
        return -CHECK_IN_BEFORE <= start - night.starts_at < OVER_AFTER

    return max(
        filter(was_on, nights),
        key=lambda night: (night.game == session.game, night.starts_at, night.pk),
        default=None,
    )
