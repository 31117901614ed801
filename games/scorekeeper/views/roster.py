from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.models import GameSession
from games.rules.errors import Malformed
from games.scorekeeper.access import sheet_to_write_on
from games.scorekeeper.forms import by_name, members_of
from games.scorekeeper.roster import correct_player, reseat, seat_player, takes_changes, unseat
from games.scorekeeper.sheet import Sheet
from games.scorekeeper.views.refusals import refusal_as_message


@require_http_methods(["GET", "HEAD", "POST"])
def players(request: HttpRequest, pk: int) -> HttpResponse:
    session = sheet_to_write_on(request, pk)
    if request.method == "POST":
        with refusal_as_message(request):
            _change(session, request)
        return redirect("sheet_players", pk)
    sheet = Sheet.read(session)
    context = {
        "session": session,
        "sheet": sheet,
        "takes_changes": takes_changes(sheet),
        "others": by_name(members_of(session.club).exclude(seats__session=session)),
    }
    return render(request, "scorekeeper/players.html", context)


def _change(session: GameSession, request: HttpRequest) -> None:
    seats = {str(seat.pk): seat for seat in session.seats.select_related("player")}
    members = {str(player.pk): player for player in members_of(session.club)}
    seat = seats.get(request.POST.get("seat", ""))
    player = members.get(request.POST.get("player", ""))
    match request.POST.get("change"):
        case "join" if player:
            seat_player(session, player)
        case "return" if seat:
            reseat(session, seat)
        case "leave" if seat:
            unseat(session, seat)
        case "correct" if seat and player:
            correct_player(session, seat, player)
        case _:
            raise Malformed("Choose someone from the list.")
