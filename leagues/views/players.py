"""A player's pages, made of the leagues that their reader may see."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.freshness.stamps import Stamp, unchanged
from leagues import subjects
from leagues.access import visit_player
from leagues.dashboards.drawings import drawn_once, for_anyone, for_reader
from leagues.dashboards.filters import PlayerFilterForm
from leagues.dashboards.player import Rival, met_elsewhere, player_page, reader_first
from leagues.dashboards.sessions import sessions_page

PAGE = "leagues/player/dashboard.html"


@require_safe
def dashboard(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_player(request, pk)
    player, reader, former = visit.player, visit.reader, visit.former_ledgers()
    versions = subjects.figures.versions([ledger.pk for ledger in visit.ledgers])
    stamp = Stamp(*versions)
    if same := unchanged(request, stamp):
        return same
    form = PlayerFilterForm(request.GET, visit.ledgers, former)
    filters = form.filters()
    context: dict[str, Any] = {"player": player, "filters": filters}

    def draw() -> tuple[str, list[Rival]]:
        page = context | player_page(player, form.chosen, filters, former)
        if "places" not in page:
            return "", []
        return for_anyone(f"{PAGE}#figures", page, request), page["rivals"]

    # Two readers share a drawing only if the same leagues are open to both.
    closed = subjects.figures.versions([ledger.pk for ledger in former])
    # These were read before the versions were, and so may be older.
    clubs = [
        (each.league.name, each.league.club.family_friendly) for each in form.chosen if each.league
    ]
    shared, rivals = drawn_once(draw, versions, closed, clubs, player.name, request.get_full_path())
    own = render_to_string(f"{PAGE}#rivals", {"rivals": reader_first(rivals, reader)})
    context |= {"stamp": stamp, "form": form, "figures": for_reader(shared, reader, own)}
    if reader and reader != player:
        context["elsewhere"] = met_elsewhere(reader, player, filters)
    return render(request, PAGE, context)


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
