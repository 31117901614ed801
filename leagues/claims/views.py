from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import current_player
from accounts.invitations import note_invitation
from accounts.links import shareable
from games.refusals import refusal_on
from games.rules.errors import Refused
from games.words import in_words
from leagues.access import Role, visit_league
from leagues.claims.forms import MergeForm, NewNameForm
from leagues.claims.merging import merge_members
from leagues.claims.names import add_names, check_claimant, open_claims, renew_link, take_claim

CLAIMED = "claimed"
"""In the session: the links that this browser has used, each with its league."""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def names(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    league = visit.league
    form = NewNameForm(request.POST or None, league)
    if form.is_valid():
        [player] = add_names(league, [form.cleaned_data["name"]])
        news = _("{name} is now a member.")
        messages.success(request, news.format(name=player.name))
        return redirect("names", slug)
    claims = open_claims().filter(league=league).order_by("player__display_name")
    links = [(claim, shareable(claim.get_absolute_url(), request)) for claim in claims]
    return visit.render("claims/names", form=form, links=links)


@require_POST
def renew(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    if claim := visit_league(request, slug, Role.ORGANISER).find(open_claims(), pk):
        renew_link(claim)
        news = _("{name} has a new link, and the old one is dead.")
        messages.success(request, news.format(name=claim.player.name))
    else:
        messages.warning(
            request, _("That member has been claimed or removed, and has no link now.")
        )
    return redirect("names", slug)


@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    form = MergeForm(request.POST or None, visit.league)
    if form.is_valid():
        extra, kept = form.cleaned_data["extra"], form.cleaned_data["kept"]
        with refusal_on(form):
            merge_members(visit.league, visit.member, extra, kept)
            news = _("{name} now has the results of both entries.")
            messages.success(request, news.format(name=kept.name))
            if not visit.league.club.memberships.filter(player=kept).exists():
                news = _("{name} has left, so neither is a member now.")
                messages.warning(request, news.format(name=kept.name))
            return redirect("merge_members", slug)
    return visit.render("claims/merge", form=form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since a chat app may open it to make a preview."""
    if (found := open_claims().filter(token=token).first()) is None:
        if slug := request.session.get(CLAIMED, {}).get(token):
            messages.success(request, _("You have used this link, and its results are yours."))
            return redirect("league", slug)
        return render(request, "leagues/claims/dead.html", status=404)
    note_invitation(request)
    claimant, refusal = current_player(request), ""
    try:
        if request.method == "POST":
            if claimant is None:
                return redirect_to_login(request.path)
            take_claim(found, claimant)
            request.session[CLAIMED] = request.session.get(CLAIMED, {}) | {token: found.league.slug}
            messages.success(request, _("These results are now yours."))
            return redirect(found.league)
        if claimant:
            check_claimant(found, claimant)
    except Refused as error:
        refusal = in_words(error)
    context = {"claim": found, "sessions": found.player.seats.count(), "refusal": refusal}
    return render(request, "leagues/claims/claim.html", context)
