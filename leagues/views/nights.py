"""Game nights: listing and planning them, answering, and the calendar feed."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.links import shareable
from accounts.repeats import may_recur
from games.refusals import refusal_as_message, refusal_on
from leagues import feeds
from leagues.access import LeagueVisit, Role, visit_league, visit_night
from leagues.actions import checking_in, nights
from leagues.forms.nights import NightForm
from leagues.models.nights import GameNight, NightQuerySet

LISTED_AHEAD = 60
PAST_A_PAGE = 30


@require_safe
def night_list(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.MEMBER)
    return _night_list(visit, NightForm(initial={"day": visit.league.today()}))


@require_POST
def schedule(request: HttpRequest, slug: str) -> HttpResponse:
    visit, form = visit_league(request, slug, Role.ORGANISER), NightForm(request.POST)
    if form.is_valid():
        with refusal_on(form):
            return redirect(
                nights.schedule(visit.league, by=visit.member.player, **form.cleaned_data)
            )
    return _night_list(visit, form)


def _night_list(visit: LeagueVisit, form: NightForm) -> HttpResponse:
    feed = shareable(reverse("calendar", args=[feeds.feed_token(visit.member)]), visit.request)
    return visit.render(
        "nights",
        nights=_listed(visit).not_past()[:LISTED_AHEAD],
        has_past=visit.league.nights.past().exists(),
        form=form,
        feed=feed,
        webcal=f"webcal:{feed.partition(':')[2]}",
    )


@require_safe
def past_nights(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.MEMBER)
    pages = Paginator(_listed(visit).past(), PAST_A_PAGE)
    return visit.render("past_nights", page=pages.get_page(request.GET.get("page")))


def _listed(visit: LeagueVisit) -> NightQuerySet:
    nights = GameNight.objects.filter(league=visit.league).select_related("league__club", "final")
    return nights.annotate(coming=Count("replies", Q(replies__coming=True)))


@may_recur
@require_POST
def answer(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit, night = visit_night(request, slug, pk, Role.MEMBER)
    with refusal_as_message(request):
        if request.POST.get("coming") == "yes":
            nights.answer(night, visit.member.player, coming=True)
        else:
            checking_in.check_out(night, visit.member.player)
    return redirect(night)


@require_safe
def call(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """A table's page is open for hours, and asks again for the link in case it has changed."""
    _visit, night = visit_night(request, slug, pk, Role.MEMBER)
    context = {"night": night, "spots": ("bar", "waiting", "menu")}
    return render(request, "leagues/night/call.html#anew", context)


@require_safe
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    if (membership := feeds.membership_of(token)) is None:
        raise Http404
    return feeds.calendar_for(membership, request)
