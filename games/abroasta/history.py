"""Abroasta in a session's history: its chart, its replay and its review."""

from itertools import accumulate

from django.utils.translation import gettext

from games.abroasta import awards, stats
from games.abroasta.review.accounts import review_time
from games.charts import LineChart, Point, Series
from games.parts.history import History, OpenHand
from games.rules.abroasta.game import Abroasta
from games.rules.abroasta.options import Options
from games.rules.game import Game
from games.sheets import SheetPage, avatar_of


def totals_chart(page: SheetPage, family_friendly: bool) -> LineChart:
    shown, series = [min(page.placings) - 1, *page.placings], []
    for n, seat in page.seats.items():
        if not any(n in played for played in page.placings.values()):
            continue
        scores = (played[n].score or 0 if n in played else 0 for played in page.placings.values())
        sums = accumulate(scores, initial=page.brought_forward.get(n, 0))
        points = [Point(c, s, str(s)) for c, s in enumerate(sums)]
        series.append(Series(seat.name, points, avatar_of(seat)))
    question = gettext("Who stayed furthest from the limit?")
    limit = page.session.options.get("limit", Options.limit)
    return LineChart.by_round(question, shown, series, limit=limit)


def open_hands(dealt: Game, now: Game) -> list[OpenHand]:
    assert isinstance(now, Abroasta)
    return [OpenHand(seat, tuple(filter(None, now.hands[seat]))) for seat in dealt.playing]


HISTORY = History(
    count_stats=stats.count,
    chart=totals_chart,
    open_hands=open_hands,
    review_time=review_time,
    awards=awards.CONTESTS,
)
