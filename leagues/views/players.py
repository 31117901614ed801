"""A player's pages, made of the leagues that their reader may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.freshness import stamp_of, unchanged
from leagues.access import visit_player
from leagues.dashboards.filters import PlayerFilterForm
from leagues.dashboards.player import player_page
from leagues.dashboards.sessions import sessions_page


@require_safe
def dashboard(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_player(request, pk)
    stamp = stamp_of([(ledger.pk, ledger.version) for ledger in visit.ledgers])
    if same := unchanged(request, stamp):
        return same
    former = visit.former_ledgers()
    form = PlayerFilterForm(request.GET, visit.ledgers, former)
    filters = form.filters()
    context = player_page(visit.player, visit.reader, form.chosen, filters, former)
    context |= {"player": visit.player, "stamp": stamp, "form": form, "filters": filters}
    return render(request, "leagues/player/dashboard.html", context)


@require_safe
def sessions(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_player(request, pk)
    form = PlayerFilterForm(request.GET, visit.ledgers, visit.former_ledgers())
    filters = form.filters()
    everything = visit.player == visit.reader and not form.picked
    context = sessions_page(
        visit.player, visit.reader, None if everything else form.chosen, filters
    )
    context |= {"player": visit.player, "form": form, "filters": filters}
    return render(request, "leagues/player/sessions.html", context)
