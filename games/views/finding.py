"""Finding a table by its code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.access.tables import find_table
from games.forms import CodeForm


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        code = form.cleaned_data["code"]
        if session := find_table(current_player(request), code):
            return redirect(session)
        form.add_error("code", _("No open table has that code. Check it with whoever is hosting."))
    return render(request, "games/join.html", {"form": form})
