"""The page on which a player puts a game on a television, sets its language, and stops it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import current_player
from accounts.models import Player
from games.access import guessing
from games.access.sheets import visit_sheet
from games.access.visits import visit_table
from games.freshness.stamps import Stamp, unchanged
from games.models import GameSession
from games.refusals import AlreadyDone, Forbidden, refusal_as_message, refusal_on
from games.rematches import latest_table
from games.television import pairing, subjects
from games.television.forms import ChoosingForm, LanguageForm, PairingForm, StopForm, describe
from games.views.addresses import address_to_type
from games.words import current_language, in_words


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def screens(request: HttpRequest) -> HttpResponse:
    """Where a television's QR code leads."""
    return _page(request, current_player(request))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table_screens(request: HttpRequest, code: str) -> HttpResponse:
    session, player = visit = visit_table(request, code)
    if not visit.may_watch:
        raise Forbidden("You were removed from this table.")
    links = {"back": session.get_absolute_url(), "here": reverse("big_screen", args=[session.code])}
    return _page(request, player, latest_table(session), **links)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sheet_screens(request: HttpRequest, pk: int) -> HttpResponse:
    session = visit_sheet(request, pk).session
    links = {"back": reverse("sheet", args=[pk]), "here": reverse("sheet_screen", args=[pk])}
    return _page(request, current_player(request), session, **links)


def _page(
    request: HttpRequest, player: Player | None, session: GameSession | None = None, **links: str
) -> HttpResponse:
    context: dict[str, Any] = links | {
        "session": session,
        "television_host": address_to_type(request, "television"),
    }
    if player is None:
        return render(request, "television/screens.html", context)
    if "stop" in request.POST:
        _stop(request, player)
        return redirect(request.path)
    if "television" in request.POST:
        _set_language(request, player)
        return redirect(request.path)
    stamp = Stamp(subjects.televisions.version(player.pk))
    if same := unchanged(request, stamp):
        return same
    data = request.POST if request.method == "POST" else None
    initial = {"code": request.GET.get("code", "")}
    offered = [] if session else pairing.sessions_to_offer(player)
    form = PairingForm(data) if session else ChoosingForm(data, initial=initial, offered=offered)
    if form.is_valid():
        with refusal_on(form):
            chosen = session or form.cleaned_data["session"]
            _confirm(request, player, form.cleaned_data["code"], chosen)
            return redirect(request.path)
    context |= {
        "stamp": stamp,
        "form": form if session or offered or form.is_bound else None,
        "televisions": [(each, on, describe(on)) for each, on in pairing.televisions_of(player)],
    }
    return render(request, "television/screens.html", context)


def _confirm(request: HttpRequest, player: Player, code: str, session: GameSession) -> None:
    guessing.check_not_guessing(request)
    try:
        pairing.confirm(player, code, session, current_language())
    except pairing.WrongCode:
        guessing.note_miss(request)
        raise
    except AlreadyDone as news:
        messages.info(request, in_words(news))
    else:
        messages.success(request, _("Paired. The television changes by itself."))


def _set_language(request: HttpRequest, player: Player) -> None:
    if (form := LanguageForm(request.POST)).is_valid():
        chosen = form.cleaned_data
        with refusal_as_message(request):
            pairing.set_language(player, chosen["television"], chosen["language"])
            messages.success(request, _("Saved. The television changes by itself."))


def _stop(request: HttpRequest, player: Player) -> None:
    if (form := StopForm(request.POST)).is_valid():
        with refusal_as_message(request):
            pairing.stop(player, form.cleaned_data["stop"], form.cleaned_data["showing"])
            messages.success(request, _("That television has stopped showing it."))
