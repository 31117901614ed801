"""One game night: its page, checking in, and making its tables."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from accounts.repeats import may_recur
from games.freshness.stamps import HEADER, Stamp, unchanged
from games.models import GameSession, Seat
from games.refusals import refusal_as_message
from games.registry import SPECS
from leagues import subjects
from leagues.access import LeagueVisit, Role, visit_night
from leagues.actions import checking_in, seating
from leagues.actions.errors import NotAllowed
from leagues.actions.line_ups import final_to_seat, line_up_for
from leagues.actions.nights import has_been_played
from leagues.actions.nudges import unanswered
from leagues.actions.rooms import rooms_at
from leagues.actions.same_deals import may_be_dealt_in
from leagues.actions.self_seating import is_first_seating_of
from leagues.actions.sittings import Sitting, wait_at
from leagues.actions.whereabouts import final_at, runs_itself, seats_at, waiting_at
from leagues.attribution import sittings_of
from leagues.dashboards import night_subject
from leagues.dashboards.doors import doors_in
from leagues.dashboards.drawings import drawn_once, for_anyone, for_reader
from leagues.dashboards.finals import card_of
from leagues.dashboards.night_ranking import ranking_of
from leagues.dashboards.night_tables import sittings_at
from leagues.models import GameNight
from leagues.recaps.subjects import recaps
from leagues.recaps.teasers import recap_of_night


@require_safe
def night(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit, night = visit_night(request, slug, pk, Role.MEMBER)
    me, league = visit.member.player, visit.league
    versions = (
        night_subject.night.version(night.pk),
        *subjects.versions_of(league),
        recaps.version(league.pk),
    )
    # The copy that the visit read may be older than these versions.
    night = league.nights.get(pk=night.pk)
    seat = (
        seats_at(night).filter(player=me).select_related("session").last() if night.is_on else None
    )
    table = seat.session if seat else None
    # The stamp says which table the page knew of, so that its reader is taken there only once.
    stamp = Stamp(*versions, own=table.pk if table else 0)
    if same := unchanged(request, stamp):
        return same
    is_news = table and not request.headers.get(HEADER, stamp).startswith(f"{table.pk}.")
    if seat and is_news and not _is_only_offered(night, seat):
        return HttpResponseClientRedirect(seat.session.get_absolute_url())
    shut = doors_in(league, me).shut
    play = drawn_once(partial(_play, request, night, shut), "play", versions, sorted(shut))
    return visit.render(
        "night",
        stamp=stamp,
        night=night,
        reply=night.replies.filter(player=me).exclude(coming=None).first(),
        table=table,
        is_only_offered=seat and _is_only_offered(night, seat),
        replies=drawn_once(partial(_replies, request, night), "replies", versions),
        play=for_reader(play, me),
        card=card_of(night),
        teaser=recap_of_night(league, night),
        **(_organising(night, me) if visit.organises and not night.is_over else {}),
        **(_while_on(visit, night) if night.is_on and not league.archived_at else {}),
    )


def _organising(night: GameNight, organiser: Player) -> dict[str, Any]:
    silent = unanswered(night, but=organiser)
    return {
        "rooms": [*rooms_at(night).values()],
        "has_been_played": has_been_played(night),
        "unanswered": silent,
        "to_nudge": sum(each.can_be_nudged for each in silent),
    }


def _is_only_offered(night: GameNight, seat: Seat) -> bool:
    """A rematch must not carry off someone who is waiting for the next sitting."""
    is_held = seat.state == Seat.State.HELD
    return is_held and runs_itself(night) and seat.session_id not in sittings_of(night)


def _while_on(visit: LeagueVisit, night: GameNight) -> dict[str, Any]:
    waiting = list(waiting_at(night).values_list("player", flat=True))
    in_use = checking_in.tables_for_latecomers(night)
    unseen = [table for table in in_use if may_be_dealt_in(table, visit.member.player_id)]
    may_join = any(map(_takes_latecomers, unseen))
    context: dict[str, Any] = {
        "is_open": True,
        "waiting": len(waiting),
        "is_waiting": visit.member.player_id in waiting,
        "may_join": may_join,
        "deals_have_begun": not may_join and unseen != in_use,
        "is_final": final_at(night) is not None,
    }
    if night.seated and context["is_waiting"] and not context["is_final"]:
        context["sits_out"] = Sitting.of(night).goes_on_without(visit.member.player_id)
    if final := final_to_seat(night):
        by_itself = night.seats_itself and is_first_seating_of(final)
        context |= {"final_to_seat": True, "final_seats_itself": by_itself}
        try:
            line_up_for(final, by_itself=by_itself and timezone.now() >= night.starts_at)
        except NotAllowed as refusal:
            context["final_waits"] = refusal.message
    elif runs_itself(night):
        context |= {"runs_itself": True, "wait": wait_at(night, len(waiting))}
    return context


def _takes_latecomers(table: GameSession) -> bool:
    return table.started_at is None or SPECS[table.game].rules.takes_latecomers


def _replies(request: HttpRequest, night: GameNight) -> str:
    members = night.league.club.memberships.values("player")
    answered = night.replies.filter(player__in=members).exclude(coming=None)
    replies = list(answered.select_related("player").order_by("pk"))
    context = {"replies": replies, "coming": sum(reply.coming is True for reply in replies)}
    return for_anyone("leagues/night.html#replies", context, request)


def _play(request: HttpRequest, night: GameNight, shut: set[int]) -> str:
    sittings = sittings_at(night)
    context = {
        "night": night,
        "sittings": sittings,
        "ranking": ranking_of(night),
        "shut": shut,
        "duplicate": {n for n, tables in sittings if any(t.session.deals_id for t in tables)},
        "with_shut": {n for n, tables in sittings if any(t.session.pk in shut for t in tables)},
    }
    return for_anyone("leagues/night/play.html", context, request)


@may_recur
@require_POST
def check_in(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit, night = visit_night(request, slug, pk, Role.MEMBER)
    with refusal_as_message(request):
        table = checking_in.check_in(night, visit.member.player, at_once="at_once" in request.POST)
        return redirect(table or night)
    return redirect(night)


@require_POST
def seat(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit, night = visit_night(request, slug, pk, Role.ORGANISER)
    way = request.POST.get("by", "")
    with refusal_as_message(request):
        if way == "final" and not final_to_seat(night):
            raise NotAllowed("The final is not waiting for a table.")
        return to_own_table(visit, night, seating.seat_night(night, way=way))
    return redirect(night)


def to_own_table(visit: LeagueVisit, night: GameNight, made: list[GameSession]) -> HttpResponse:
    """Or else back to the night, for an organiser who is not playing."""
    mine = night.replies.filter(player=visit.member.player, table__in=made).first()
    return redirect(mine.table if mine and mine.table else night)
