"""Which deals a duplicate night's tables get, so that nobody is dealt cards that they have seen."""

from collections.abc import Collection

from games.models import DealSet, GameSession, Membership, Seat
from leagues.models import GameNight


def deals_for(night: GameNight, sitting: int, players: Collection[int]) -> DealSet:
    """For tables that are made together. Late ones get the sitting's own deals, if they can."""
    tables = GameSession.objects.filter(night_table__night=night, night_table__sitting=sitting)
    # Deals whose last table has ended are open for anyone to look at.
    still_closed = DealSet.objects.filter(pk__in=tables.open().values("deals")).order_by("pk")
    unseen = (deals for deals in still_closed if not _may_have_seen(deals.pk, players))
    return next(unseen, None) or DealSet.objects.create()


def may_be_dealt_in(table: GameSession, player: int) -> bool:
    """Whether its deals allow a latecomer. The table itself knows whether it has room."""
    if table.deals_id is None:
        return True
    return table.started_at is None and not _may_have_seen(table.deals_id, [player])


def _may_have_seen(deals: int, players: Collection[int]) -> bool:
    """Any of them, by playing or as an organiser, whom ``games.access.seals`` lets watch."""
    begun = GameSession.objects.filter(deals=deals).exclude(started_at=None)
    if Seat.objects.filter(session__in=begun, player__in=players).exists():
        return True
    members = Membership.objects.filter(club__in=begun.values("club"), player__in=players)
    return any(member.organises for member in members)
