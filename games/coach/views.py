"""The ways to a table that teaches, and what a drill says at its end."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.repeats import done_while
from games.access.visits import visit_history, visit_table
from games.coach import drills
from games.coach.guided import guided_table
from games.history.stats import is_damaged
from games.models import Drill, Round
from games.refusals import Forbidden
from games.registry import SPECS
from games.starting import leads_to_open_table, opener


@done_while(leads_to_open_table)
@require_POST
def learn(request: HttpRequest, game: str) -> HttpResponse:
    if game not in SPECS or SPECS[game].coaching.guide is None:
        raise Http404
    family_friendly = "family_friendly" in request.POST
    return redirect(guided_table(SPECS[game], opener(request), family_friendly=family_friendly))


@done_while(leads_to_open_table)
@require_POST
def play_from_here(request: HttpRequest, pk: int, number: int, move: int) -> HttpResponse:
    session = visit_history(request, pk).session
    finished = get_object_or_404(session.rounds.exclude(last_event=None), number=number)
    if is_damaged(finished) or (exercise := drills.exercise_from(finished, move)) is None:
        raise Http404
    return redirect(drills.open_drill(exercise, opener(request)))


@done_while(leads_to_open_table)
@require_POST
def try_again(request: HttpRequest, code: str) -> HttpResponse:
    drill = get_object_or_404(Drill, session=visit_table(request, code).session)
    return redirect(drills.open_drill(drills.exercise_of(drill), opener(request)))


@never_cache
@require_safe
def outcome(request: HttpRequest, code: str) -> HttpResponse:
    drill = get_object_or_404(Drill, session=visit_table(request, code).session)
    context = {
        "drill": drill,
        "outcome": drills.outcome_of(drill),
        "has_review": drill.round and _may_read(request, drill.round),
    }
    return render(request, "coach/outcome.html", context)


def _may_read(request: HttpRequest, finished: Round) -> bool:
    try:
        visit_history(request, finished.session_id)
    except (Http404, Forbidden):
        return False
    return True
