"""The daily deal's page, which is also the way to its table."""

from datetime import date

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player, player_among_strangers
from accounts.repeats import may_recur
from games.daily.attempts import begin
from games.daily.pages import DailyPage
from games.daily.tasks import set_pars
from games.freshness.stamps import unchanged


@may_recur
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: HttpRequest) -> HttpResponse:
    page = DailyPage.of(None, current_player(request))
    if request.method != "POST":
        return _show(request, page)
    if (attempt := page.in_hand) is None:
        player = player_among_strangers(request)
        attempt = begin(player, family_friendly="family_friendly" in request.POST)
        transaction.on_commit(set_pars.delay, robust=True)
    return redirect("daily" if attempt.session.ended_at else attempt.session)


@never_cache
@require_safe
def one_day(request: HttpRequest, day: date) -> HttpResponse:
    return _show(request, DailyPage.of(day, current_player(request)))


def _show(request: HttpRequest, page: DailyPage) -> HttpResponse:
    stamp = page.stamp()
    context = {"page": page, "stamp": stamp}
    return unchanged(request, stamp) or render(request, "daily/day.html", context)
