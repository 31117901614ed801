"""Ways into a league, and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.forms import NameForm
from accounts.guests import current_player, named_player
from accounts.invitations import note_invitation
from accounts.models import Player
from accounts.repeats import may_recur
from games.access.members import membership_in
from games.refusals import refusal_as_message
from games.rules.errors import Refused
from games.words import in_words
from leagues.access import Role, visit_league
from leagues.actions import invitations, members, tables
from leagues.models import Invitation, League


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, slug: str) -> HttpResponse:
    return _welcome(request, visit_league(request, slug).league)


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def accept(request: HttpRequest, token: str) -> HttpResponse:
    if invitation := Invitation.objects.select_related("league__club").filter(token=token).first():
        note_invitation(request)
        return _welcome(request, invitation.league)
    return render(request, "leagues/no_invitation.html", status=404)


def _welcome(request: HttpRequest, league: League) -> HttpResponse:
    """Someone new gives a name, and joins as a guest."""
    player = current_player(request)
    if membership_in(league.club_id, player):
        return redirect(league)
    try:
        if player:
            members.check_not_banned(league, player)
    except Refused as refusal:
        return render(
            request, "leagues/join.html", {"league": league, "refusal": in_words(refusal)}
        )
    form = NameForm(request.POST if request.method == "POST" else None, player=player)
    if form.is_valid():
        with refusal_as_message(request):
            members.join(league, named_player(request, form.cleaned_data.get("name", "")))
            messages.success(request, _("Welcome to {league}.").format(league=league.name))
            return redirect(league)
    return render(request, "leagues/join.html", {"league": league, "form": form})


@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    if _has_left(current_player(request), slug):
        messages.info(request, _("You had already left that league."))
        return redirect("leagues")
    visit = visit_league(request, slug, Role.MEMBER)
    with refusal_as_message(request):
        members.leave(visit.league, visit.member)
        tables.unseat(visit.league, visit.member.player)
        left = _(
            "You have left {league}. "
            "Your results stay, and you can still open the sessions that you played."
        )
        messages.success(request, left.format(league=visit.league.name))
        return redirect("leagues")
    return redirect("league_members", slug)


def _has_left(player: Player | None, slug: str) -> bool:
    if player is None or player.memberships.filter(club__league__slug=slug).exists():
        return False
    return player.departures.filter(league__slug=slug).exists()


@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    invitations.invite(visit_league(request, slug, Role.ORGANISER).league)
    return redirect("league_members", slug)


@require_POST
def revoke(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    if invitation := visit_league(request, slug, Role.ORGANISER).find(Invitation.objects.all(), pk):
        invitations.revoke(invitation)
    messages.success(request, _("That link no longer works."))
    return redirect("league_members", slug)
