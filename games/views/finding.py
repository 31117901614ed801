"""Finding a table by its code, to play at it or to show it on this screen."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from games.access import guessing
from games.access.tables import find_table
from games.forms import CodeForm
from games.television.forms import television_code_in

# A private table's code must get the same answer as a wrong one.
NO_SUCH_TABLE = _(
    "No open table has that code. Check it with whoever is hosting. For a private league’s table, "
    "log in first or, on a television, choose “Show on this screen”."
)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    typed, to_show = request.GET.get("code", ""), "screen" in request.GET
    if to_show and not typed.strip():
        return redirect("television")
    if television_code := television_code_in(typed):
        return redirect(f"{reverse('screens')}?code={television_code}")
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        if session := find_table(current_player(request), form.cleaned_data["code"]):
            return redirect("big_screen", session.code) if to_show else redirect(session)
        if to_show:
            # The same for a private table's code as for one that is wrong.
            guessing.note_miss(request)
            messages.info(request, _("That table is private, or its code was mistyped."))
            return redirect("television")
        form.add_error("code", NO_SUCH_TABLE)
    return render(request, "games/join.html", {"form": form})
