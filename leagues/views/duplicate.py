"""The page that compares those who held the same hands in one sitting of a duplicate night."""

from functools import partial

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.freshness.stamps import Stamp, unchanged
from leagues import subjects
from leagues.access import LeagueVisit, Role, visit_night
from leagues.dashboards import night_subject
from leagues.dashboards.drawings import drawn_once, for_anyone, for_reader
from leagues.dashboards.duplicate import Table, hands_at, ranking_of, sealed_from, tables_at
from leagues.dashboards.duplicate_round import lay_out


@require_safe
def hands(request: HttpRequest, slug: str, pk: int, sitting: int) -> HttpResponse:
    visit, night = visit_night(request, slug, pk, Role.MEMBER)
    versions = (night_subject.hands.version(night.pk), *subjects.versions_of(visit.league))
    stamp, me, tables = Stamp(*versions), visit.member.player, tables_at(night)
    deals = {t.session.deals_id for t in tables if t.sitting == sitting and t.session.deals_id}
    if not deals:
        raise Http404
    if same := unchanged(request, stamp):
        return same
    sealed, comparison = sealed_from(me, tables), ""
    if deals - sealed:
        draw = partial(_comparison, visit, tables, sitting, sealed)
        asked = (sitting, request.GET.get("round"), sorted(sealed))
        comparison = for_reader(drawn_once(draw, "hands", versions, asked), me)
    return visit.render(
        "night/hands",
        stamp=stamp,
        night=night,
        sitting=sitting,
        sittings=sorted({table.sitting for table in tables if table.session.deals_id}),
        comparison=comparison,
    )


def _comparison(visit: LeagueVisit, tables: list[Table], sitting: int, sealed: set[int]) -> str:
    tonight = hands_at([t for t in tables if t.session.deals_id not in {None, *sealed}])
    held = [holders for holders in tonight if holders[0].dealt.table.sitting == sitting]
    here = [table for table in tables if table.sitting == sitting]
    last = max((holders[0].dealt.number for holders in held), default=0)
    page = Paginator(range(1, last + 1), 1).get_page(visit.request.GET.get("round"))
    context = {
        "ranking": ranking_of(held),
        "overall": ranking_of(tonight) if len(held) < len(tonight) else [],
        "in_play": sum(not table.session.ended_at for table in here),
        "page": page,
        "round": lay_out(page.number, held, here, sealed) if held else None,
        "family_friendly": visit.league.club.family_friendly,
    }
    return for_anyone("leagues/night/comparison.html", context, visit.request)
