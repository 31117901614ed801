"""Seasons for the dates that a league has none for. Results outside a season reach no standings."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from datetime import date
from itertools import groupby
from typing import Any

from accounts.names import tidy
from leagues.actions.errors import NotAllowed
from leagues.actions.seasons import delete_season, save_season
from leagues.importing.reader import PaperSession
from leagues.models import League, Season
from leagues.models.seasons import season_on

LONGEST_SEASON_NAME = 40
MOST_NEW_SEASONS = 100


def propose_seasons(league: League, sessions: Sequence[PaperSession]) -> list[Season]:
    """New seasons, named as in the file's ``season`` column or else by year.

    A league with no results yet takes the file's last season, or with no such column the whole
    file, into the one that it has open: those are the standings that its organiser came to see.
    """
    seasons = list(league.seasons.all())
    labels = {session.date: tidy(session.season)[:LONGEST_SEASON_NAME] for session in sessions}
    if not (strays := [day for day in labels if season_on(day, seasons) is None]):
        return []
    proposed = []
    if len(seasons) == 1 and not league.results.exists():
        last_label = labels[max(labels)]
        others = [day for day, label in labels.items() if label != last_label]
        own = [day for day in labels if day > max(others, default=date.min)]
        stretched = _stretched(seasons[0], own, last_label)
        if (stretched.starts_on, stretched.ends_on) != (seasons[0].starts_on, seasons[0].ends_on):
            proposed, seasons = [stretched], [stretched]
        strays = [day for day in strays if season_on(day, seasons) is None]
    starts = [season.starts_on for season in seasons]
    # What comes after the latest season is left to the league's own calendar.
    past = [day for day in strays if day < starts[-1]]
    for (_, name), group in groupby(
        past, lambda day: (bisect_right(starts, day), labels[day] or str(day.year))
    ):
        days = list(group)
        proposed.append(
            Season(league=league, name=name, starts_on=days[0], ends_on=days[-1], renews=False)
        )
    if len(proposed) > MOST_NEW_SEASONS:
        return []
    return sorted(proposed, key=lambda season: season.starts_on)


def _stretched(season: Season, days: Sequence[date], name: str) -> Season:
    wider = copy(season)
    wider.name = name or season.name
    wider.starts_on, wider.ends_on = min(season.starts_on, days[0]), max(season.ends_on, days[-1])
    return wider


def describe(season: Season) -> dict[str, Any]:
    return {"name": season.name, "starts_on": str(season.starts_on), "ends_on": str(season.ends_on)}


def add_seasons(league: League, proposed: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Returns what ``take_back_seasons`` needs. One that no longer fits is passed over."""
    made = []
    for change in proposed:
        old = league.seasons.filter(pk=change["pk"]).first()
        was = describe(old) if old else None
        season = old or Season(league=league, renews=False)
        with suppress(NotAllowed):
            _save_as(season, change["now"])
            made.append({"pk": season.pk, "now": change["now"], "was": was})
    return made


def take_back_seasons(league: League, made: Iterable[dict[str, Any]]) -> None:
    """Unless an organiser has changed them since, or other results have come to need them."""
    for change in made:
        if (season := league.seasons.filter(pk=change["pk"], **change["now"]).first()) is None:
            continue
        results = league.results.filter(day__range=(season.starts_on, season.ends_on))
        if was := change["was"]:
            results = results.exclude(day__range=(was["starts_on"], was["ends_on"]))
        if not results.exists():
            with suppress(NotAllowed):
                _save_as(season, was) if was else delete_season(season)


def _save_as(season: Season, description: dict[str, Any]) -> None:
    season.name = description["name"]
    season.starts_on = date.fromisoformat(description["starts_on"])
    season.ends_on = date.fromisoformat(description["ends_on"])
    save_season(season)
