"""Confirming an import or its undoing. Either is one transaction that records the work owed."""

import json
from collections.abc import Iterator
from decimal import Decimal

from django.db import transaction

from leagues.actions.errors import NotAllowed
from leagues.claims.names import add_names
from leagues.importing.cells import name_key
from leagues.importing.plan import Plan, import_history
from leagues.importing.seasons import describe
from leagues.models import Import, ImportBatch, ImportedName, League

SEATS_A_BATCH = 100


def confirm(plan: Plan, file_name: str, *, adds_seasons: bool = True) -> Import:
    if plan.problems:
        raise NotAllowed("\n".join(map(str, plan.problems)))
    if not plan.fresh:
        raise NotAllowed("The league already has every session in this file.")
    batches = list(_batches(plan))
    seasons = [{"pk": each.pk, "now": describe(each)} for each in plan.new_seasons if adds_seasons]
    with transaction.atomic():
        league = take_turn(plan.league)
        if import_history(league) != plan.history:
            raise NotAllowed("Another import came first. Look at this one again.")
        source = league.imports.create(file_name=file_name, size=len(plan.fresh), seasons=seasons)
        made = add_names(league, [match.new_name for match in plan.newcomers])
        new = {match.key: player for match, player in zip(plan.newcomers, made, strict=True)}
        ImportedName.objects.bulk_create(
            ImportedName(source=source, key=match.key, player=player, was_new=match.key in new)
            for match in plan.matches
            if (player := match.player or new.get(match.key))
        )
        ImportBatch.objects.bulk_create(ImportBatch(source=source, sessions=b) for b in batches)
    return source


@transaction.atomic
def undo(source: Import) -> None:
    published = take_turn(source.league).imports.filter(state=Import.State.PUBLISHED)
    published.filter(pk=source.pk).update(state=Import.State.UNDOING)


def take_turn(league: League) -> League:
    """Holds the league until the transaction ends, provided that no import is at work on it."""
    league = League.objects.select_for_update().get(pk=league.pk)
    if league.imports.filter(state__in=Import.BUSY).exists():
        raise NotAllowed("An import is still being worked on. Try again when it is done.")
    return league


def _batches(plan: Plan) -> Iterator[str]:
    keys = {name: name_key(name) for name in plan.reading.names}
    batch, seats = [], 0
    for session in plan.fresh:
        places = [
            (keys[name], place, _whole(session.scores.get(name)))
            for name, place in session.places.items()
        ]
        batch.append((str(session.date), session.game, places))
        seats += len(places)
        if seats >= SEATS_A_BATCH:
            yield json.dumps(batch)
            batch, seats = [], 0
    if batch:
        yield json.dumps(batch)


def _whole(score: Decimal | None) -> int | None:
    """A score is kept only for show. The place that it gave is what counts."""
    return int(score) if score is not None and score < 10**9 and score == int(score) else None
