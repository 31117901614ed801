import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from games.access.sheets import SheetVisit, visit_to_write
from games.models import Round
from games.parts.paper import RoundFields
from games.refusals import AlreadyDone, Outdated, refusal_as_message
from games.rules.errors import Malformed, Refused
from games.scorekeeper.corrections import (
    RoundAsSeen,
    correct_round,
    find_round,
    remove_round,
    revision_of,
)
from games.scorekeeper.paper import load_sheet, paper_for
from games.scorekeeper.rounds import enter_round
from games.scorekeeper.views.error_pages import with_sheet_error_pages
from games.scorekeeper.views.following import sheet_context
from games.scorekeeper.views.posts import posted_number, posted_numbers
from games.words import in_words

KEY = re.compile(r"[0-9a-z]{0,32}")


@require_POST
@with_sheet_error_pages
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    """For the page's outbox, which has a round changed after a 422, and asks after a 409."""
    session = visit_to_write(request, pk).session
    try:
        number, key = posted_number(request, "number"), request.POST.get("key", "")
        if not number or not KEY.fullmatch(key):
            raise Malformed("That round could not be read. Enter it again.")
        seat_ids, insist = posted_numbers(request, "seats"), "insist" in request.POST
        enter_round(session, number, request.POST, key=key, seat_ids=seat_ids, insist=insist)
    except Refused as refusal:
        status = 409 if isinstance(refusal, Outdated) else 422
        return HttpResponse(in_words(refusal), "text/plain; charset=utf-8", status)
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
@with_sheet_error_pages
def correct(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    visit = visit_to_write(request, pk)
    if request.method == "POST":
        return _save_correction(request, visit, number)
    if played := find_round(visit.session, number, None):
        return _correction_page(request, visit, played)
    messages.info(
        request, gettext("There is no round {number} on this sheet.").format(number=number)
    )
    return redirect("sheet", pk)


@require_POST
@with_sheet_error_pages
def remove(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    session = visit_to_write(request, pk).session
    with refusal_as_message(request):
        remove_round(session, number, posted_number(request, "version"), _round_seen(request))
    return redirect("sheet", pk)


def _save_correction(request: HttpRequest, visit: SheetVisit, number: int) -> HttpResponse:
    session, seen = visit.session, _round_seen(request)
    try:
        corrected = correct_round(session, number, request.POST, seen)
    except AlreadyDone as news:
        messages.info(request, in_words(news))
    except Refused as refusal:
        messages.error(request, in_words(refusal))
        if played := find_round(session, number, seen):
            return _correction_page(request, visit, played, request.POST)
    else:
        if corrected.number != number:
            moved = gettext(
                "The round is corrected. It is now round {number}, "
                "because an earlier one was removed."
            )
            messages.info(request, moved.format(number=corrected.number))
    return redirect("sheet", session.pk)


def _correction_page(
    request: HttpRequest, visit: SheetVisit, played: Round, typed: RoundFields | None = None
) -> HttpResponse:
    # Read before the placings, so that a correction made in between is noticed on saving.
    seen = RoundAsSeen(played.pk, revision_of(played))
    sheet, paper = load_sheet(visit.session), paper_for(visit.session.game)
    entry = typed or paper.entry_for(sheet.placings_in(played.number))
    context = sheet_context(visit, sheet) | paper.entry_context(
        sheet.players_of(played.number), entry
    )
    context |= {"number": played.number, "seen": seen, "was_sent": typed is not None}
    return render(request, "scorekeeper/correct.html", context)


def _round_seen(request: HttpRequest) -> RoundAsSeen | None:
    round_id, revision = posted_number(request, "round"), posted_number(request, "revision")
    return RoundAsSeen(round_id, revision) if round_id and revision else None
