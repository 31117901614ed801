"""Makes one player of two."""

from django.db.models import ProtectedError
from django.dispatch import Signal

from accounts.models import Player
from accounts.names import GUEST

players_merging = Signal()
"""Sent with ``source`` and ``target``. Each app hands the source's rows to the target."""


def merge_players(source: Player, target: Player, *, keep_name: bool = False) -> None:
    """Call this outside any transaction: live tables commit their part themselves.

    A target who has never chosen a name takes the one by which a league knows the source, and one
    who has never chosen an avatar takes the source's choice, unless told to ``keep_name``.
    """
    # These come first, because open tables are told who the target is.
    _take_preferences(source, target)
    is_known = source.has_chosen_name and source.memberships.exists()
    if is_known and not (keep_name or target.has_chosen_name):
        target.display_name = source.display_name
        target.save(update_fields=["display_name"])
    if source.figure and not (keep_name or target.figure):
        target.figure, target.colour = source.avatar
        target.save(update_fields=["figure", "colour"])
    players_merging.send(Player, source=source, target=target)
    try:
        source.delete()
    except ProtectedError:
        # Where both sat at one table, the source stays as the name on that seat. An inactive
        # guest would be a suspended one, whom the admin offers to restore.
        Player.objects.filter(pk=source.pk).update(
            is_active=False, kind=Player.Kind.NAME_ONLY, display_name=source.display_name or GUEST
        )


def _take_preferences(source: Player, target: Player) -> None:
    """Whatever either has turned on stays on, and the stricter limit on drinks stands."""
    limits = [each.drink_limit for each in (source, target) if each.drink_limit is not None]
    target.drink_limit = min(limits, default=None)
    target.four_colours |= source.four_colours
    target.auto_pass |= source.auto_pass
    target.table_settings = source.table_settings | target.table_settings
    target.language = target.language or source.language
    target.save(
        update_fields=["drink_limit", "four_colours", "auto_pass", "table_settings", "language"]
    )
