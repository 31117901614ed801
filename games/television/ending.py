"""Ends a pairing for good when its player loses the right that it rests on.

``access.televisions`` refuses such a pairing anyway. Deleting it closes the television's socket at
once, and keeps it from coming back to life when a ban is lifted or a member returns.
"""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete
from django.utils import timezone

from accounts.merging import players_merging
from accounts.models import Player
from games.access.televisions import shown_by, with_rematches
from games.live import door
from games.live.socket.open_sockets import Recheck
from games.models import GameSession, Membership, Pairing


def connect_signals() -> None:
    pre_delete.connect(_before_deleting_pairing, Pairing)
    post_delete.connect(_after_leaving_club, Membership)
    post_save.connect(_after_saving_player, Player)
    m2m_changed.connect(_after_barring, GameSession.barred.through)
    players_merging.connect(_hand_over)


def recheck_sockets(pairing: Pairing) -> None:
    """By table, since a merge may have given the pairing to someone else after they opened."""
    if tables := frozenset(each.pk for each in with_rematches(pairing.session) if each.code):
        transaction.on_commit(lambda: door.recheck(Recheck(tables=tables)), robust=True)


def clear_pairings(ended_before: datetime) -> None:
    """Codes that nobody confirmed, and televisions that were left on a game of long ago."""
    Pairing.objects.filter(confirmed_at=None, code_expires_at__lt=timezone.now()).delete()
    for pairing in list(Pairing.objects.filter(session__ended_at__lt=ended_before)):
        shown = shown_by(pairing)
        if not shown or (shown[-1].ended_at and shown[-1].ended_at < ended_before):
            pairing.delete()


def _before_deleting_pairing(instance: Pairing, **kwargs: Any) -> None:
    recheck_sockets(instance)


def _after_leaving_club(instance: Membership, **kwargs: Any) -> None:
    Pairing.objects.filter(player=instance.player_id, session__club=instance.club_id).delete()


def _after_saving_player(instance: Player, created: bool, **kwargs: Any) -> None:
    """Suspending an account and deleting it both make it inactive."""
    if not (created or instance.is_active):
        Pairing.objects.filter(player=instance).delete()


def _after_barring(instance: GameSession, action: str, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add":
        for pairing in list(Pairing.objects.filter(player__in=pk_set)):
            if instance in with_rematches(pairing.session):
                pairing.delete()


def _hand_over(source: Player, target: Player, **kwargs: Any) -> None:
    """Before the leagues' turn, in which the source loses its memberships."""
    Pairing.objects.filter(player=source).update(player=target)
