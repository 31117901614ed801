"""The sheet, on a phone or the big screen. Both ask for it again when it has changed."""

import json
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games import subjects
from games.access.sheets import Discarded, SheetVisit, visit_sheet
from games.freshness.stamps import Stamp
from games.freshness.subjects import digest_of
from games.scorekeeper.paper import load_sheet, paper_for
from games.scorekeeper.scoreboard import scoreboard_context
from games.scorekeeper.views.error_pages import with_sheet_error_pages
from games.sheets import Sheet


@require_safe
@never_cache
@with_sheet_error_pages
def on_phone(request: HttpRequest, pk: int) -> HttpResponse:
    return _follow(request, pk, "scorekeeper/sheet.html", _for_phone)


@require_safe
@never_cache
@with_sheet_error_pages
def on_big_screen(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        return _follow(request, pk, "scorekeeper/screen.html", _for_big_screen)
    except Discarded:
        raise
    except Http404:
        return render(request, "television/missing.html", status=404)


def _follow(
    request: HttpRequest, pk: int, template: str, read: Callable[[SheetVisit], dict[str, Any]]
) -> HttpResponse:
    version, visit = subjects.sheet.version(pk), visit_sheet(request, pk)
    seen, reader = request.GET.get("seen"), Stamp(version, own=_reader(request, visit))
    is_same_reader = request.GET.get("reader", reader) == reader
    if is_same_reader and seen == str(visit.session.score_sheet.version):
        return HttpResponse(status=204)
    if "HX-Request" in request.headers and "reader" not in request.GET:
        # A page from before an upgrade, whose scripts do not fit this sheet.
        return HttpResponseClientRefresh()
    context = read(visit) | {"reader": reader}
    return render(request, template if seen is None else f"{template}#sheet", context)


def _for_big_screen(visit: SheetVisit) -> dict[str, Any]:
    return scoreboard_context(load_sheet(visit.session)) | {"visit": visit}


def _for_phone(visit: SheetVisit) -> dict[str, Any]:
    # Read before the rounds: a phone forgets its copy of a round on seeing the key here.
    keys = " ".join(visit.session.score_sheet.round_keys.values_list("key", flat=True))
    sheet = load_sheet(visit.session)
    return sheet_context(visit, sheet) | _for_entering(sheet) | {"keys": keys}


def sheet_context(visit: SheetVisit, sheet: Sheet) -> dict[str, Any]:
    session = visit.session
    return paper_for(session.game).briefing(sheet) | {
        "visit": visit,
        "session": session,
        "sheet": sheet,
        "family_friendly": session.club is not None and session.club.family_friendly,
    }


def _for_entering(sheet: Sheet) -> dict[str, Any]:
    """The form for the next round, and what the scripts check it by."""
    paper = paper_for(sheet.session.game)
    seating = paper.seating(sheet)
    return paper.entry_context(seating, {}) | {
        "seating": seating,
        "names": json.dumps({seat.number: str(seat.name) for seat in sheet.present}),
        "limits": json.dumps(paper.limits(sheet)),
    }


def _reader(request: HttpRequest, visit: SheetVisit) -> str:
    """What changes a page while the sheet stays the same. Logging in again spoils its tokens."""
    role = visit.membership and (visit.membership.pk, visit.membership.role)
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return digest_of(role, visit.may_write, visit.keeper is None, cookie)
