"""Finding a table by its code."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.access import tables as access
from games.forms import CodeForm
from games.models import GameSession


def table_or_404(request: HttpRequest, code: str) -> GameSession:
    if session := access.find_table(current_player(request), code.upper()):
        return session
    raise Http404


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        code = form.cleaned_data["code"]
        if session := access.find_table(current_player(request), code):
            return redirect(session)
        form.add_error("code", "No open table has that code. Check it with whoever is hosting.")
    return render(request, "games/join.html", {"form": form})
