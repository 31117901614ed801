"""Deleting an account, and clearing guests who left nothing behind."""

import secrets
from datetime import datetime
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import Signal

from accounts.models import Player
from accounts.names import FORMER_PLAYER
from accounts.relations import foreign_keys_to

GUESTS_AT_ONCE = 100

player_deleting = Signal()
"""Sent with ``player``, who has their anonymous name by now. Each app lets go of them."""


def delete_account(player: Player) -> None:
    """The row stays, stripped, since other people's results are made of it.

    Call this outside any transaction: live tables commit their part themselves. The log-in goes
    last, so that whoever is interrupted can ask again.
    """
    blank = Player(
        pk=player.pk,
        username=f"{Player.Kind.DELETED}:{secrets.token_hex(8)}",
        display_name=f"{FORMER_PLAYER} {player.pk}",
        kind=Player.Kind.DELETED,
        is_active=False,
    )
    blank.set_unusable_password()
    player_deleting.send(Player, player=blank)
    with transaction.atomic():
        blank.save()
        blank.groups.clear()
        blank.user_permissions.clear()
        apps.get_model("account.EmailAddress").objects.filter(user=blank).delete()
        about_them = Q(content_type__model="player", object_id=str(player.pk))
        apps.get_model("admin.LogEntry").objects.filter(Q(user=blank) | about_them).delete()


def clear_guests(joined_before: datetime) -> None:
    """Only those whom no row of any kind points at."""
    guests = Player.objects.filter(kind=Player.Kind.GUEST, date_joined__lt=joined_before)
    relation: Any
    for relation in foreign_keys_to(Player):
        rows = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
        guests = guests.exclude(Exists(rows))
    while batch := list(guests.values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        guests.filter(pk__in=batch).delete()
