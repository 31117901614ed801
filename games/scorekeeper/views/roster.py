from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.repeats import may_recur
from games.access.sheets import visit_to_write
from games.models import GameSession
from games.refusals import refusal_as_message
from games.rules.errors import Malformed
from games.scorekeeper import roster
from games.scorekeeper.forms import by_name, name_only_namesakes
from games.scorekeeper.paper import load_sheet
from games.scorekeeper.views.error_pages import with_sheet_error_pages
from games.scorekeeper.views.posts import posted_number


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
@with_sheet_error_pages
def players(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_to_write(request, pk)
    session = visit.session
    if request.method == "POST":
        with refusal_as_message(request):
            _change(session, request)
        return redirect("sheet_players", pk)
    sheet, members = load_sheet(session), roster.members_of(session.club)
    context = {
        "visit": visit,
        "session": session,
        "sheet": sheet,
        "takes_changes": roster.takes_changes(sheet),
        "others": by_name(members.exclude(seats__session=session)),
        "namesakes": name_only_namesakes(members),
        "former_members": session.seats.exclude(player=None).exclude(player__in=members),
    }
    return render(request, "scorekeeper/players.html", context)


def _change(session: GameSession, request: HttpRequest) -> None:
    match request.POST.get("change"):
        case "join":
            roster.seat_player(session, _member(session, request))
        case "return":
            roster.reseat(session, _seat(request))
        case "leave":
            roster.unseat(session, _seat(request))
        case "correct":
            roster.correct_player(session, _seat(request), _member(session, request))
        case _:
            raise Malformed("Choose someone from the list.")


def _seat(request: HttpRequest) -> roster.SeatAsSeen:
    if (seat_id := posted_number(request, "seat")) is None:
        raise Malformed("Choose someone from the list.")
    return roster.SeatAsSeen(seat_id, request.POST.get(f"name-{seat_id}"))


def _member(session: GameSession, request: HttpRequest) -> Player:
    if (player_id := posted_number(request, "player")) is None:
        raise Malformed("Choose someone from the list.")
    if player := roster.members_of(session.club).filter(pk=player_id).first():
        return player
    raise Malformed("The person you picked is no longer a member of the league.")
