"""The sheet, on a phone or the big screen. Both ask for it again until its version changes."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.access.sheets import Visit, visit_sheet
from games.freshness import stamp_of
from games.models import Seat
from games.registry import SPECS
from games.scorekeeper.sheet import Sheet
from games.scorekeeper.views.refusals import with_sheet_error_pages


class EntryLine(NamedTuple):
    seat: Seat
    pile: str
    fours: str


@require_safe
@never_cache
@with_sheet_error_pages
def show(request: HttpRequest, pk: int, template: str) -> HttpResponse:
    visit = visit_sheet(request, pk)
    seen, reader = request.GET.get("seen"), _reader_stamp(request, visit)
    is_same_reader = request.GET.get("reader", reader) == reader
    if is_same_reader and seen == str(visit.session.score_sheet.version):
        return HttpResponse(status=204)
    if "HX-Request" in request.headers and "reader" not in request.GET:
        # A page from before an upgrade, whose scripts do not fit this sheet.
        return HttpResponseClientRefresh()
    # Read before the rounds: a phone forgets its copy of a round on seeing the key here.
    keys = " ".join(visit.session.score_sheet.round_keys.values_list("key", flat=True))
    context = sheet_context(visit)
    context |= _for_scripts(context["sheet"]) | {"reader": reader, "keys": keys}
    return render(request, template if seen is None else f"{template}#sheet", context)


def sheet_context(visit: Visit) -> dict[str, Any]:
    session = visit.session
    sheet = Sheet.read(session)
    briefing = SPECS[session.game].paper.briefing(sheet)
    return briefing | {
        "visit": visit,
        "session": session,
        "sheet": sheet,
        "lines": entry_lines(briefing["order"], {}),
        "family_friendly": session.club is not None and session.club.family_friendly,
        "board_template": f"scorekeeper/{session.game}/board.html",
        "entry_template": f"scorekeeper/{session.game}/entry.html",
    }


def entry_lines(seats: Sequence[Seat], entry: Mapping[str, Any]) -> list[EntryLine]:
    return [
        EntryLine(
            seat, entry.get(f"pile-{seat.number}", ""), entry.get(f"fours-{seat.number}", "0")
        )
        for seat in seats
    ]


def _reader_stamp(request: HttpRequest, visit: Visit) -> str:
    """What changes a page while the sheet stays the same. Logging in again spoils its tokens."""
    role = visit.membership and (visit.membership.pk, visit.membership.role)
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return stamp_of(role, visit.may_write, visit.keeper is None, cookie)


def _for_scripts(sheet: Sheet) -> dict[str, Any]:
    return {
        "names": json.dumps({seat.number: seat.name for seat in sheet.present}),
        "limits": json.dumps(SPECS[sheet.session.game].paper.limits(sheet)),
    }
