"""Finding a league, starting one, and its own page."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import current_player
from accounts.models import Player
from accounts.names import tidy
from accounts.repeats import may_recur
from games.freshness.stamps import Stamp, unchanged
from games.models import GameSession, Membership
from games.refusals import refusal_on
from games.registry import SPECS
from games.scorekeeper.lifecycle import open_sheets
from leagues import subjects
from leagues.access import Role, founders_of, may_take_over, visit_first_session, visit_league
from leagues.actions import members
from leagues.actions.leagues import adopt_session, create_league
from leagues.actions.seasons import outstanding
from leagues.actions.tables import open_tables, table_for
from leagues.dashboards.champions import crowning_of, honours
from leagues.dashboards.doors import doors_in
from leagues.dashboards.drawings import drawn_once, for_anyone, for_reader
from leagues.dashboards.filters import current_season
from leagues.dashboards.finals import open_finals
from leagues.dashboards.results import latest_results, with_lines
from leagues.forms.leagues import NewLeagueForm
from leagues.models import FinalSession, League, Result, Season, Standing
from leagues.models.leagues import WAY_BACK
from leagues.notices.report import failures_in
from leagues.recaps.subjects import recaps
from leagues.recaps.teasers import latest_recap

LEAGUES_A_PAGE = 30
ROWS_AT_HOME = 10


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    player, wanted = current_player(request), tidy(request.GET.get("q", ""))[:60]
    leagues = League.objects.select_related("club").annotate(size=Count("club__memberships"))
    mine = leagues.filter(pk__in=League.objects.joined_by(player)) if player else leagues.none()
    public = leagues.running().filter(club__is_public=True, club__name__icontains=wanted)
    public = public.exclude(pk__in=mine)
    page = Paginator(public.order_by("-size", "pk"), LEAGUES_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "mine": sorted(mine.order_by("club__name"), key=lambda each: bool(each.archived_at)),
        "deleted": player and _memberships_of_deleted(player),
        "page": page,
        "wanted": wanted,
    }
    return render(request, "leagues/browse.html", context)


def _memberships_of_deleted(player: Player) -> QuerySet[Membership]:
    """Of leagues that can still be brought back."""
    lately = player.memberships.filter(club__deleted_at__gt=timezone.now() - WAY_BACK)
    return lately.select_related("club__league").order_by("club__deleted_at")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required(login_url="account_signup")
def create(request: HttpRequest, session_id: int | None = None) -> HttpResponse:
    """An owner needs an account, or a lost cookie would leave the league with none."""
    owner, session, founders = request.user, None, []
    assert isinstance(owner, Player)
    if session_id is not None:
        session = visit_first_session(owner, session_id)
        if started := League.objects.filter(first_session=session).first():
            return redirect(started)
        founders = founders_of(session)
    family_friendly = bool(session and session.family_friendly)
    form = NewLeagueForm(request.POST or None, initial={"family_friendly": family_friendly})
    if form.is_valid():
        with refusal_on(form):
            with transaction.atomic():
                league = create_league(owner, **form.cleaned_data)
                if session:
                    adopt_session(league, session)
            messages.success(request, _("Your league is ready, and its first season is open."))
            return redirect(league)
    return render(
        request, "leagues/create.html", {"form": form, "founders": [each.name for each in founders]}
    )


@require_safe
def home(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug)
    league = visit.league
    figures, who = subjects.versions_of(league)
    happenings = subjects.happenings.version(league.club_id)
    stamp = Stamp(figures, who, happenings, recaps.version(league.pk))
    if same := unchanged(request, stamp):
        return same
    past = drawn_once(partial(_past, request, league), figures, who)
    present = drawn_once(partial(_present, league), stamp)
    night, member = present["night"], visit.membership
    own_tables = league.club.sessions.open().seating(member.player) if member else []
    return visit.render(
        "home",
        **present,
        **past | {"standings": for_reader(past["standings"], current_player(request))},
        stamp=stamp,
        doors=doors_in(league, current_player(request)),
        own_tables=own_tables,
        reply=night and member and night.replies.filter(player=member.player_id).first(),
        awaited_champions=[outstanding(season) for season in past["ending"]],
        finals=open_finals([*past["ending"], past["season"]]),
        has_failed_notices=(
            visit.organises and not league.archived_at and failures_in(league).exists()
        ),
        may_take_over=member and not present["has_owner"] and may_take_over(member),
    )


def _present(league: League) -> dict[str, Any]:
    """What is going on now, which is the same for everyone."""
    played = FinalSession.objects.filter(session__status=GameSession.Status.FINISHED)
    # A night that was planned only for a final has nothing more to come to.
    done = played.filter(final__night__weekly=False).values("final__night")
    night = league.nights.ahead().exclude(pk__in=done).first()
    return {
        "tables": list(open_tables(league).select_related("host")[:12]),
        "sheets": list(open_sheets().filter(club=league.club).select_related("host")[:12]),
        "night": night,
        "coming": night and night.replies.filter(coming=True).count(),
        "pinned": list(league.announcements.filter(pinned=True).select_related("by")),
        "asking": set(
            league.join_requests.filter(declined_at=None, player__is_active=True).values_list(
                "player", flat=True
            )
        ),
        "teaser": latest_recap(league),
        "has_owner": members.has_owner(league),
    }


def _past(request: HttpRequest, league: League) -> dict[str, Any]:
    """What the page shows of the league's seasons and results, which is the same for everyone."""
    seasons = list(Season.objects.filter(league=league))
    season = current_season(league, seasons)
    standings = Standing.objects.filter(season=season, game="").select_related("player")
    last_closed = next((each for each in reversed(seasons) if each.closed), None)
    shared = {
        "league": league,
        "season": season,
        "standings": standings[:ROWS_AT_HOME],
        "results": with_lines(latest_results(league.results.all())[:5]),
        "honours": honours(league)[:5],
        "crowning": crowning_of(league, last_closed),
    }
    table = for_anyone("leagues/standings.html#table", shared, request)
    return {
        "season": season,
        "standings": table if shared["standings"] else "",
        "champion": for_anyone("leagues/champion.html#at_home", shared, request),
        "latest": for_anyone("leagues/home_panels.html#latest", shared, request),
        "held": list(league.results.filter(state=Result.State.HELD).order_by("pk")[:12]),
        "ending": [each for each in seasons if not each.closed and each.ends_on <= league.today()],
        "unwon": _unwon(last_closed),
    }


def _unwon(last: Season | None) -> Season | None:
    """The last season to close, if people played in it and none of them often enough."""
    if last is None or not last.method.by_average:
        return None
    first = last.standings.filter(game="").first()
    return last if first and first.rank is None else None


@may_recur
@require_POST
def open_table(request: HttpRequest, slug: str, game: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.MEMBER)
    if game not in SPECS:
        raise Http404
    return redirect(table_for(visit.league, game, visit.member.player))
