from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import current_player
from games.models import Club
from games.scorekeeper import lifecycle
from games.scorekeeper.access import sheet_to_write_on, visit_sheet
from games.scorekeeper.forms import NewSheetForm
from games.scorekeeper.views.refusals import refusal_as_message


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, club_pk: int) -> HttpResponse:
    if (keeper := current_player(request)) is None:
        raise Http404
    club = get_object_or_404(Club, pk=club_pk, memberships__player=keeper)
    form = NewSheetForm(request.POST or None, club)
    if form.is_valid():
        data = form.cleaned_data
        session = lifecycle.open_sheet(club, data["game"], keeper, data["order"] + data["visitors"])
        return redirect("sheet", session.pk)
    open_now = lifecycle.open_sheets().filter(club=club).select_related("host")
    context = {"club": club, "form": form, "open_sheets": open_now}
    return render(request, "scorekeeper/new.html", context)


@require_POST
def take_over(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_sheet(request, pk)
    if visit.membership is None or not visit.may_take_over:
        raise PermissionDenied
    lifecycle.take_over(visit.session, visit.membership.player)
    return redirect("sheet", pk)


@require_POST
def end(request: HttpRequest, pk: int) -> HttpResponse:
    lifecycle.end_early(sheet_to_write_on(request, pk))
    return redirect("sheet", pk)


@require_POST
def carry_on(request: HttpRequest, pk: int) -> HttpResponse:
    session = sheet_to_write_on(request, pk)
    with refusal_as_message(request):
        lifecycle.carry_on(session)
    return redirect("sheet", pk)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    session = sheet_to_write_on(request, pk)
    with refusal_as_message(request):
        lifecycle.discard(session)
        return redirect("new_sheet", session.club_id)
    return redirect("sheet", pk)
