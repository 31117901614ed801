"""The leagues' part in making one player of two. The games have handed over the seats by now."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.models import GameSession, Membership
from leagues.actions.members import is_banned, leave_record
from leagues.ledger.owed import refile
from leagues.models import Ruling

_HIGHEST_FIRST = Membership.Role.values


@transaction.atomic
def hand_over_leagues(source: Player, target: Player, **kwargs: Any) -> None:
    clubs = list(source.memberships.values_list("club", flat=True))
    source.departures.update(player=target)
    for membership in source.memberships.filter(club__league__isnull=False):
        _hand_over(membership, target)
    source.replies.exclude(night__in=target.replies.values("night")).update(player=target)
    Ruling.objects.filter(by=source).update(by=target)
    played = Q(pk__in=source.lines.values("result"))
    played |= Q(pk__in=target.seats.values("session"), club__in=clubs)
    refile(GameSession.objects.filter(played))


def _hand_over(old: Membership, target: Player) -> None:
    league = old.club.league
    # The source keeps its seat wherever both sat at one table, and that result must stand.
    leave_record(league, old.player, old)
    if is_banned(league, target) and old.role != Membership.Role.OWNER:
        leave_record(league, target, old)
    else:
        new, _ = Membership.objects.get_or_create(club=old.club, player=target)
        new.role = min(old.role, new.role, key=_HIGHEST_FIRST.index)
        new.joined_at = min(old.joined_at, new.joined_at)
        new.save()
    old.delete()
