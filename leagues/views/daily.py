"""A league's board of the daily deal."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from accounts.models import Player
from games.daily.pages import DailyPage
from games.freshness.stamps import unchanged
from leagues.access import visit_league


@never_cache
@require_safe
def board(request: HttpRequest, slug: str, day: date | None = None) -> HttpResponse:
    visit = visit_league(request, slug)
    members = Player.objects.filter(memberships__club=visit.league.club)
    page = DailyPage.of(day, current_player(request), members)
    stamp = page.stamp()
    return unchanged(request, stamp) or visit.render("daily", page=page, stamp=stamp)
