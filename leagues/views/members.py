"""A league's members and their roles."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.links import shareable
from accounts.models import Player
from leagues.actions import members, tables
from leagues.views.access import Role, explaining, visit_to


@require_safe
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_to(request, slug)
    league, mine = visit.league, visit.membership
    everyone = sorted(
        league.club.memberships.select_related("player"),
        key=lambda each: (Role.values.index(each.role), each.player.name.casefold()),
    )
    organises = bool(mine and mine.organises)
    invitations = league.invitations.order_by("pk") if organises else []
    banned = Player.objects.filter(departures__league=league, departures__banned=True).distinct()
    return visit.render(
        "members",
        members=[(each, bool(mine and members.outranks(mine, each))) for each in everyone],
        invitations=[(each, shareable(each.get_absolute_url(), request)) for each in invitations],
        banned=banned if organises else [],
    )


@require_POST
def remove(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    visit = visit_to(request, slug, Role.ORGANISER)
    member = get_object_or_404(visit.league.club.memberships, player__id=player_id)
    if not members.outranks(visit.member, member):
        raise PermissionDenied
    banned = "ban" in request.POST
    members.leave(visit.league, member, banned=banned)
    tables.unseat(visit.league, member.player)
    messages.success(request, f"{member.player.name} is {'banned' if banned else 'removed'}.")
    return redirect("league_members", slug)


@require_POST
def lift_ban(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    members.lift_ban(visit_to(request, slug, Role.ORGANISER).league, player_id)
    messages.success(request, "The ban is lifted, so they can join again.")
    return redirect("league_members", slug)


@require_POST
def set_role(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    visit = visit_to(request, slug, Role.OWNER)
    others = visit.league.club.memberships.exclude(pk=visit.member.pk)
    member = get_object_or_404(others, player__id=player_id)
    if (role := request.POST.get("role")) not in Role.values:
        raise BadRequest
    with explaining(request):
        members.set_role(visit.member, member, role)
        messages.success(request, f"{member.player.name} now has the role of {role}.")
    return redirect("league_members", slug)
