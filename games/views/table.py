"""A table's pages. They are only frames: the socket fills them."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms import NameForm, ProfileForm
from accounts.guests import current_player, named_player
from accounts.links import shareable
from games.forms import setup_form
from games.live import door
from games.live.commands import Sit
from games.live.screens.messages import LONGEST_CHAT, REACTIONS
from games.models import GameSession
from games.people import person_at
from games.rules.errors import Refused
from games.starting import may_have_rematch
from games.tables import Setup
from games.views.finding import table_or_404


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, code: str) -> HttpResponse:
    session, player = table_or_404(request, code), current_player(request)
    if player and session.barred.contains(player):
        return render(request, "games/removed.html", status=403)
    if player is None or request.method == "POST":
        return _doorstep(request, session)
    known = "watch" in request.GET or session.seats.filter(player=player).exists()
    if not known and not session.ended_at:
        return _doorstep(request, session)
    context = {
        "setup_form": setup_form(session.game)(initial_setup=Setup.of_session(session)),
        "profile_form": ProfileForm(instance=player),
        "reactions": REACTIONS,
        "longest_chat": LONGEST_CHAT,
    }
    return render(request, "games/table.html", _frame(request, session) | context)


def _doorstep(request: HttpRequest, session: GameSession) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NameForm(data, player=current_player(request))
    if form.is_valid():
        player = named_player(request, form.cleaned_data.get("name", ""))
        if "watch" in request.POST:
            return redirect(f"{session.get_absolute_url()}?watch")
        try:
            door.send_sync(session.pk, Sit(person_at(session, player)))
        except Refused as refusal:
            form = NameForm(data, player=player)
            form.add_error(None, str(refusal))
        else:
            return redirect(session)
    context = {
        "session": session,
        "form": form,
        "seats": [seat for seat in session.seats.select_related("player") if seat.is_present],
    }
    return render(request, "games/doorstep.html", context)


@never_cache
@require_safe
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    session = table_or_404(request, code)
    if session.rematch:
        return redirect("big_screen", session.rematch.code)
    return render(request, "games/big_screen.html", _frame(request, session))


def _frame(request: HttpRequest, session: GameSession) -> dict[str, Any]:
    link = shareable(session.get_absolute_url(), request)
    qr_code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", title="QR code")
    only_here = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
    return {"session": session, "link": link, "qr_code": qr_code, "only_here": only_here}


@never_cache
@require_safe
def afterwards(request: HttpRequest, code: str) -> HttpResponse:
    """What a table offers once its session has ended."""
    session, player = table_or_404(request, code), current_player(request)
    context = {"session": session, "rematch": player and may_have_rematch(session, player)}
    return render(request, "games/table/afterwards.html", context)
