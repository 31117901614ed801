"""A table's pages. They are only frames: the socket fills them."""

from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms import NameForm
from accounts.guests import current_player, named_player
from accounts.links import shareable
from accounts.models import Player, Receipt
from accounts.repeats import done_while, is_double_tap
from games import recalling, rematches, subjects
from games.access.people import person_at
from games.access.tables import barred_from, is_locked_out, may_watch, why_not_sit
from games.access.visits import Visit, visit_table
from games.freshness.stamps import Stamp
from games.live import door
from games.live.commands import Sit
from games.live.state.feed import LONGEST_CHAT, REACTIONS
from games.live.state.table import why_no_room
from games.models import GameSession, Seat
from games.registry import SPECS
from games.rules.errors import Refused
from games.rules.messages import Message
from games.tables import Setup
from games.views.addresses import address_to_type, qr_code_of
from games.views.settings import preferences_form
from games.words import in_words


def _just_made_a_guest(receipt: Receipt) -> bool:
    """Sitting down can be repeated at will. Only becoming a guest, which sets a cookie, cannot."""
    return bool(receipt.cookies) and is_double_tap(receipt)


@done_while(_just_made_a_guest)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, code: str) -> HttpResponse:
    session, player = visit = visit_table(request, code)
    if shut_door := turned_away(request, visit):
        return shut_door
    if player is None or request.method == "POST":
        return _doorstep(request, session)
    known = "watch" in request.GET or session.seats.filter(player=player).exists()
    if not known and not session.ended_at:
        return _doorstep(request, session)
    context = {
        "setup_form": SPECS[session.game].setup_form(initial_setup=Setup.of_session(session)),
        "profile_form": preferences_form(session, player),
        "reactions": REACTIONS,
        "longest_chat": LONGEST_CHAT,
        "offers": recalling.offers_at(request.session, session),
    }
    page = "games/recalled.html" if context["offers"] else "games/table.html"
    return render(request, page, frame_context(request, session) | context)


def turned_away(request: HttpRequest, visit: Visit) -> HttpResponse | None:
    """The page for someone who was removed, or who came after the table was locked."""
    if not visit.may_watch:
        return render(request, "games/removed.html", status=403)
    if is_locked_out(*visit):
        return render(request, "games/locked.html", status=403)
    return None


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
            form.add_error(None, in_words(refusal))
        else:
            return redirect(session)
    visitor, seats = current_player(request), list(session.seats.select_related("player"))
    no_room = why_no_room(session, seats, last_round=_in_last_round(session))
    context = {
        "session": session,
        "form": form,
        "refusal": (visitor and _why_not_sit(session, visitor)) or no_room,
        "names": [seat.name for seat in seats if seat.is_present],
    }
    return render(request, "games/doorstep.html", context)


def _in_last_round(session: GameSession) -> bool:
    length = session.started_at and session.options.get("rounds")
    return bool(length) and session.events.filter(data__type="deal").count() == length


def _why_not_sit(session: GameSession, player: Player) -> Message | None:
    return why_not_sit(person_at(session, player), barred_from(session))


@never_cache
@require_safe
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    try:
        visit = visit_table(request, code)
    except Http404:
        return render(request, "television/missing.html", status=404)
    if not visit.may_watch:
        return render(request, "games/removed.html", status=403)
    if (session := visit.session).rematch:
        return redirect("big_screen", rematches.latest_table(session).code)
    return render(request, "games/big_screen.html", frame_context(request, session))


def frame_context(request: HttpRequest, session: GameSession) -> dict[str, Any]:
    link = shareable(session.get_absolute_url(), request)
    return {
        "session": session,
        "link": link,
        "qr_code": qr_code_of(link),
        "join_host": address_to_type(request, "join"),
        "only_here": urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
    }


@never_cache
@require_safe
def afterwards(request: HttpRequest, code: str) -> HttpResponse:
    """What a table offers once its session has ended."""
    session, player = visit_table(request, code)
    context: dict[str, Any] = {"session": session}
    if player and session.ended_at:
        latest = rematches.latest_table(session)
        context["stamp"] = Stamp(subjects.table.version(latest.pk))
        # It was read before its version was.
        latest.refresh_from_db()
        if latest.ended_at:
            context["may_call"] = not rematches.why_not_call(session, player)
            context["only_watched"] = not session.seats.filter(player=player).exists()
        elif may_watch(player, barred_from(latest)):
            if request.GET.get("waiting") == str(latest.pk) and not latest.started_at:
                return HttpResponse(status=204)
            context["rematch"] = latest
            context["may_sit"] = not _why_not_sit(latest, player)
            context["held"] = latest.seats.filter(player=player, state=Seat.State.HELD).exists()
    return render(request, "games/table_forms.html#afterwards", context)
