"""What a league's pages are drawn from. ``games.freshness`` explains the idea."""

from collections.abc import Collection
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count, F, Max, Q, Sum
from django.utils import timezone

from accounts.models import Player
from games.freshness.subjects import Facts, Subject, Version
from games.models import GameSession, Membership, Seat
from leagues.models import GameNight, Import, League, Ledger, Line, Reply, Season

_SEASON = [field.name for field in Season._meta.fields]


@Subject
def figures(pks: Collection[int]) -> Facts:
    """All that a ledger's dashboards show. A new name for a player moves the ledger's version."""
    club = ("league__club__name", "league__club__family_friendly", "league__club__is_public")
    ledgers = Ledger.objects.filter(pk__in=pks)
    for pk, zone, *rest in ledgers.values_list("pk", "league__time_zone", "version", *club):
        yield pk, zone and timezone.localdate(timezone=ZoneInfo(zone)), *rest
    seasons = Season.objects.filter(league__ledger__in=pks)
    yield from seasons.order_by("pk").values_list("league__ledger", *_SEASON)


@Subject
def members(pks: Collection[int]) -> Facts:
    """Of a club. Whoever leaves it may have lost the right to a page."""
    by_role = Membership.objects.filter(club__in=pks).values_list("club", "role").order_by("role")
    return by_role.annotate(Count("pk"), Sum("pk"), Sum("player"))


@Subject
def happenings(pks: Collection[int]) -> Facts:
    """A club's open tables and score sheets, and the nights ahead."""
    sessions = GameSession.objects.filter(club__in=pks, ended_at=None).with_headcount()
    yield from sessions.order_by("pk").values_list("club", "pk", "status", "host", "headcount")
    ahead = GameNight.objects.filter(league__club__in=pks).ahead()
    yes = Count("replies", Q(replies__coming=True))
    for night in ahead.annotate(club=Max("league__club"), yes=yes, answers=Count("replies")):
        yield night.club, night.pk, night.is_soon, night.is_on, night.yes, night.answers


@Subject
def night(pks: Collection[int]) -> Facts:
    """Its answers and, while it is on, who sits at the league's tables."""
    on = []
    for each in GameNight.objects.filter(pk__in=pks):
        yield each.pk, each.is_on, each.is_over, each.cancelled
        on += [each.pk] * each.is_on
    replies = Reply.objects.filter(night__in=pks).order_by("pk")
    yield from replies.values_list(
        "night",
        "player",
        "player__display_name",
        "player__username",
        "coming",
        "checked_in",
        "table",
    )
    for pk, club in GameNight.objects.filter(pk__in=on).values_list("pk", "league__club"):
        seats = Seat.objects.filter(session__in=GameSession.objects.open().filter(club=club))
        yield pk, *seats.values_list("session", "session__status", "player", "state")


@Subject
def result(pks: Collection[int]) -> Facts:
    """What a league has made of a session so far."""
    sessions = GameSession.objects.filter(pk__in=pks)
    return sessions.values_list("pk", "ended_at", "result__revision", "result__owed")


@Subject
def imports(pks: Collection[int]) -> Facts:
    """How far a league's imports have got."""
    return Import.objects.filter(league__in=pks).order_by("pk").values_list("league", "pk", "state")


def versions_of(league: League) -> tuple[Version, Version]:
    """Its figures, and who may see them."""
    return figures.version(league.ledger.pk), members.version(league.club_id)


def after_saving_player(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    """The figures show names."""
    if not created and (update_fields is None or {"display_name", "username"} & update_fields):
        shown_in = Ledger.objects.filter(pk__in=instance.lines.values("ledger"))
        # Those whom they met outside any league have them as a rival.
        met_in = Line.objects.filter(
            result__in=instance.lines.filter(ledger__league=None).values("result")
        )
        ledgers = shown_in | Ledger.objects.filter(pk__in=met_in.values("ledger"))
        ledgers.update(version=F("version") + 1)
