"""Makes one player of two."""

from contextlib import suppress

from django.db.models import ProtectedError
from django.dispatch import Signal

from accounts.models import Player

players_merging = Signal()
"""Sent with ``source`` and ``target``. Each app hands the source's rows to the target."""


def merge_players(source: Player, target: Player) -> None:
    """Call this outside any transaction: live tables commit their part themselves."""
    players_merging.send(Player, source=source, target=target)
    # Where both sat at one table, the source keeps that seat, and so must remain.
    with suppress(ProtectedError):
        source.delete()
