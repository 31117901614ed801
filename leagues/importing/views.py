from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from leagues.actions.errors import NotAllowed
from leagues.importing import confirming
from leagues.importing.dates import OrderUnknown
from leagues.importing.forms import UploadForm
from leagues.importing.matching import people_of
from leagues.importing.plan import Plan
from leagues.importing.rows import Unreadable
from leagues.importing.tasks import queue_imports
from leagues.importing.uploads import keep_upload, offer_mends, plan_for, record_answers
from leagues.models import Upload
from leagues.views.access import Role, explaining, visit_to

NAMES_SHOWN = 100
SESSIONS_SHOWN = 50
IMPORTS_SHOWN = 50


@require_http_methods(["GET", "HEAD", "POST"])
def imports(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_to(request, slug, Role.ORGANISER)
    league = visit.league
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        return redirect(keep_upload(league, *form.cleaned_data["file"]))
    past = list(league.imports.order_by("-pk")[:IMPORTS_SHOWN])
    busy = any(each.is_busy for each in past)
    return visit.render("importing/imports", form=form, imports=past, busy=busy)


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit = visit_to(request, slug, Role.ORGANISER)
    league = visit.league
    if (upload := league.uploads.filter(pk=pk).first()) is None:
        return redirect("imports", slug)
    if request.method == "POST":
        return _answer(request, upload)
    context: dict[str, Any] = {
        "upload": upload,
        "mended": sum(map(bool, upload.mends.values())),
        "left_out": sum(not cells for cells in upload.mends.values()),
    }
    try:
        plan = plan_for(upload)
    except OrderUnknown as question:
        return visit.render("importing/dates", question=question, **context)
    except Unreadable as error:
        mends = list(offer_mends(error.problems))
        context |= {"mends": mends, "mendable": any(mend.cells for mend in mends)}
        return visit.render("importing/mend", **context)
    return visit.render("importing/preview", **context, **_shown_of(plan, upload))


def _shown_of(plan: Plan, upload: Upload) -> dict[str, Any]:
    doubtful_first = sorted(
        plan.matches, key=lambda match: (not match.in_doubt, bool(match.player))
    )
    today = plan.league.today()
    return {
        "plan": plan,
        "matches": doubtful_first[:NAMES_SHOWN],
        "people": people_of(plan.league),
        "seasons": plan.by_season(with_new=upload.adds_seasons),
        "sessions": plan.fresh[:SESSIONS_SHOWN],
        "ahead": [session for session in plan.fresh if session.date > today],
    }


def _answer(request: HttpRequest, upload: Upload) -> HttpResponse:
    if "discard" in request.POST:
        upload.delete()
        return redirect("imports", upload.league.slug)
    record_answers(upload, request.POST)
    if "confirm" not in request.POST:
        return redirect(upload)
    try:
        if (plan := plan_for(upload)).problems:
            return redirect(upload)
        confirming.confirm(plan, upload.file_name, adds_seasons=upload.adds_seasons)
    except (NotAllowed, Unreadable) as error:
        messages.error(request, str(error))
        return redirect(upload)
    queue_imports()
    upload.delete()
    return redirect("imports", upload.league.slug)


@require_POST
def undo(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    source = get_object_or_404(visit_to(request, slug, Role.ORGANISER).league.imports, pk=pk)
    with explaining(request):
        confirming.undo(source)
        queue_imports()
    return redirect("imports", slug)
