from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.rules import GAMES
from games.rules.president.house_rules import HOUSE_RULES


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    context = {"family_friendly": "family" in request.GET, "house_rules": HOUSE_RULES}
    return render(request, f"games/{game}/rules.html", context)
