"""Reads a table back from the database. Only the last round's events are replayed."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from games.access.people import people_at
from games.live.state.feed import FeedItem, told
from games.live.state.table import Progress, Sitter, Table
from games.models import Event, GameSession, Placing
from games.rules.errors import Refused
from games.rules.events import parse_event
from games.rules.game import Finish
from games.tables import Setup


class NoSuchTable(Refused): ...


class Loaded(NamedTuple):
    table: Table
    progress: Progress | None
    feed: list[FeedItem]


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
    progress, feed = Progress.resume(table, deal.number, deal.checkpoint), []
    progress = progress._replace(results=_results(session, progress.game.rounds))
    for data in events.filter(number__gte=deal.number).values_list("data", flat=True):
        event = parse_event(data)
        progress = progress.after(event, data.get("by"))
        feed.append(told(progress.game, event, data.get("by"), table))
    return Loaded(table, progress, feed)


def _table(session: GameSession) -> Table:
    barred, muted = list(session.barred.all()), list(session.muted.all())
    admitted = session.admitted.values_list("pk", flat=True) if session.locked else ()
    return Table(
        id=session.pk,
        code=session.code or "",
        game=session.game,
        club=session.club_id,
        setup=Setup.of_session(session),
        status=session.status,
        host=session.host_id,
        seats=_sitters(session),
        barred=frozenset(player.pk for player in barred),
        founders=session.founders,
        paused=session.paused,
        rematch=session.rematch_id,
        started_at=session.started_at,
        ended_at=session.ended_at,
        attended=session.attended,
        attended_at=session.attended_at,
        muted=frozenset(player.pk for player in muted),
        locked=session.locked,
        admitted=frozenset(admitted),
        watchers_chat=session.watchers_chat,
        arranged=session.arranged,
        remembered=tuple(people_at(session, barred + muted).values()),
        purpose=session.purpose,
        seed=session.deals.seed if session.deals else "",
    )


def _sitters(session: GameSession) -> tuple[Sitter, ...]:
    seats = session.seats.select_related("player")
    people = people_at(session, [seat.player for seat in seats if seat.player])
    return tuple(
        Sitter(people.get(s.player_id or 0), s.bot, s.bot_name, s.fills_in, s.state, s.removed)
        for s in seats
    )


def _results(session: GameSession, rounds: int) -> tuple[tuple[Finish, ...], ...]:
    """Of the session's first so many rounds."""
    placings = Placing.objects.filter(round__session=session, round__number__lte=rounds)
    rows = placings.order_by("round__number", "place", "seat__number").values_list(
        "round__number", "seat__number", "place", "title", "score"
    )
    return tuple(
        tuple(Finish(*row[1:]) for row in played) for _, played in groupby(rows, itemgetter(0))
    )
