"""The sessions that a player has played, whether or not they count."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, tzinfo
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.access.members import membership_in
from games.models import GameSession
from games.rules.messages import Message
from leagues.dashboards.filters import Filters
from leagues.dashboards.results import earlier_than
from leagues.labels import RESULT_STATES
from leagues.ledger.caps import dropped_among, pushed_out
from leagues.ledger.spans import Span, span_tallies
from leagues.models import League, Ledger, Line, Result
from leagues.scoring.totals import Totals

SESSIONS_A_PAGE = 20
_LATEST_FIRST = ("-started_at", "-pk")


@dataclass(frozen=True)
class PlayedSession:
    session: GameSession
    line: Line | None
    league: League | None
    """Only if the reader may see it."""
    imported_day: date | None
    """A spreadsheet or a past day's sheet gives no time, so its date is the same everywhere."""

    @property
    def zone(self) -> tzinfo:
        return self.league.zone if self.league else UTC

    @property
    def remark(self) -> str:
        """Why the player has no points for it, which is the league's to tell."""
        result = getattr(self.session, "result", Result())
        if self.session.club_id and not self.league:
            return ""
        if not result.counts:
            return RESULT_STATES[result.state]
        return "" if self.line else Message("Unranked")


def sessions_of(player: Player) -> QuerySet[GameSession]:
    """Those that have ended with something to look back on, the latest first."""
    sat = GameSession.objects.ordinary().filter(pk__in=player.seats.values("session"))
    ended = sat.filter(started_at__isnull=False, ended_at__isnull=False, club__deleted_at=None)
    return ended.exclude(result__state=Result.State.UNPLAYED).order_by(*_LATEST_FIRST)


def played_sessions(
    some: QuerySet[GameSession], player: Player, reader: Player | None
) -> list[PlayedSession]:
    """The sessions are picked first, so that only those few are joined to their leagues."""
    picked = GameSession.objects.filter(pk__in=some.values("pk")).order_by(*_LATEST_FIRST)
    sessions = list(picked.select_related("result", "club__league", "score_sheet"))
    leagues = League.objects.visible_to(reader).filter(club__in={each.club_id for each in sessions})
    open_clubs = set(leagues.values_list("club", flat=True))
    lines = Line.objects.filter(result__in=[each.pk for each in sessions]).defer("counts", "rivals")
    # Given the player too, the database might search all of their lines for these few.
    own = {line.result_id: line for line in lines if line.player_id == player.pk}
    return [
        _played_session(each, own.get(each.pk), is_open=each.club_id in open_clubs)
        for each in sessions
    ]


def _played_session(session: GameSession, line: Line | None, *, is_open: bool) -> PlayedSession:
    league: League | None = getattr(session.club, "league", None)
    imported = session.source == GameSession.Source.IMPORTED
    day = league.day_of(session.started_at) if league and imported and session.started_at else None
    if sheet := getattr(session, "score_sheet", None):
        day = sheet.day
    return PlayedSession(session, line, league if is_open else None, day)


def sessions_page(
    player: Player, reader: Player | None, ledgers: Sequence[Ledger] | None, filters: Filters
) -> dict[str, Any]:
    """With no ledgers to keep to, it lists all that the player has played."""
    sessions = _narrow(sessions_of(player), ledgers, filters)
    if filters.before and (last := sessions.filter(pk=filters.before).first()):
        sessions = sessions.filter(earlier_than(last))
    found = played_sessions(sessions[: SESSIONS_A_PAGE + 1], player, reader)
    shown = found[:SESSIONS_A_PAGE]
    scored = [each.line for each in shown if each.line and each.league]
    return {
        "played_sessions": shown,
        "more_after": shown[-1].session.pk if len(found) > len(shown) else None,
        "dropped": dropped_among(scored, filters.span.last),
        **(_sum(player, reader, filters.league, filters) if filters.league else {}),
    }


def _narrow(
    sessions: QuerySet[GameSession], ledgers: Sequence[Ledger] | None, filters: Filters
) -> QuerySet[GameSession]:
    if ledgers is not None:
        within = Q(club__in=[ledger.league.club_id for ledger in ledgers if ledger.league])
        if any(ledger.league is None for ledger in ledgers):
            within |= Q(club=None)
        sessions = sessions.filter(within)
    if filters.span != Span():
        sessions = sessions.filter(result__day__range=filters.span)
    return sessions.filter(game__in=filters.games)


def _sum(player: Player, reader: Player | None, league: League, filters: Filters) -> dict[str, Any]:
    """From the running totals, as the standings are."""
    found = span_tallies(filters.span, details=False, player=player, ledger=league.ledger)
    lines = player.lines.filter(ledger=league.ledger, game__in=filters.games)
    totals = found[0].score(filters.game) if found else Totals()
    figures: dict[str, Any] = {
        "totals": totals,
        "pushed_out": pushed_out(lines, filters.span) if filters.since else [],
    }
    if totals.adjusted:
        given = filters.narrow(league.adjustments.filter(player=player, withdrawn=False))
        figures["adjustments"] = list(given.select_related("by").order_by("-day", "-pk"))
        figures["shows_reasons"] = membership_in(league.club_id, reader) is not None
    return figures
