"""What a player's dashboard shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from games.charts import Bar, LineChart, Point, Series
from games.parts.records import Panel, PlayerFigures
from games.registry import SPECS
from games.templatetags.figures import figure, linked, nth
from leagues.dashboards.filters import Filters
from leagues.dashboards.records import best_feat
from leagues.dashboards.standings import day_labels
from leagues.dashboards.story import (
    Opponent,
    form_of,
    nemesis_among,
    rank_in,
    seasons_won,
    victim_among,
)
from leagues.ledger.spans import SpanTally, span_tallies
from leagues.models import League, Ledger, Line, Tally
from leagues.scoring.ratings import Rating
from leagues.scoring.totals import Rivalry, Totals

FORM = 10
RATING_DAYS = 20
LEAGUES_IN_FULL = 3
"""So many of the latest played in have a rank and a rating chart."""
PLACES_APART = 8


class Rival(NamedTuple):
    pk: int
    link: str
    met: Rivalry


def player_page(
    player: Player,
    ledgers: Sequence[Ledger],
    filters: Filters,
    former: Sequence[Ledger] = (),
) -> dict[str, Any]:
    """Those of the ledgers that are ``former`` give the player's own sessions, but no rating."""
    found = span_tallies(filters.span, player=player, ledger__in=ledgers)
    by_game = {game: sum((each.totals(game) for each in found), Totals()) for game in filters.games}
    adjusted = sum(each.adjusted(filters.game) for each in found)
    totals = replace(sum(by_game.values(), Totals()), adjusted=adjusted)
    leagues = {each.pk: each.league for each in ledgers if each.league and each not in former}
    family_friendly = any(each.league.club.family_friendly for each in ledgers if each.league)
    page: dict[str, Any] = {"totals": totals, "family_friendly": family_friendly}
    if totals.sessions <= 0:
        return page

    recent = filters.narrow(player.lines.filter(counted=True, ledger__in=ledgers))
    recent = recent.defer("counts", "rivals").order_by("-day", "-started_at", "-pk")
    page["recent"] = list(recent[:FORM])
    page["places"] = _places(totals)
    rated = [each for each in found if each.after.ledger_id in leagues]
    rated.sort(key=lambda each: each.after.day, reverse=True)
    page["ratings"], page["rating_charts"] = _ratings(rated, leagues, filters)
    opponents = _opponents(totals)
    page["rivals"] = [Rival(who.pk, linked(who, filters.query), met) for who, met in opponents]
    page["story"] = {
        "form": form_of(page["recent"]),
        "nemesis": nemesis_among(opponents),
        "victim": victim_among(opponents),
        **_standing(player, [leagues[each.after.ledger_id] for each in rated], filters),
    }
    feats = player.feats.filter(ledger__in=ledgers)
    panels: dict[str, list[Panel]] = {"wide": [], "main": [], "side": []}
    for game, mine in by_game.items():
        best, latest = partial(best_feat, feats, filters.span, game), partial(_latest, recent, game)
        for panel in SPECS[game].records.player_panels(
            PlayerFigures(player, mine.counts, best, latest)
        ):
            panels[panel.column].append(panel)
    page["panels"] = panels
    return page


def _latest(lines: QuerySet[Line], game: str, most: int) -> list[int]:
    return list(lines.filter(game=game).values_list("result", flat=True)[:most])


def met_elsewhere(reader: Player, player: Player, filters: Filters) -> Rivalry:
    """The reader's own record against the player, outside any league."""
    found = span_tallies(filters.span, player=reader, ledger__player=reader)
    return sum((each.totals(filters.game) for each in found), Totals()).against(player.pk)


def _places(totals: Totals) -> list[Bar]:
    times = Counter[int]()
    for key, count in totals.counts.items():
        if key.startswith("place:"):
            times[min(int(key.partition(":")[2]), PLACES_APART + 1)] += count
    places = range(1, max(times, default=0) + 1)
    return [Bar(_place_name(place), times[place], totals.sessions) for place in places]


def _place_name(place: int) -> str:
    if place > PLACES_APART:
        return _("{place} or lower").format(place=nth(place))
    return nth(place)


def _standing(player: Player, leagues: Sequence[League], filters: Filters) -> dict[str, Any]:
    """Ranks and titles belong to whole seasons, so a filter by dates has none."""
    if filters.since or filters.until:
        return {}
    ranks = (rank_in(league, player, filters) for league in leagues[:LEAGUES_IN_FULL])
    return {"ranks": list(filter(None, ranks)), "titles": seasons_won(player, leagues, filters)}


def _opponents(totals: Totals) -> list[Opponent]:
    """By how often they have met."""
    players = Player.objects.in_bulk(totals.rivals)
    opponents = [Opponent(who, totals.rivals[pk]) for pk, who in players.items()]
    return sorted(opponents, key=lambda each: (-each.met.meetings, each.player.pk))


def reader_first(rivals: Sequence[Rival], reader: Player | None) -> list[Rival]:
    return sorted(rivals, key=lambda rival: reader is None or rival.pk != reader.pk)


def _ratings(
    rated: Sequence[SpanTally], leagues: dict[int, League], filters: Filters
) -> tuple[list[tuple[League, str, Rating]], list[tuple[LineChart, str]]]:
    now = [
        (leagues[each.after.ledger_id], SPECS[game].name, rating)
        for each in rated
        for game in filters.games
        if (rating := each.after.rating(game))
    ]
    charts = [
        (_rating_chart(each, filters), leagues[each.after.ledger_id].name)
        for each in rated[:LEAGUES_IN_FULL]
    ]
    return now, [(chart, name) for chart, name in charts if chart.series and len(chart.columns) > 1]


def _rating_chart(span_tally: SpanTally, filters: Filters) -> LineChart:
    own = Tally.objects.filter(ledger=span_tally.after.ledger_id, player=span_tally.after.player_id)
    sample = own.filter(number__in=span_tally.sample(RATING_DAYS)).only("day", "ratings")
    tallies = sorted(sample, key=lambda tally: tally.day)

    def line(game: str) -> Series:
        known = [(column, r) for column, tally in enumerate(tallies) if (r := tally.rating(game))]
        return Series(
            SPECS[game].name,
            [
                Point(c, r.mu, figure(r.mu), f"{figure(r.mu, 1)} ± {figure(r.margin, 1)}", r.margin)
                for c, r in known
            ],
        )

    columns = day_labels([tally.day for tally in tallies])
    series = [line(game) for game in filters.games]
    return LineChart(
        _("Is the rating going up?"),
        columns,
        series,
        pgettext("heads a column of days", "After"),
        from_zero=False,
    )
