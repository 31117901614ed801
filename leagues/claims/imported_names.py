"""The imports' part in making one player of two."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from leagues.models import League, Upload


@transaction.atomic
def hand_over_imported_names(
    source: Player, target: Player, league: League | None = None, **kwargs: Any
) -> None:
    """In one league, or in all."""
    names, seats = source.imported_names.all(), source.replaced_seats.all()
    uploads = Upload.objects.filter(league__club__memberships__player=target)
    if league:
        names, seats = (
            names.filter(source__league=league),
            seats.filter(copy__source__league=league),
        )
        uploads = league.uploads.all()
    if not names.filter(was_new=True).exists():
        # The target now stands for someone whom no import made, and whom no undoing may take.
        target.imported_names.update(was_new=False)
    names.update(player=target, was_new=False)
    seats.update(player=target)
    for pk, matches in uploads.values_list("pk", "matches"):
        if keys := [key for key, player in matches.items() if player == source.pk]:
            Upload.objects.filter(pk=pk).update(matches=matches | dict.fromkeys(keys, target.pk))
