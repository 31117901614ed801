from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.repeats import may_recur
from games.refusals import Outdated, refusal_as_message
from games.rules.errors import Refused
from games.words import in_words
from leagues.access import Role, visit_league
from leagues.importing import confirming
from leagues.importing.answers import PageSnapshot, record_answers, state_of
from leagues.importing.examples import example_layouts
from leagues.importing.forms import UploadForm
from leagues.importing.pages import page_for
from leagues.importing.rows import Unreadable
from leagues.importing.tasks import queue_imports
from leagues.importing.uploads import discard, keep_upload, plan_for
from leagues.models import Import, League, Upload

IMPORTS_SHOWN = 50


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def imports(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    league = visit.league
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        return redirect(keep_upload(league, *form.cleaned_data["file"]))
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
        layouts=example_layouts(),
    )


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    if (upload := visit.league.uploads.filter(pk=pk).first()) is None:
        return _gone(request, visit.league, pk)
    if request.method != "POST":
        page, context = page_for(upload)
        return visit.render(f"importing/{page}", **context)
    if "discard" in request.POST:
        return redirect("imports", slug) if discard(upload) else _gone(request, visit.league, pk)
    if "confirm" in request.POST:
        return _confirm(request, upload)
    record_answers(upload, request.POST)
    return redirect(upload)


def _confirm(request: HttpRequest, upload: Upload) -> HttpResponse:
    shown, state, encoding = PageSnapshot.posted(request.POST), state_of(upload), upload.encoding
    record_answers(upload, request.POST)
    try:
        plan = plan_for(upload)
        if upload.encoding != encoding:
            raise Outdated("Nothing has been imported yet. Check the names in this encoding.")
        if shown and not (shown.state == state and shown.agrees_with(plan, request.POST)):
            raise Outdated(
                "Nothing has been imported, because that preview was out of date. "
                "Here it is as things stand now."
            )
        if plan.problems:
            return redirect(upload)
        confirming.confirm(plan, upload.file_name, adds_seasons=upload.adds_seasons, upload=upload)
    except Unreadable:
        messages.error(request, _("Nothing has been imported. The file needs a look first."))
        return redirect(upload)
    except Refused as refusal:
        if not upload.league.uploads.filter(pk=upload.pk).exists():
            return _gone(request, upload.league, upload.pk)
        messages.error(request, in_words(refusal))
        return redirect(upload)
    queue_imports()
    return redirect("imports", upload.league.slug)


def _gone(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    """Says what became of a preview that is no longer there."""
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
