"""The leagues' parts of pages that belong to other apps, which know nothing of leagues."""

from datetime import date
from typing import Any

from django import template

from accounts.models import Player
from games.models import GameSession
from leagues.actions.leagues import founders_of
from leagues.dashboards.filters import Filters
from leagues.dashboards.results import LeagueResult
from leagues.dashboards.sessions import played_sessions, sessions_of
from leagues.models import GameNight, League, Season

register = template.Library()

RECENT = 5


@register.simple_tag
def league_of(session: GameSession) -> League | None:
    return League.objects.filter(club=session.club_id).select_related("club", "ledger").first()


@register.simple_tag
def verdict_on(session: GameSession, league: League, reader: Player | None) -> LeagueResult:
    return LeagueResult(league, session, reader)


@register.simple_tag
def season_query(league: League, season: Season | None) -> str:
    return Filters(season=season, league=league).query


@register.filter
def day_in(session: GameSession, league: League) -> date:
    return league.day_of(session.started_at or session.created_at)


@register.filter
def may_look_back(player: Player | None, session: GameSession) -> bool:
    """A table's code lets spectators watch, but opens no history."""
    return GameSession.objects.visible_to(player).contains(session)


@register.filter
def could_start_league(player: Player | None, session: GameSession) -> bool:
    return player in founders_of(session)


@register.simple_tag
def card_life(player: Player) -> dict[str, Any]:
    """A player's leagues, next game night and latest results."""
    leagues = League.objects.joined_by(player).select_related("club").order_by("club__name")
    night = (
        GameNight.objects.filter(league__in=leagues).ahead().select_related("league__club").first()
    )
    return {
        "leagues": list(leagues),
        "night": night,
        "reply": night and night.replies.filter(player=player).first(),
        "recent": played_sessions(sessions_of(player)[:RECENT], player, reader=player),
    }
