"""The hierarchy across nights, and what each game adds to it."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import lru_cache
from statistics import mean
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from games.charts import LineChart, Point, Series
from games.registry import SPECS
from games.rules.ranking import places_by
from games.templatetags.figures import local_points, nth
from leagues.dashboards.filters import Filters
from leagues.dashboards.standings import day_labels
from leagues.ledger.spans import tallies_by_player
from leagues.models import League, Line

NIGHTS = 10
LINES = 6


def hierarchy_page(league: League, filters: Filters) -> dict[str, Any]:
    found = tallies_by_player(filters.span, league.ledger)
    players = Player.objects.in_bulk(found)
    panels = [
        panel_for({players[who]: each.counts(game) for who, each in found.items()})
        for game in filters.games
        if (panel_for := SPECS[game].records.hierarchy_panel)
    ]
    return {"chart": _nights(league, filters, players), "panels": list(filter(None, panels))}


def _nights(league: League, filters: Filters, players: dict[int, Player]) -> LineChart | None:
    recent = filters.narrow(league.ledger.lines.filter(counted=True)).order_by("-day")
    if not (days := sorted(recent.values_list("day", flat=True).distinct()[:NIGHTS])):
        return None
    # Narrowed afresh: given two lower bounds, SQLite would scan from the earlier.
    lines = replace(filters, since=days[0]).narrow(league.ledger.lines.filter(counted=True))
    means = _nightly_means(lines.filter(player__in=players))
    places = {
        day: places_by({who: -float(each) for who, each in means[day].items()}) for day in days
    }
    worth = {who: sum(float(means[day].get(who, 0)) for day in days) for who in players}

    def point(column: int, day: date, who: int) -> Point:
        place = nth(places[day][who])
        detail = _("{place} of {players} ({points})").format(
            place=place, players=len(places[day]), points=local_points(means[day][who])
        )
        return Point(column, places[day][who], place, detail)

    series = [
        Series(
            players[who].name,
            [point(c, d, who) for c, d in enumerate(days) if who in means[d]],
            players[who].avatar,
        )
        for who in sorted(players, key=lambda who: -worth[who])[:LINES]
    ]
    lowest = max((int(point.value) for each in series for point in each.points), default=2)
    question = _("Who ruled each night?")
    return LineChart(
        question, day_labels(days), series, _("Night"), lowest, _("♛ Top of the night")
    )


def _nightly_means(lines: QuerySet[Line]) -> dict[date, dict[int, Fraction]]:
    """Each player's points per session, on each day that they played."""
    won: dict[tuple[date, int], list[str]] = defaultdict(list)
    for day, who, exact in lines.values_list("day", "player", "exact_points"):
        won[day, who].append(exact)
    means: dict[date, dict[int, Fraction]] = defaultdict(dict)
    for (day, who), results in won.items():
        means[day][who] = _mean(*sorted(results))
    return means


@lru_cache(maxsize=4096)
def _mean(*results: str) -> Fraction:
    """Fractions are slow, and the same few nights out come up again and again."""
    return mean(map(Fraction, results))
