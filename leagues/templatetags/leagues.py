"""What the leagues' templates look up for themselves, as they must on other apps' pages."""

from datetime import date
from typing import Any

from django import template
from django.db.models import QuerySet

from accounts.models import Player
from games.models import Club, GameSession, Membership
from leagues.access import may_look_back, may_start_league
from leagues.actions.members import heir_of
from leagues.dashboards.filters import Filters
from leagues.dashboards.results import LeagueResult
from leagues.dashboards.sessions import played_sessions, sessions_of
from leagues.models import GameNight, League, Season

register = template.Library()
register.filter(may_look_back)
register.filter(may_start_league)

RECENT = 5


@register.simple_tag
def league_of(session: GameSession) -> League | None:
    """Read once, however many of a page's slots ask."""
    return getattr(session.club, "league", None)


@register.simple_tag
def league_result_of(session: GameSession, league: League, reader: Player | None) -> LeagueResult:
    return LeagueResult(league, session, reader)


@register.simple_tag
def season_query(league: League, season: Season | None) -> str:
    return Filters(season=season, league=league).query


@register.filter
def day_in(session: GameSession, league: League) -> date:
    return league.day_of(session.started_at or session.created_at)


@register.simple_tag
def heirs_of(player: Player) -> list[tuple[Club, Membership | None]]:
    """What becomes of their leagues if they delete their account."""
    owned = player.memberships.filter(role=Membership.Role.OWNER, club__league__isnull=False)
    return [(each.club, heir_of(each)) for each in owned.select_related("club__league")]


@register.simple_tag
def leagues_of(player: Player) -> QuerySet[League]:
    leagues = League.objects.joined_by(player).running()
    return leagues.select_related("club").order_by("club__name")


@register.simple_tag
def front_page_of(player: Player) -> dict[str, Any]:
    """A player's leagues, next game night and latest results."""
    leagues = leagues_of(player)
    night = (
        GameNight.objects.filter(league__in=leagues).ahead().select_related("league__club").first()
    )
    return {
        "leagues": list(leagues),
        "night": night,
        "reply": night and night.replies.filter(player=player).first(),
        "recent": played_sessions(sessions_of(player)[:RECENT], player, reader=player),
    }
