from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.access.visits import visit_table
from games.registry import SPECS


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if (spec := SPECS.get(game)) is None:
        raise Http404
    context = {"game": spec, "family_friendly": "family" in request.GET}
    return render(request, spec.template("rules.html"), context)


@require_safe
def table_rules(request: HttpRequest, code: str) -> HttpResponse:
    return rules(request, visit_table(request, code).session.game)
