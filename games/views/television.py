"""The one address that a television needs. It shows a code, and then what that was paired with."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.links import shareable
from games import subjects
from games.access.televisions import pairing_of
from games.freshness.stamps import HEADER, Stamp, unchanged
from games.models import GameSession, Pairing
from games.rematches import latest_table
from games.scorekeeper.paper import load_sheet
from games.scorekeeper.scoreboard import scoreboard_context
from games.television.codes import current_pairing
from games.television.subjects import version_of
from games.views.addresses import address_to_type, qr_code_of
from games.views.table import frame_context
from games.words import current_language


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def television(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _stop(request)
    pairing = current_pairing(request)
    language = pairing.reads if pairing.confirmed_at else current_language()
    with translation.override(language):
        page = _page(request, pairing)
    page["Content-Language"] = language
    return page


def _page(request: HttpRequest, pairing: Pairing) -> HttpResponse:
    stamp = _stamp(pairing)
    if answer := unchanged(request, stamp) or _another_page(request, stamp):
        return answer
    context: dict[str, Any] = {"pairing": pairing, "stamp": stamp}
    if (session := pairing.session) is None:
        return render(request, "television/code.html", context | _directions(request, pairing))
    if session.source == GameSession.Source.LIVE:
        context |= frame_context(request, latest_table(session))
        return render(request, "television/table.html", context)
    # It was read before its version was.
    session.refresh_from_db()
    context |= scoreboard_context(load_sheet(session))
    return render(request, "television/sheet.html", context)


def _stamp(pairing: Pairing) -> Stamp:
    """A table keeps itself up to date, through its own socket."""
    versions = [version_of(pairing)]
    if (session := pairing.session) and session.source == GameSession.Source.SCORED:
        versions.append(subjects.sheet.version(session.pk))
    return Stamp(*versions, own=f"{pairing.pk}-{pairing.session_id}-{current_language()}")


def _another_page(request: HttpRequest, stamp: Stamp) -> HttpResponse | None:
    """A code, a table and a sheet each have their own scripts and styles. So has each language."""
    seen = request.headers.get(HEADER, stamp)
    is_same_page = seen.partition(".")[0] == stamp.partition(".")[0]
    return None if is_same_page else HttpResponse(status=204, headers={"HX-Refresh": "true"})


def _directions(request: HttpRequest, pairing: Pairing) -> dict[str, Any]:
    link = shareable(f"{reverse('screens')}?code={pairing.code}", request)
    return {"qr_code": qr_code_of(link), "join_host": address_to_type(request, "join")}


def _stop(request: HttpRequest) -> HttpResponse:
    """From the television itself, for when whoever paired it has gone home."""
    pairing = pairing_of(request.session)
    if pairing and request.POST.get("stop") == str(pairing.pk):
        pairing.delete()
    return redirect("television")
