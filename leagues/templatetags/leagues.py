"""The leagues' parts of pages that belong to other apps, which know nothing of leagues."""

from typing import Any

from django import template

from accounts.models import Player
from games.models import GameSession
from leagues.actions.leagues import founders_of
from leagues.dashboards.results import Verdict
from leagues.models import GameNight, League

register = template.Library()


@register.simple_tag
def league_of(session: GameSession) -> League | None:
    return League.objects.filter(club=session.club_id).select_related("club", "ledger").first()


@register.simple_tag
def verdict_on(session: GameSession, league: League, reader: Player | None) -> Verdict:
    return Verdict(league, session, reader)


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
    lines = player.lines.filter(counted=True).select_related("ledger__league__club")
    return {
        "leagues": list(leagues),
        "night": night,
        "reply": night and night.replies.filter(player=player).first(),
        "recent": list(lines.defer("counts", "rivals").order_by("-day", "-started_at")[:5]),
    }
