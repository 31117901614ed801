"""The hierarchy across nights, and who has held each title."""

from collections import defaultdict
from datetime import date
from fractions import Fraction
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from accounts.models import Player
from games.history.charts import LineChart, Point, Series
from games.history.ranking import places_by
from games.rules.president.titles import Title
from games.templatetags.figures import points
from leagues.dashboards.lens import Lens
from leagues.dashboards.standings import day_labels
from leagues.ledger.spans import DAY, stretches, tallies_on_days
from leagues.models import League
from leagues.scoring.totals import Totals

NIGHTS = 10
LINES = 8


def hierarchy_page(league: League, lens: Lens) -> dict[str, Any]:
    found = {each.after.player_id: each for each in stretches(lens.span, ledger=league.ledger)}
    players = Player.objects.in_bulk(found)
    counts = {who: each.counts("president") for who, each in found.items()}
    titles = [
        (players[who], mine["rounds"], [mine[f"title:{title}"] for title in Title])
        for who, mine in counts.items()
        if mine["rounds"] and "president" in lens.games
    ]
    titles.sort(key=lambda row: -row[2][0] / row[1])
    return {"chart": _nights(league, lens, players), "titles": titles, "ladder": list(Title)}


def _nights(league: League, lens: Lens, players: dict[int, Player]) -> LineChart | None:
    recent = lens.narrow(league.ledger.lines.filter(counted=True)).order_by("-day")
    if not (days := sorted(recent.values_list("day", flat=True).distinct()[:NIGHTS])):
        return None
    means = _nightly_means(league, lens.game, list(players), days)
    places = {day: places_by({who: -mean for who, mean in means[day].items()}) for day in days}
    worth = {who: sum(means[day].get(who, 0) for day in days) for who in players}

    def point(column: int, day: date, who: int) -> Point:
        place = str(ordinal(places[day][who]))
        detail = f"{place} of {len(places[day])} ({points(means[day][who])})"
        return Point(column, places[day][who], place, detail)

    series = [
        Series(players[who].name, [point(c, d, who) for c, d in enumerate(days) if who in means[d]])
        for who in sorted(players, key=lambda who: -worth[who])[:LINES]
    ]
    lowest = max((int(point.value) for each in series for point in each.points), default=2)
    question = "Who ruled each night?"
    return LineChart(question, day_labels(days), series, "Night", lowest, "♛ Top of the night")


def _nightly_means(
    league: League, game: str, players: list[int], days: list[date]
) -> dict[date, dict[int, Fraction]]:
    """Each player's points per session, on each day that they played."""
    edges = [days[0] - DAY, *days]
    tallies = tallies_on_days(league.ledger, players, edges)
    means: dict[date, dict[int, Fraction]] = defaultdict(dict)
    for who in players:
        running = [tallies[who, d].totals(game) if (who, d) in tallies else Totals() for d in edges]
        for day, before, after in zip(days, running, running[1:], strict=False):
            if sessions := after.sessions - before.sessions:
                means[day][who] = (after.points - before.points) / sessions
    return means
