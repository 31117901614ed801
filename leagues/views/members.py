"""A league's members and their roles. Each change may arrive after its member has gone."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.links import shareable
from accounts.models import Player
from accounts.names import alphabetical
from games.models import Membership
from games.refusals import Forbidden, refusal_as_message
from leagues.access import LeagueVisit, Role, visit_league
from leagues.actions import invitations, members, tables
from leagues.forms.members import RemovalForm
from leagues.namesakes import distinguishing_notes, namesakes_among


@require_safe
def member_list(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug)
    league = visit.league
    everyone = sorted(
        league.club.memberships.select_related("player"),
        key=lambda each: (Role.values.index(each.role), alphabetical(each.player.name)),
    )
    invitations = league.invitations.order_by("pk") if visit.organises else []
    former = members.former_members(league) if visit.organises else Player.objects.none()
    banned = Q(pk__in=league.departures.filter(banned=True).values("player"))
    notes = distinguishing_notes(
        league, namesakes_among([*(each.player for each in everyone), *former])
    )
    restorable = former.filter(~banned, kind=Player.Kind.NAME_ONLY)
    asking = league.join_requests.filter(player__is_active=True).select_related("player")
    return visit.render(
        "members",
        join_requests=asking.order_by(F("declined_at").asc(nulls_first=True), "pk")
        if visit.organises and not league.archived_at
        else [],
        members=[(each, notes.get(each.player), visit.may_manage(each)) for each in everyone],
        invitations=[(each, shareable(each.get_absolute_url(), request)) for each in invitations],
        banned=[(player, notes.get(player)) for player in former.filter(banned)],
        restorable=[(player, notes.get(player)) for player in restorable],
    )


def _about(visit: LeagueVisit, player_id: int) -> tuple[Player | None, Membership | None]:
    """Someone who is or was a member. An entry that was claimed or merged is neither."""
    league = visit.league
    if member := league.club.memberships.filter(player__id=player_id).first():
        return member.player, member
    departure = league.departures.filter(player__id=player_id).first()
    return departure.player if departure else None, None


def _no_such_entry(visit: LeagueVisit) -> HttpResponse:
    response = visit.render("no_such_entry")
    response.status_code = 404
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    """A GET asks first."""
    visit = visit_league(request, slug, Role.ORGANISER, archived_too=True)
    league, (player, member) = visit.league, _about(visit, player_id)
    if player is None:
        return _no_such_entry(visit)
    if member and not visit.may_manage(member):
        raise Forbidden
    form = RemovalForm(request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        raise BadRequest
    banning = "ban" in form.data
    if request.method != "POST":
        return visit.render(
            "remove_member",
            player=player,
            note=distinguishing_notes(league, [player])[player],
            banning=banning,
            invitations=list(league.invitations.order_by("pk")),
        )
    with refusal_as_message(request):
        if banning:
            members.ban(league, player)
            messages.success(request, _("{name} is banned.").format(name=player.name))
        elif member:
            members.leave(league, member)
            messages.success(request, _("{name} is removed.").format(name=player.name))
        else:
            messages.info(request, _("{name} was no longer a member.").format(name=player.name))
        if invitations.revoke_up_to(league, form.cleaned_data["revoke"] or 0):
            messages.success(request, _("The invitation links no longer work."))
        tables.unseat(league, player)
    return redirect("league_members", slug)


@require_POST
def lift_ban(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    league = visit_league(request, slug, Role.ORGANISER, archived_too=True).league
    if ban := league.departures.filter(player__id=player_id, banned=True).first():
        members.lift_ban(league, player_id)
        messages.success(request, _("The ban on {name} is lifted.").format(name=ban.player.name))
    else:
        messages.info(request, _("There was no ban to lift."))
    return redirect("league_members", slug)


@require_POST
def restore(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    player, member = _about(visit, player_id)
    if player is None:
        return _no_such_entry(visit)
    with refusal_as_message(request):
        if member is None:
            members.restore(visit.league, player)
        messages.success(request, _("{name} is a member again.").format(name=player.name))
    return redirect("league_members", slug)


@require_http_methods(["GET", "HEAD", "POST"])
def set_role(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    """A GET asks before the league is handed over."""
    visit = visit_league(request, slug, Role.ORGANISER, archived_too=True)
    player, member = _about(visit, player_id)
    if not visit.owns:
        # Whoever has handed the league over comes here again by Back, or from a page left open.
        if member and member.role == request.POST.get("role", Role.OWNER) == Role.OWNER:
            messages.info(request, _news_of_role(Role.OWNER).format(name=member.player.name))
            return redirect("league_members", slug)
        raise Forbidden
    if player is None:
        return _no_such_entry(visit)
    if member == visit.member:
        raise Http404
    if member is None:
        messages.error(request, _("{name} is no longer a member.").format(name=player.name))
    elif request.method != "POST":
        return visit.render("hand_over", player=player)
    elif (role := request.POST.get("role")) in Role.values:
        with refusal_as_message(request):
            members.set_role(visit.member, member, role)
            messages.success(request, _news_of_role(role).format(name=player.name))
    else:
        raise BadRequest
    return redirect("league_members", slug)


def _news_of_role(role: str) -> str:
    match role:
        case Role.OWNER:
            return _("{name} now has the role of owner.")
        case Role.ORGANISER:
            return _("{name} now has the role of organiser.")
    return _("{name} now has the role of member.")


@require_POST
def take_over(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.MEMBER, archived_too=True)
    with refusal_as_message(request):
        if not visit.owns:
            members.take_over(visit.league, visit.member)
        messages.success(request, _("You own {league}.").format(league=visit.league.name))
    return redirect(visit.league)
