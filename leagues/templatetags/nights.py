"""What a table's page looks up about its game night."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django import template
from django.urls import reverse

from accounts.models import Player
from games.access.members import membership_in
from games.models import GameSession
from leagues.actions.whereabouts import runs_itself
from leagues.attribution import night_of, table_number
from leagues.finals import season_with_final
from leagues.models import GameNight, Season
from leagues.models.sittings import NightTable

register = template.Library()


@register.simple_tag
def night_at_table(session: GameSession, reader: Player | None) -> GameNight | None:
    """For members only: whoever may watch a public league's table may not join its call."""
    night = night_of(session)
    return night if night and membership_in(session.club_id, reader) else None


@register.simple_tag
def number_at_night(session: GameSession, night: GameNight) -> int | None:
    return table_number(session, night)


@register.filter
def is_a_final(session: GameSession) -> bool:
    return season_with_final(session) is not None


class WayOn(NamedTuple):
    night: GameNight
    is_under_way: bool
    has_next_sitting: bool
    final_of: Season | None


@register.simple_tag
def way_on_from(session: GameSession, reader: Player | None) -> WayOn | None:
    if (night := night_at_table(session, reader)) is None:
        return None
    is_on = night.is_on and not night.league.archived_at
    by_itself = is_on and runs_itself(night)
    season = season_with_final(session)
    return WayOn(night, by_itself or (is_on and night.seated), by_itself and night.seated, season)


@register.simple_tag
def comparison_of(session: GameSession, reader: Player | None) -> str:
    """The address of the page that compares its hands, if it has one and they may read it."""
    if not (session.deals_id and membership_in(session.club_id, reader)):
        return ""
    made = NightTable.objects.filter(session=session)
    place = made.values_list("night__league__slug", "night", "sitting").first()
    return reverse("night_hands", args=place) if place else ""


@register.filter
def host_of(link: str) -> str:
    return urlsplit(link).hostname or ""
