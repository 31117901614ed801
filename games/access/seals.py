"""Tables that play the same deals are closed to anyone who may yet play those deals."""

from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.access.people import person_at
from games.models import DealSet, GameSession
from games.rules.messages import Message

GRACE = timedelta(minutes=15)
"""How long after midnight a daily deal that was begun may still be finished."""

UNTIL_YOU_FINISH = Message(
    "This would give the daily deal away. It opens once you have played all its deals, or when "
    "its day is over."
)
UNTIL_ALL_FINISH = Message(
    "Other tables are playing the same deals. This opens once your own table has finished, or all "
    "have."
)
SEATS_ARE_GIVEN = Message(
    "This table plays the same deals as others, so its seats are given by checking in to the night."
)


def why_history_is_sealed(session: GameSession, player: Player | None) -> Message | None:
    """Nothing if they may see its results, replays, review and record."""
    deals = session.deals
    if deals is None or is_open_to(deals, player):
        return None
    return UNTIL_YOU_FINISH if deals.day else UNTIL_ALL_FINISH


def why_table_is_sealed(session: GameSession, player: Player | None) -> Message | None:
    """Nothing if they may come to the table itself, to play or to watch."""
    if not (session.purpose or session.deals_id):
        return None
    if player and session.seats.filter(player=player).exists():
        return None
    if session.purpose or session.deals is None:
        return Message("This table is for one player, and nobody can watch.")
    if session.started_at is None:
        return None if session.ended_at else SEATS_ARE_GIVEN
    # Someone must be able to keep order.
    if player and person_at(session, player).organises and not _tables_of(session.deals, player):
        return None
    return why_history_is_sealed(session, player)


def is_open_to(deals: DealSet, player: Player | None) -> bool:
    """Whether these deals can no longer be spoilt for them."""
    if deals.day and timezone.now() >= closes_at(deals):
        return True
    theirs = _tables_of(deals, player)
    if any(table.ended_at is None for table in theirs):
        return False
    if any(table.started_at for table in theirs):
        return True
    if deals.day:
        return timezone.now() >= deals.day_ends_at
    return not deals.sessions.filter(ended_at=None).exists()


def sealed_from(player: Player | None) -> list[DealSet]:
    in_play = GameSession.objects.open().filter(deals__isnull=False).values("deals")
    current = DealSet.objects.filter(Q(day__gte=earliest_open_day()) | Q(pk__in=in_play))
    return [deals for deals in current if not is_open_to(deals, player)]


def closes_at(deals: DealSet) -> datetime:
    """A daily deal that is finished later does not count: by then its player can look it up."""
    return deals.day_ends_at + GRACE


def earliest_open_day() -> date:
    """Of the daily deals that can still be finished. Just after midnight, it is yesterday."""
    return (timezone.now() - GRACE).date()


def _tables_of(deals: DealSet, player: Player | None) -> list[GameSession]:
    return list(deals.sessions.filter(seats__player=player)) if player else []
