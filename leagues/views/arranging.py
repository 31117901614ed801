"""An organiser's own say in who sits with whom: tables by hand, and groups to keep together."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from accounts.names import alphabetical
from games.refusals import refusal_as_message, refusal_on
from leagues.access import LeagueVisit, Role, visit_night
from leagues.actions import rooms, seating
from leagues.actions.draws import draw, seat_range
from leagues.forms.seating import ArrangementForm, RoomForm
from leagues.models import GameNight
from leagues.views.night import to_own_table


@require_http_methods(["GET", "HEAD", "POST"])
def arrange(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit, night = visit_night(request, slug, pk, Role.ORGANISER)
    if request.method != "POST":
        return _arrangement(visit, night, _suggestion(night))
    # Whoever the page listed is judged, so that someone who has gone since is named, not dropped.
    listed = _listed_in(request, night)
    form = _form(night, listed, data=request.POST)
    if len(listed) < sum(name.startswith("player_") for name in request.POST):
        form.add_error(None, _("Someone on this page is no longer here. Look the tables over."))
    if form.is_valid():
        with refusal_on(form):
            return to_own_table(visit, night, seating.seat_by_hand(night, form.tables()))
    order = {player: n for n, player in enumerate(listed)}
    waiting = sorted(seating.waiting_players(night), key=lambda who: order.get(who, len(order)))
    again = _form(night, waiting, initial=request.POST.dict(), at_least=len(listed))
    return _arrangement(visit, night, again, form)


def _form(
    night: GameNight, players: list[Player], at_least: int = 0, **kwargs: Any
) -> ArrangementForm:
    fewest, _most = seat_range(night)
    return ArrangementForm(players, max(1, max(len(players), at_least) // fewest), **kwargs)


def _suggestion(night: GameNight) -> ArrangementForm:
    waiting = seating.waiting_players(night)
    drawn = draw(night, waiting, night.seating) or [waiting]
    numbers = {player: n for n, table in enumerate(drawn, 1) for player in table}
    initial = {ArrangementForm.field_of(player): n for player, n in numbers.items()}
    return _form(night, [*numbers], initial=initial)


def _listed_in(request: HttpRequest, night: GameNight) -> list[Player]:
    answered = Player.objects.filter(replies__night=night)
    by_field = {ArrangementForm.field_of(player): player for player in answered}
    return [by_field[name] for name in request.POST if name in by_field]


def _arrangement(
    visit: LeagueVisit, night: GameNight, form: ArrangementForm, refused: forms.Form | None = None
) -> HttpResponse:
    room_of = {player: room for room in rooms.rooms_at(night).values() for player in room}
    fewest, most = seat_range(night)
    return visit.render(
        "night/arrange",
        night=night,
        rows=[
            (player, field, [other.name for other in room_of.get(player, []) if other != player])
            for player, field in form.rows()
        ],
        numbers=form.numbers,
        errors=[error for each in refused.errors.values() for error in each] if refused else [],
        fewest=fewest,
        most=most,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def room_list(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit, night = visit_night(request, slug, pk, Role.ORGANISER)
    coming = set(night.replies.filter(coming=True).values_list("player", flat=True))
    everyone = Player.objects.filter(memberships__club=visit.league.club_id, is_active=True)
    members = sorted(everyone, key=lambda who: (who.pk not in coming, alphabetical(who.name)))
    form = RoomForm(members, data=request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            rooms.keep_together(night, form.cleaned_data["players"])
            return redirect("night_rooms", slug, pk)
    grouped, ticked = rooms.rooms_at(night), request.POST.getlist("players")
    return visit.render(
        "night/rooms",
        night=night,
        rooms=grouped,
        members=[(who, who.pk in coming, str(who.pk) in ticked) for who in members],
        errors=[error for each in form.errors.values() for error in each],
        earlier=None if grouped else rooms.last_with_rooms(night),
    )


@require_POST
def repeat_rooms(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    _visit, night = visit_night(request, slug, pk, Role.ORGANISER)
    with refusal_as_message(request):
        rooms.repeat_rooms(night)
    return redirect("night_rooms", slug, pk)


@require_POST
def break_up_room(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    _visit, night = visit_night(request, slug, pk, Role.ORGANISER)
    known: dict[str | None, UUID] = {str(room): room for room in rooms.rooms_at(night)}
    if room := known.get(request.POST.get("room")):
        with refusal_as_message(request):
            rooms.break_up(night, room)
    return redirect("night_rooms", slug, pk)
