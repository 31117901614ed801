"""Makes an import's changes to the seasons, and takes them back."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from django.db.models import Max, Min

from leagues.actions.errors import NotAllowed
from leagues.actions.seasons import delete_season, save_season
from leagues.importing.seasons import describe, stretch
from leagues.models import Import, ImportedSession, League, Season

Change = dict[str, Any]
"""A season's ``pk``, with its description ``now`` and, unless it is new, as it ``was``."""


def add_seasons(league: League, proposed: Iterable[Change]) -> list[Change]:
    """Returns the changes that were made. One that no longer fits is passed over."""
    made = []
    for change in proposed:
        first, last = _days_of(change["now"])
        old = league.seasons.filter(pk=change["pk"]).first()
        was = describe(old) if old else None
        season = old or Season(league=league, starts_on=first, ends_on=last, renews=False)
        season.name = change["now"]["name"]
        stretch(season, [first, last])
        with suppress(NotAllowed):
            save_season(season)
            made.append({"pk": season.pk, "now": describe(season), "was": was})
    return made


def take_back_seasons(league: League) -> None:
    """For every undone import, since what one had to leave may be needed no longer."""
    for source in league.imports.filter(state=Import.State.UNDONE).order_by("-pk"):
        left = [rest for change in source.seasons if (rest := _take_back(league, change))]
        if left != source.seasons:
            league.imports.filter(pk=source.pk).update(seasons=left)


def _take_back(league: League, change: Change) -> Change | None:
    """Returns what is left of the change."""
    if (season := league.seasons.filter(pk=change["pk"]).first()) is None:
        return None
    if change["was"]:
        return _shrink(season, change)
    if describe(season) == change["now"] and not _days_in_use(season):
        with suppress(NotAllowed):
            delete_season(season)
            return None
    return change


def _shrink(season: Season, change: Change) -> Change | None:
    """As far as its results allow. What anyone has changed since stays as they set it."""
    now, was, before = dict(change["now"]), change["was"], describe(season)
    needed = [*_days_of(was), *_days_in_use(season)]
    for edge, day in (("starts_on", min(needed)), ("ends_on", max(needed))):
        if before[edge] == now[edge] != was[edge]:
            setattr(season, edge, day)
            now[edge] = str(day)
    done = _days_of(now) == _days_of(was)
    if done and season.name == now["name"]:
        season.name = was["name"]
    if season.starts_on > season.ends_on:
        return change
    try:
        if describe(season) != before:
            save_season(season)
    except NotAllowed:
        return change
    return None if done else change | {"now": now}


def _days_in_use(season: Season) -> list[date]:
    """The first and last of its results, and of imported sessions that are not yet filed."""
    span = {"day__range": (season.starts_on, season.ends_on)}
    imported = ImportedSession.objects.filter(source__league=season.league)
    return [
        day
        for rows in (season.league.results.filter(**span), imported.filter(**span))
        for day in rows.aggregate(Min("day"), Max("day")).values()
        if day
    ]


def _days_of(description: dict[str, str]) -> tuple[date, date]:
    return date.fromisoformat(description["starts_on"]), date.fromisoformat(description["ends_on"])
