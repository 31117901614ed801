from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import current_player
from accounts.models import Receipt
from accounts.repeats import done_while, may_recur
from games.access.sheets import visit_sheet, visit_to_write
from games.models import Club
from games.refusals import Discarded, refusal_as_message
from games.scorekeeper import lifecycle
from games.scorekeeper.forms import NewSheetForm
from games.scorekeeper.views.posts import posted_number
from games.scorekeeper.views.refusals import with_sheet_error_pages


def _sheet_is_open(receipt: Receipt) -> bool:
    return lifecycle.open_sheets().filter(pk=resolve(receipt.location).kwargs["pk"]).exists()


@done_while(_sheet_is_open)
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, club_pk: int) -> HttpResponse:
    if (keeper := current_player(request)) is None:
        raise Http404
    club = get_object_or_404(Club, pk=club_pk, memberships__player=keeper)
    form = NewSheetForm(request.POST or None, club)
    if form.is_valid():
        data = form.cleaned_data
        players = data["order"] + data["visitors"]
        session, is_new = lifecycle.sheet_for(club, data["game"], keeper, players)
        if not is_new:
            messages.info(request, "A sheet for these players is already open. Here it is.")
        return redirect("sheet", session.pk)
    open_now = lifecycle.open_sheets().filter(club=club).select_related("host")
    context = {"club": club, "form": form, "open_sheets": open_now}
    return render(request, "scorekeeper/new.html", context)


@may_recur
@require_POST
@with_sheet_error_pages
def take_over(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_sheet(request, pk)
    if visit.membership is None or not visit.may_take_over:
        raise PermissionDenied("Only a member who is playing can take the sheet over.")
    with refusal_as_message(request):
        keeper_seen = posted_number(request, "keeper")
        lifecycle.take_over(visit.session, visit.membership.player, keeper_seen)
    return redirect("sheet", pk)


@may_recur
@require_POST
@with_sheet_error_pages
def end(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_to_write(request, pk)
    # The keeper knows of their own rounds before their page shows them.
    rounds_seen = None if visit.holds_the_pen else posted_number(request, "rounds")
    with refusal_as_message(request):
        lifecycle.end_early(visit.session, rounds_seen)
    return redirect("sheet", pk)


@may_recur
@require_POST
@with_sheet_error_pages
def carry_on(request: HttpRequest, pk: int) -> HttpResponse:
    session = visit_to_write(request, pk).session
    with refusal_as_message(request):
        lifecycle.carry_on(session)
    return redirect("sheet", pk)


@require_POST
@with_sheet_error_pages
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        session = visit_to_write(request, pk).session
        with refusal_as_message(request):
            lifecycle.discard(session)
            return redirect("new_sheet", session.club_id)
    except Discarded as gone:
        messages.info(request, "That sheet had already been thrown away.")
        return redirect("new_sheet", gone.club_id)
    return redirect("sheet", pk)
