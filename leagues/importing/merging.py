"""The imports' part in making one player of two."""

from typing import Any

from accounts.models import Player
from leagues.models import League


def hand_over_imported_names(
    source: Player, target: Player, league: League | None = None, **kwargs: Any
) -> None:
    """In one league, or in all."""
    names = source.imported_names.all()
    (names.filter(source__league=league) if league else names).update(player=target, was_new=False)
