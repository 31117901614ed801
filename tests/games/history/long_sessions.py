"""Sessions of more rounds than a test or a benchmark has time to play."""

from copy import copy
from itertools import cycle

from django.db import transaction

from games.models import Placing, Round, RoundStats
from games.sheets import load_sheets, stats_of


@transaction.atomic
def lengthen(session, rounds):
    """Repeats its rounds, with their stats and without their moves, until it has this many."""
    [sheet] = load_sheets([session])
    added = Round.objects.bulk_create(
        Round(session=session, number=number, finished_at=session.started_at)
        for number in range(sheet.next_round, rounds + 1)
    )
    placings, stats = [], []
    for finished, played in zip(added, cycle(sheet.placings.values()), strict=False):
        for old in played.values():
            placings.append(_like(old, round=finished))
            if figures := stats_of(old):
                stats.append(_like(figures, placing=placings[-1]))
    Placing.objects.bulk_create(placings)
    RoundStats.objects.bulk_create(stats)
    return session


def _like(row, **changes):
    new = copy(row)
    new.pk, new._state.adding = None, True
    for name, value in changes.items():
        setattr(new, name, value)
    return new
