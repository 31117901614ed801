"""The awards at a table's ending. Some come of the stats, which Celery may still be counting."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import subjects
from games.access.visits import visit_as_screen
from games.freshness.stamps import Stamp
from games.history.awards import awards_of
from games.refusals import Forbidden


@never_cache
@require_safe
def awards(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_as_screen(request, code)
    if not visit.may_watch:
        raise Forbidden("You were removed from this table.")
    stamp = Stamp(subjects.history.version(visit.session.pk))
    context = {"session": visit.session, "stamp": stamp, "awards": awards_of(visit.session)}
    return render(request, "games/awards.html", context)
