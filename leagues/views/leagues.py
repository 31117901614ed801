"""Finding a league, starting one, and its own page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import current_player
from accounts.models import Player
from accounts.names import tidy
from accounts.repeats import may_recur
from games.freshness import stamp_of, unchanged
from games.refusals import refusal_on
from games.registry import SPECS
from games.scorekeeper.lifecycle import open_sheets
from leagues.access import Role, founders_of, may_take_over, visit_first_session, visit_league
from leagues.actions import members
from leagues.actions.leagues import adopt_session, create_league
from leagues.actions.seasons import outstanding
from leagues.actions.tables import open_tables, table_for
from leagues.dashboards.filters import current_season
from leagues.dashboards.results import latest_results, with_lines
from leagues.dashboards.standings import honours
from leagues.forms import NewLeagueForm
from leagues.models import League, Result, Season, Standing

LEAGUES_A_PAGE = 30
ROWS_AT_HOME = 10


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    player, wanted = current_player(request), tidy(request.GET.get("q", ""))[:60]
    leagues = League.objects.select_related("club").annotate(size=Count("club__memberships"))
    mine = leagues.filter(pk__in=League.objects.joined_by(player)) if player else leagues.none()
    public = leagues.filter(club__is_public=True, club__name__icontains=wanted).exclude(pk__in=mine)
    page = Paginator(public.order_by("-size", "pk"), LEAGUES_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"mine": mine.order_by("club__name"), "page": page, "wanted": wanted}
    return render(request, "leagues/browse.html", context)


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
    tables = list(open_tables(league).select_related("host")[:12])
    sheets = list(open_sheets().filter(club=league.club).select_related("host")[:12])
    held = list(league.results.filter(state=Result.State.HELD).order_by("pk")[:12])
    night = league.nights.ahead().first()
    replies = list(night.replies.all()) if night else []
    seasons = list(league.seasons.all())
    today = league.today()
    awaited = [outstanding(each) for each in seasons if not each.closed and each.ends_on <= today]
    has_owner = members.has_owner(league)
    stamp = stamp_of(
        league.ledger.version,
        [(table.pk, table.status, table.headcount) for table in tables],
        [(sheet.pk, sheet.host_id) for sheet in sheets],
        [result.pk for result in held],
        night and (night.pk, night.is_soon, night.is_on, [reply.coming for reply in replies]),
        [season.closed for season in seasons],
        (today, awaited, has_owner),
    )
    if same := unchanged(request, stamp):
        return same
    season = current_season(league, seasons)
    standings = Standing.objects.filter(season=season, game="").select_related("player")
    me = visit.membership and visit.membership.player_id
    return visit.render(
        "home",
        stamp=stamp,
        tables=tables,
        sheets=sheets,
        held=held,
        night=night,
        reply=next((reply for reply in replies if reply.player_id == me), None),
        coming=sum(reply.coming is True for reply in replies),
        season=season,
        standings=standings[:ROWS_AT_HOME],
        results=with_lines(latest_results(league.results.all())[:5]),
        honours=honours(league)[:5],
        awaited_champions=awaited,
        unwon=_unwon(seasons),
        has_owner=has_owner,
        may_take_over=visit.membership and not has_owner and may_take_over(visit.member),
    )


def _unwon(seasons: list[Season]) -> Season | None:
    """The last season to close, if people played in it and none of them often enough."""
    last = next((season for season in reversed(seasons) if season.closed), None)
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
