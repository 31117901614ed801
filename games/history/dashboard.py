"""What a session's dashboard shows."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from games.charts import LineChart, Point, Series
from games.models import Placing, Seat
from games.rules.abroasta.options import Options
from games.rules.president.titles import Title
from games.rules.ranking import is_scored, mean_shares, totals
from games.sheets import Sheet, stats_of
from games.templatetags.titles import SIGNS, title_name


class SheetRow(NamedTuple):
    place: int
    seat: Seat
    total: int | None
    percent_beaten: Fraction | None
    placings: list[Placing | None]


class RoundView(NamedTuple):
    number: int
    placings: list[Placing]
    has_stats: bool

    @property
    def winners(self) -> list[Seat]:
        return [each.seat for each in self.placings if each.place == self.placings[0].place]


def sheet_rows(sheet: Sheet, numbers: Sequence[int]) -> list[SheetRow]:
    """Everyone in their order for the whole session, with their placings in these rounds."""
    rounds, places = sheet.rounds, sheet.places()
    sums = totals(rounds) if is_scored(rounds) else {}
    shares = {} if sums else mean_shares(rounds)
    return [
        SheetRow(
            places[seat],
            sheet.seats[seat],
            sums.get(seat, sheet.seats[seat].score),
            100 * shares[seat] if seat in shares else None,
            [sheet.placings[number].get(seat) for number in numbers],
        )
        for seat in sorted(places, key=lambda seat: (places[seat], seat))
    ]


def round_views(sheet: Sheet, numbers: Sequence[int]) -> list[RoundView]:
    played = {number: list(sheet.placings[number].values()) for number in numbers}
    return [RoundView(n, each, all(map(stats_of, each))) for n, each in played.items()]


def session_chart(sheet: Sheet, numbers: Sequence[int], family_friendly: bool) -> LineChart | None:
    if not numbers:
        return None
    return (
        _race(sheet, numbers)
        if is_scored(sheet.rounds)
        else _hierarchy(sheet, numbers, family_friendly)
    )


def _hierarchy(sheet: Sheet, numbers: Sequence[int], family_friendly: bool) -> LineChart:
    rounds = [sheet.placings[number] for number in numbers]
    lowest = max(map(len, rounds))

    def point(column: int, placing: Placing) -> Point:
        # The last title stays on the bottom line while people come and go.
        height = lowest if placing.title == Title.ASSHOLE else placing.place
        place = str(ordinal(placing.place))
        return Point(
            column, height, place, f"{place}, {title_name(placing.title, family_friendly)}"
        )

    series = [
        Series(seat.name, [point(c, played[n]) for c, played in enumerate(rounds) if n in played])
        for n, seat in sheet.seats.items()
    ]
    top, bottom = (
        f"{SIGNS[t]} {title_name(t, family_friendly)}" for t in (Title.PRESIDENT, Title.ASSHOLE)
    )
    columns = [f"R{number}" for number in numbers]
    return LineChart("Who rose, and who fell?", columns, series, "Round", lowest, top, bottom)


def _race(sheet: Sheet, numbers: Sequence[int]) -> LineChart:
    shown, series = [numbers[0] - 1, *numbers], []
    for n, seat in sheet.seats.items():
        scores = (played[n].score or 0 if n in played else 0 for played in sheet.placings.values())
        running = dict(zip(sheet.placings, accumulate(scores), strict=True))
        sums = [running.get(number, 0) for number in shown]
        series.append(Series(seat.name, [Point(c, s, str(s)) for c, s in enumerate(sums)]))
    limit = sheet.session.options.get("limit", Options.limit)
    columns = [f"R{number}" for number in shown]
    return LineChart("Who stayed furthest from the limit?", columns, series, "Round", limit=limit)
