"""Whose daily deals someone may know of. When they may see the play is for ``seals`` to say."""

from django.conf import settings
from django.db.models import Q, QuerySet

from accounts.models import Player
from games.models import Attempt, GameSession, Membership
from games.models.sessions import SessionQuerySet


def attempts_shown_to(player: Player | None) -> QuerySet[Attempt]:
    """The expert's and everyone's or, where strangers do not meet, their own and their clubs'."""
    attempts = Attempt.objects.filter(Q(player=None) | Q(player__is_active=True))
    if settings.PUBLIC_PLAY:
        return attempts
    known = Q(player=None)
    if player:
        fellows = Membership.objects.filter(club__in=player.memberships.values("club"))
        known |= Q(player=player) | Q(player__in=fellows.values("player"))
    return attempts.filter(known)


def daily_deals_shown_to(player: Player | None) -> SessionQuerySet:
    return GameSession.objects.filter(pk__in=attempts_shown_to(player).values("session"))
