"""Abroasta in a session's history: its chart and its replay."""

from collections.abc import Sequence
from itertools import accumulate

from django.utils.translation import gettext

from games.abroasta import stats
from games.charts import LineChart, Point, Series
from games.parts.history import History, OpenHand
from games.rules.abroasta.game import Abroasta
from games.rules.abroasta.options import Options
from games.rules.game import Game
from games.sheets import Sheet


def totals_chart(sheet: Sheet, numbers: Sequence[int], family_friendly: bool) -> LineChart:
    shown, series = [numbers[0] - 1, *numbers], []
    for n, seat in sheet.seats.items():
        scores = (played[n].score or 0 if n in played else 0 for played in sheet.placings.values())
        running = dict(zip(sheet.placings, accumulate(scores), strict=True))
        sums = [running.get(number, 0) for number in shown]
        series.append(Series(seat.name, [Point(c, s, str(s)) for c, s in enumerate(sums)]))
    question = gettext("Who stayed furthest from the limit?")
    limit = sheet.session.options.get("limit", Options.limit)
    return LineChart.by_round(question, shown, series, limit=limit)


def open_hands(dealt: Game, now: Game) -> list[OpenHand]:
    assert isinstance(now, Abroasta)
    return [OpenHand(seat, tuple(filter(None, now.hands[seat]))) for seat in dealt.playing]


HISTORY = History(count_stats=stats.count, chart=totals_chart, open_hands=open_hands)
