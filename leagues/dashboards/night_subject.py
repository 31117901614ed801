"""What a game night's page is drawn from, beside its league's figures and members."""

from collections.abc import Collection

from django.db.models import Count
from django.utils import timezone

from games.freshness.subjects import Facts, Subject
from games.models import GameSession, Seat
from leagues.actions.sittings import is_stalled
from leagues.models import GameNight, Reply
from leagues.models.sittings import NightTable, Roommate

_REPLIES = Reply.objects.order_by("pk").values_list(
    *("night", "player", "coming", "checked_in", "table", "nudged_at"),
    *(f"player__{name}" for name in ("display_name", "username", "figure", "colour", "is_active")),
)


@Subject
def night(pks: Collection[int]) -> Facts:
    """Its plan, answers and groups and, once check-in has opened, the league's open sessions."""
    clubs = {}
    for each in GameNight.objects.filter(pk__in=pks).select_related("league__club"):
        begun = timezone.now() >= each.starts_at
        archived = each.league.archived_at
        yield each.pk, each.revision, each.is_on, begun, each.is_past, each.cancelled, archived
        if each.is_on or begun:
            clubs[each.pk] = each.league.club_id
    yield from _REPLIES.filter(night__in=pks)
    yield from Roommate.objects.filter(night__in=pks).order_by("pk").values_list("night", "pk")
    for pk, club in clubs.items():
        sessions = list(GameSession.objects.filter(club=club, ended_at=None).order_by("pk"))
        yield pk, *((each.pk, each.status, is_stalled(each)) for each in sessions)
        seats = Seat.objects.filter(session__in=sessions)
        yield pk, *seats.values_list("session", "player", "state")


@Subject
def hands(pks: Collection[int]) -> Facts:
    """The tables that a night made, how far each has got, and who sat at those that share deals."""
    tables = NightTable.objects.filter(night__in=pks).annotate(played=Count("session__rounds"))
    yield from tables.order_by("pk").values_list("night", "session", "session__status", "played")
    seats = Seat.objects.filter(session__night_table__night__in=pks).exclude(session__deals=None)
    yield from seats.values_list(
        *("session__night_table__night", "session", "player"),
        *(f"player__{name}" for name in ("display_name", "username", "figure", "colour")),
    )
