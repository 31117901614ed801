"""The three ways to a new table: alone with bots, for friends, and a rematch."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import become_guest, current_player, named_player
from accounts.limits import TABLES
from games import starting
from games.forms import NewTableForm
from games.live import door
from games.live.commands import Sit
from games.people import person_at
from games.rules import GAMES
from games.rules.errors import Refused
from games.tables import Setup, open_table
from games.views.finding import table_or_404


@require_POST
def play_with_bots(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    player = current_player(request) or become_guest(request, "")
    TABLES.spend(player.pk)
    return redirect(starting.practice_table(game, player))


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST or None, player=current_player(request))
    if not form.is_valid():
        return render(request, "games/new_table.html", {"form": form})
    host = named_player(request, form.cleaned_data.get("name", ""))
    TABLES.spend(host.pk)
    setup = Setup(listed=form.cleaned_data["listed"])
    return redirect(open_table(form.cleaned_data["game"], host, setup))


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    session, player = table_or_404(request, code), current_player(request)
    if player is None or not starting.may_have_rematch(session, player):
        return redirect(session)
    TABLES.spend(player.pk)
    again = session.rematch or starting.open_rematch(session, player)
    # If it is full or has begun, its own page says so and offers to let them watch.
    with suppress(Refused):
        door.send_sync(again.pk, Sit(person_at(again, player)))
    return redirect(again)
