"""How to play: a game in general, or as one table plays it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access.visits import visit_table
from games.models import GameSession, Seat
from games.registry import SPECS
from games.tables import Setup
from games.views.table import turned_away


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if (spec := SPECS.get(game)) is None:
        raise Http404
    setup = Setup(family_friendly="family" in request.GET)
    context = {
        "game": spec,
        "family_friendly": setup.family_friendly,
        "rules": spec.rules_at(setup, 0),
    }
    return render(request, spec.template("rules.html"), context)


@never_cache
@require_safe
def table_rules(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_table(request, code)
    if shut_door := turned_away(request, visit):
        return shut_door
    session = visit.session
    spec, setup = SPECS[session.game], Setup.of_session(session)
    players = session.founders or session.seats.filter(state__in=Seat.PRESENT).count()
    context = {
        "game": spec,
        "family_friendly": setup.family_friendly,
        "rules": spec.rules_at(setup, players),
        "table": session,
        "lines": tuple(spec.setup_form.describe(setup, players)),
        "added": _added_rules(session),
    }
    return render(request, spec.template("rules.html"), context)


def _added_rules(session: GameSession) -> list[tuple[str, str]]:
    """Each that still stands, after its author's name, unless they are removed or gone."""
    standing: dict[tuple[int, str], None] = {}
    events = session.events.filter(data__type__in=("decree", "repeal"))
    for event in events.values_list("data", flat=True):
        if event["type"] == "decree":
            standing[event["seat"], event["text"]] = None
        else:
            del standing[event["seat"], event["text"]]
    authors = session.seats.filter(player__is_active=True).exclude(player__in=session.barred.all())
    names = {seat.number: seat.name for seat in authors.select_related("player")}
    return [(names[seat], text) for seat, text in standing if seat in names]
