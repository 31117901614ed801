"""What a session's dashboard shows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from games.charts import LineChart
from games.models import Placing, Seat
from games.registry import SPECS
from games.rules.ranking import is_scored, mean_shares, totals
from games.sheets import Sheet, stats_of


class SheetRow(NamedTuple):
    place: int
    seat: Seat
    total: int | None
    percent_beaten: Fraction | None
    placings: list[Placing | None]

    @property
    def has_left(self) -> bool:
        gone = (Seat.State.LEAVING, Seat.State.LEFT)
        return self.seat.player_id is not None and self.seat.state in gone


class RoundView(NamedTuple):
    number: int
    placings: list[Placing]
    is_counted: bool

    @property
    def winners(self) -> list[str]:
        return [each.seat.name for each in self.placings if each.place == self.placings[0].place]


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
    played = {number: sheet.placings_in(number) for number in numbers}
    return [RoundView(n, each, all(map(stats_of, each))) for n, each in played.items()]


def session_chart(sheet: Sheet, numbers: Sequence[int], family_friendly: bool) -> LineChart | None:
    draw = SPECS[sheet.session.game].history.chart
    return draw(sheet, numbers, family_friendly) if draw and numbers else None
