from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts.repeats import may_recur
from games.freshness.stamps import Stamp
from games.refusals import refusal_as_message
from games.rules.errors import Refused
from games.words import in_words
from leagues import subjects
from leagues.access import LeagueVisit, Role, visit_league
from leagues.importing import confirming
from leagues.importing.answers import record_answers
from leagues.importing.choices import Choices, with_typed_names
from leagues.importing.drawing import form_for
from leagues.importing.examples import example_layouts
from leagues.importing.forms import UploadForm
from leagues.importing.matching import People
from leagues.importing.submitting import submit
from leagues.importing.tasks import queue_imports, queue_preview
from leagues.importing.uploads import discard, keep_upload
from leagues.models import Import, League, Upload

IMPORTS_SHOWN = 50
REFUSALS_SHOWN = 10


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def imports(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    league = visit.league
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        return redirect(keep_upload(league, *form.cleaned_data["file"]))
    stamp = Stamp(subjects.imports.version(league.pk))
    past = league.imports.order_by("-pk")
    if not (busy := past.filter(state__in=Import.BUSY).exists()):
        past = past.annotate(
            own=Count("sessions", distinct=True),
            alone=Count("sessions", filter=Q(sessions__copies=None)),
        )
    return visit.render(
        "importing/imports",
        form=form,
        imports=past[:IMPORTS_SHOWN],
        busy=busy,
        stamp=stamp,
        layouts=example_layouts(),
    )


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    if (upload := visit.league.uploads.filter(pk=pk).first()) is None:
        return _gone(request, visit.league, pk)
    if request.method != "POST":
        return _show(visit, upload)
    if "discard" in request.POST:
        return redirect("imports", slug) if discard(upload) else _gone(request, visit.league, pk)
    posted, refusals = with_typed_names(visit.league, request.POST)
    try:
        if refusals or "confirm" not in posted:
            record_answers(upload, posted)
        elif submit(upload, posted):
            queue_imports()
            return redirect("imports", slug)
    except Refused as refusal:
        if not visit.league.uploads.filter(pk=pk).exists():
            return _gone(request, visit.league, pk)
        refusals.append(refusal)
    for each in refusals[:REFUSALS_SHOWN]:
        messages.error(request, in_words(each))
    return redirect(upload)


def _show(visit: LeagueVisit, upload: Upload) -> HttpResponse:
    if "people" in visit.request.GET:
        return visit.render("importing/people", people=Choices(People(visit.league)).everyone)
    if (fields := form_for(upload)) is None:
        queue_preview(upload)
        if _is_htmx(visit.request):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return visit.render("importing/upload", upload=upload, fields=fields)


def _is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def _gone(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    """Says what became of a preview that is no longer there."""
    if _is_htmx(request):
        return HttpResponseClientRefresh()
    source = league.imports.filter(upload_number=pk).first()
    if source and source.state in (Import.State.UNDOING, Import.State.UNDONE):
        news = _("{file} was imported, and then undone. Upload it again.")
        messages.info(request, news.format(file=source.file_name))
    elif source:
        news = _("{file} has already been imported. You can undo that here.")
        messages.info(request, news.format(file=source.file_name))
    elif "discard" not in request.POST:
        messages.warning(request, _("That preview is no longer here. Upload the file again."))
    return redirect("imports", league.slug)


@may_recur
@require_POST
def undo(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    source = get_object_or_404(visit_league(request, slug, Role.ORGANISER).league.imports, pk=pk)
    with refusal_as_message(request):
        confirming.undo(source)
        queue_imports()
    return redirect("imports", slug)
