"""What a session's dashboard shows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.charts import LineChart
from games.history.totals import totals_after
from games.live.state.table import has_made_way
from games.models import GameSession, Placing, Seat
from games.podium import Placed, Podium
from games.registry import SPECS
from games.rules.ranking import with_last
from games.sheets import Sheet, SheetPage, avatar_of, stats_of
from games.templatetags.figures import figure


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

    @property
    def in_brief(self) -> str:
        """What the place was decided by. A spreadsheet may have given the place alone."""
        if self.total is not None:
            return ngettext("{count} point", "{count} points", self.total).format(count=self.total)
        if self.percent_beaten is None:
            return ""
        return gettext("Beat {percent}%").format(percent=figure(self.percent_beaten))


class RoundView(NamedTuple):
    number: int
    placings: list[Placing]
    is_counted: bool

    @property
    def winners(self) -> list[str]:
        return [each.seat.name for each in self.placings if each.place == self.placings[0].place]


def last_round(session: GameSession) -> int:
    """Rounds are numbered without a gap, so this is also how many there are."""
    return session.rounds.order_by("-number").values_list("number", flat=True).first() or 0


def load_page(session: GameSession, numbers: Sequence[int]) -> SheetPage:
    shown = Placing.objects.filter(round__session=session, round__number__in=numbers)
    shown = shown.select_related("round", "stats").order_by("round__number", "place", "seat_id")
    # The seats are read last, so that they include anyone who sat down and played meanwhile.
    placings, seats = list(shown), session.seats.select_related("player").in_bulk()
    rounds: dict[int, dict[int, Placing]] = {}
    for placing in placings:
        placing.seat = seats[placing.seat_id]
        rounds.setdefault(placing.round.number, {})[placing.seat.number] = placing
    has_scores = any(placing.score is not None for placing in placings)
    earlier = totals_after(session, min(rounds) - 1).scores if has_scores else {}
    return SheetPage(session, {seat.number: seat for seat in seats.values()}, rounds, earlier)


def sheet_rows(page: SheetPage, last: int) -> list[SheetRow]:
    """Everyone in their order after the ``last`` round, with their placings on this page."""
    totals = totals_after(page.session, last)
    if page.session.source == GameSession.Source.IMPORTED:
        places = Sheet(page.session, dict(page.seats)).places()
    else:
        places = totals.places()
    if page.session.is_drop_in:
        places = with_last(places, {n for n, seat in page.seats.items() if has_made_way(seat)})
    shares = {} if totals.scores else totals.shares
    return [
        SheetRow(
            places[number],
            seat,
            totals.scores.get(number, seat.score),
            100 * shares[number] if number in shares else None,
            [played.get(number) for played in page.placings.values()],
        )
        for number in sorted(places, key=lambda number: (places[number], number))
        if (seat := page.seats.get(number))
    ]


def session_podium(session: GameSession, rows: Sequence[SheetRow]) -> Podium | None:
    """Nobody wins a session that is still going, or that everyone walked away from."""
    if not rows or not session.ended_at or session.status == GameSession.Status.ABANDONED:
        return None
    if session.purpose:
        return None
    return Podium.of(Placed(r.place, r.seat.name, avatar_of(r.seat), r.in_brief) for r in rows)


def round_views(page: SheetPage) -> list[RoundView]:
    played = {number: list(each.values()) for number, each in page.placings.items()}
    return [RoundView(n, each, all(map(stats_of, each))) for n, each in played.items()]


def session_chart(page: SheetPage, family_friendly: bool) -> LineChart | None:
    """Nobody rises or falls through the daily deals, since each stands alone."""
    if page.session.purpose == GameSession.Purpose.DAILY:
        return None
    draw = SPECS[page.session.game].history.chart
    return draw(page, family_friendly) if draw and page.placings else None
