"""A session's dashboard, replays and record. They show finished rounds only."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games import subjects
from games.access.visits import visit_history
from games.freshness.stamps import Stamp, unchanged
from games.freshness.subjects import digest_of
from games.history.dashboard import (
    last_round,
    load_page,
    round_views,
    session_chart,
    session_podium,
    sheet_rows,
)
from games.history.records import record_of
from games.history.replay import moments_of
from games.history.stats import is_damaged
from games.models import GameSession, RoundFailure
from games.registry import SPECS
from games.review.report import report_on
from games.review.time_report import time_report_on

ROUNDS_A_PAGE = 15


@require_safe
def dashboard(request: HttpRequest, pk: int) -> HttpResponse:
    version = subjects.history.version(pk)
    session, reader = visit_history(request, pk)
    last = last_round(session)
    page = Paginator(range(1, last + 1), ROUNDS_A_PAGE, orphans=5).get_page(request.GET.get("page"))
    numbers = list(page)
    uncounted = _uncounted(session, numbers) if session.source == session.Source.LIVE else {}
    stamp = Stamp(version, own=digest_of(uncounted))
    if same := unchanged(request, stamp):
        return same
    shown, family_friendly = load_page(session, numbers), session.is_family_friendly
    history = SPECS[session.game].history
    awaits_stats = history.count_stats is not None and not all(uncounted.values())
    rows = sheet_rows(shown, last)
    context = {
        "session": session,
        "has_stats": history.count_stats is not None,
        "has_review": bool(history.reviewer or history.review_time),
        "has_time_review": history.review_time is not None,
        "reader_sat": reader and any(seat.player == reader for seat in shown.seats.values()),
        "family_friendly": family_friendly,
        "stamp": stamp,
        "may_change": not session.ended_at or awaits_stats,
        "damaged": [number for number, failed in uncounted.items() if failed],
        "page": page,
        "chart": session_chart(shown, family_friendly),
        "podium": session_podium(session, rows) if page.number == 1 else None,
        "rows": rows,
        "rounds": round_views(shown),
    }
    return render(request, "history/session.html", context)


def _uncounted(session: GameSession, numbers: Sequence[int]) -> dict[int, bool]:
    """For each of these rounds that lacks its stats, whether counting them has failed."""
    failures = RoundFailure.objects.filter(round=OuterRef("pk"), job=RoundFailure.Job.STATS)
    rounds = session.rounds.filter(number__in=numbers, placings__stats=None)
    return dict(rounds.values_list("number", Exists(failures)))


@require_safe
def replay(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    session, reader = visit_history(request, pk)
    finished = get_object_or_404(session.rounds.exclude(last_event=None), number=number)
    if is_damaged(finished):
        return redirect("session", pk)
    seats = {seat.number: seat for seat in session.seats.select_related("player")}
    moments = moments_of(finished, seats, session.is_family_friendly)
    page = Paginator(moments, 1).get_page(request.GET.get("move"))
    stamp = Stamp(subjects.review.version(finished.pk))
    now, report = page[0], report_on(finished, moments, reader)
    open_hands = SPECS[session.game].history.open_hands
    only_the_board = request.headers.get("HX-Target") == "board"
    context = {
        "session": session,
        "family_friendly": session.is_family_friendly,
        "round": finished,
        "has_next_round": session.rounds.filter(number=number + 1).exists(),
        "moments": moments,
        "page": page,
        "now": now,
        "playing": "play" in request.GET and page.has_next(),
        "hands": open_hands(moments[0].step.after, now.step.after) if open_hands else [],
        "view": now.step.after.view(None),
        "seats": seats,
        "report": report,
        "stamp": stamp,
        "missed": report and report.at(now),
        "time_report": None if only_the_board else time_report_on(finished, seats, moments, reader),
    }
    return render(request, "history/replay.html" + "#board" * only_the_board, context)


@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponse:
    session = visit_history(request, pk).session
    if (record := record_of(session)) is None:
        raise Http404
    response = HttpResponse(record.dumps(), "application/json")
    response["Content-Disposition"] = f'attachment; filename="{session.game}-{session.pk}.json"'
    return response
