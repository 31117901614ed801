"""A league's dashboards and downloads, each through the filter in its address."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.freshness.stamps import Stamp, unchanged
from leagues import exports, subjects
from leagues.access import visit_league
from leagues.dashboards.drawings import drawn_once, for_anyone, for_reader
from leagues.dashboards.filters import FilterForm, Filters
from leagues.dashboards.hierarchy import hierarchy_page
from leagues.dashboards.records import records_page
from leagues.dashboards.results import results_page
from leagues.dashboards.rivals import rivals_page
from leagues.dashboards.standings import standings_page
from leagues.models import League

PAGES: dict[str, Callable[[League, Filters], dict[str, Any]]] = {
    "standings": standings_page,
    "hierarchy": hierarchy_page,
    "rivals": rivals_page,
    "records": records_page,
    "results": results_page,
}
DOWNLOADS = {"standings": exports.standings_rows, "results": exports.results_rows}


class SharedParts(NamedTuple):
    html: str
    other_pages: dict[int, int]
    """For each player whose row is on another page of the table, which."""


@require_safe
def dashboard(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    visit, reader = visit_league(request, slug), current_player(request)
    stamp = Stamp(*subjects.versions_of(visit.league))
    if same := unchanged(request, stamp):
        return same
    draw = partial(_draw, request, visit.league, name, stamp)
    drawing = drawn_once(draw, stamp, request.get_full_path())
    own = ""
    if my_page := reader and drawing.other_pages.get(reader.pk):
        own = render_to_string("leagues/standings.html#find_me", {"page": my_page}, request)
    content = for_reader(drawing.html, reader, own)
    return visit.render("dashboards/page", stamp=stamp, dashboard=name, content=content)


def _draw(request: HttpRequest, league: League, name: str, stamp: Stamp) -> SharedParts:
    # The copy that the visit read may be older than the stamp.
    league = League.objects.select_related("club", "ledger").get(pk=league.pk)
    form = FilterForm(request.GET, league)
    filters = form.filters()
    context = PAGES[name](league, filters)
    context |= {"league": league, "family_friendly": league.club.family_friendly}
    context |= {"stamp": stamp, "form": form, "filters": filters}
    html = for_anyone(f"leagues/dashboards/{name}.html", context, request)
    return SharedParts(html, context.get("other_pages", {}))


@require_safe
def download(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    league = visit_league(request, slug).league
    form = FilterForm(request.GET, league)
    if not form.is_valid():
        raise BadRequest
    filters = form.filters()
    if form.missed_season:
        # Unlike a page, a file cannot say that it has set aside the season which was asked for.
        filters = replace(filters, season=form.missed_season)
    content = exports.as_csv(DOWNLOADS[name](league, filters))
    response = HttpResponse(content, "text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{slug}-{name}.csv"'
    return response
