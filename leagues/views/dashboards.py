"""A league's dashboards and downloads, each through the filter in its address."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.freshness import stamp_of, unchanged
from leagues import exports
from leagues.access import visit_league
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


@require_safe
def dashboard(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    visit = visit_league(request, slug)
    stamp = stamp_of(visit.league.ledger.version)
    if same := unchanged(request, stamp):
        return same
    form = FilterForm(request.GET, visit.league)
    filters = form.filters()
    context = PAGES[name](visit.league, filters)
    return visit.render(f"dashboards/{name}", stamp=stamp, form=form, filters=filters, **context)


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
