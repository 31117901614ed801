"""The three ways to a new table: alone with bots, for friends, and a rematch."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import current_player, named_player
from accounts.limits import TABLES
from accounts.models import Player
from accounts.repeats import done_while
from games import recalling, rematches, starting
from games.access.people import person_at
from games.access.tables import barred_from, may_watch
from games.access.visits import visit_table
from games.anyone import matching
from games.forms import NewTableForm
from games.live import door
from games.live.commands import Leave, Sit
from games.models import GameSession, Seat
from games.registry import SPECS
from games.starting import leads_to_open_table
from games.tables import Setup, open_table


@done_while(leads_to_open_table)
@require_POST
def play_with_bots(request: HttpRequest, game: str) -> HttpResponse:
    if game not in SPECS:
        raise Http404
    setup = Setup(family_friendly="family_friendly" in request.POST)
    return redirect(starting.practice_table(game, starting.opener(request), setup))


@done_while(leads_to_open_table)
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST or None, player=current_player(request))
    if not form.is_valid():
        return render(request, "games/new_table.html", {"form": form})
    host = named_player(request, form.cleaned_data.get("name", ""))
    TABLES.spend(host.pk)
    game = form.cleaned_data["game"]
    setup = recalling.last_setup(host, game, listed=form.cleaned_data["listed"])
    session = open_table(game, host, setup)
    recalling.note_opening(request.session, session)
    return redirect(session)


@done_while(lambda receipt: False)
@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    """It finds the open rematch if there is one, so a repeat does no harm."""
    session, player = visit_table(request, code)
    if player is None or session.ended_at is None:
        return redirect(session)
    again = rematches.latest_table(session)
    if "decline" in request.POST:
        _give_up_held_seat(again, player)
        return redirect("/")
    if again.ended_at:
        if rematches.why_not_call(session, player):
            return redirect(session)
        TABLES.spend(player.pk)
        if company := matching.instead_of_rematch(again, player):
            return redirect(company)
        again = rematches.call_rematch(session, player)
    elif not may_watch(player, barred_from(session)):
        return redirect(session)
    # If they cannot sit there, its own page says why and offers to let them watch.
    door.send_unless_refused(again.pk, Sit(person_at(again, player)))
    return redirect(again)


def _give_up_held_seat(session: GameSession, player: Player) -> None:
    if session.seats.filter(player=player, state=Seat.State.HELD).exists():
        door.send_unless_refused(session.pk, Leave(person_at(session, player)))
