"""Finding a table by its code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.forms import CodeForm
from games.models import GameSession


def table_or_404(request: HttpRequest, code: str) -> GameSession:
    tables = GameSession.objects.visible_to(current_player(request), code=code.upper())
    return get_object_or_404(tables.filter(source=GameSession.Source.LIVE))


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        code = form.cleaned_data["code"]
        if session := GameSession.objects.visible_to(current_player(request), code=code).first():
            return redirect(session)
        form.add_error("code", "No open table has that code. Check it with whoever is hosting.")
    return render(request, "games/join.html", {"form": form})
