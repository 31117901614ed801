from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.rules.errors import Refused
from games.scorekeeper.access import sheet_to_write_on
from games.scorekeeper.rounds import TooLate, correct_round, enter_round, remove_round
from games.scorekeeper.views.following import sheet_context
from games.scorekeeper.views.refusals import refusal_as_message


@require_POST
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    """For the page's outbox, which keeps a round until it hears one of these answers."""
    session = sheet_to_write_on(request, pk)
    try:
        enter_round(session, _posted_number(request, "number"), request.POST)
    except Refused as refusal:
        status = 409 if isinstance(refusal, TooLate) else 422
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status)
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    session = sheet_to_write_on(request, pk)
    if request.method == "POST":
        with refusal_as_message(request):
            correct_round(session, number, request.POST)
            return redirect("sheet", pk)
    context = sheet_context(session)
    sheet = context["sheet"]
    if not 1 <= number < sheet.next_round:
        raise Http404
    marks = {mark.seat: mark for mark in sheet.rounds[number - 1]}
    context |= {
        "number": number,
        "marks": marks.values(),
        "lines": [(seat, marks[seat]) for seat in sheet.players_of(number)],
    }
    return render(request, "scorekeeper/correct.html", context)


@require_POST
def remove(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    session = sheet_to_write_on(request, pk)
    with refusal_as_message(request):
        remove_round(session, number, _posted_number(request, "version"))
    return redirect("sheet", pk)


def _posted_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else -1
