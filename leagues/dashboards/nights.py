"""Which of a league's nights a session belongs to."""

from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Q
from django.urls import reverse

from games.models import GameSession
from leagues.models import GameNight, League
from leagues.models.nights import CHECK_IN_BEFORE, OVER_AFTER


class Night(NamedTuple):
    day: date
    address: str
    """Empty while there is no page that would show the session."""
    was_planned: bool = False


def night_of(session: GameSession, league: League, *, for_member: bool) -> Night:
    """A planned night's page is for members. Any other night is that day's results."""
    if for_member and (planned := _planned_night(session, league)):
        return Night(planned.day, planned.get_absolute_url(), was_planned=True)
    day = league.day_of(session.started_at or session.created_at)
    if not session.ended_at:
        return Night(day, "")
    results = reverse("league_results", args=[league.slug])
    return Night(day, f"{results}?{urlencode({'since': day, 'until': day})}")


def _planned_night(session: GameSession, league: League) -> GameNight | None:
    """Of nights that overlap, the one for this game, or else the last to start."""
    start = session.started_at or session.created_at
    if session.source == GameSession.Source.IMPORTED:
        was_on = Q(day=league.day_of(start))
    else:
        was_on = Q(starts_at__gt=start - OVER_AFTER, starts_at__lte=start + CHECK_IN_BEFORE)
    nights = league.nights.filter(was_on, cancelled=False)
    return max(nights, key=lambda each: (each.game == session.game, each.starts_at), default=None)
