"""A player's recent rounds: what their deals were worth, and what they made of them."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from django.db.models import Count, F
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext, ngettext, pgettext

from accounts.models import Player
from games.charts import LineChart, Point, Series
from games.models import Review, Seat
from games.registry import SPECS
from games.templatetags.figures import figure

SESSIONS, ROUNDS = 60, 300
"""How far back it looks, so that a long history costs no more than a short one."""
FEWEST_ROUNDS = 5
POINTS = 20


class Estimate(NamedTuple):
    """In places a round, with the margin of its 95% interval. More is better."""

    mean: float
    margin: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        freedom = len(samples) - 1
        student = 1.96 + 2.4 / freedom + 3.4 / freedom**2
        return cls(fmean(samples), student * stdev(samples) / sqrt(len(samples)))

    @property
    def sign(self) -> int:
        """Zero while chance alone could explain it."""
        return (self.mean > self.margin) - (self.mean < -self.margin)


class LuckAndSkill(NamedTuple):
    game: str
    """Its name."""
    rounds: int
    luck: Estimate
    skill: Estimate
    chart: LineChart

    @property
    def luck_verdict(self) -> str:
        return {
            1: gettext("Good hands and chairs"),
            0: gettext("About an even share"),
            -1: gettext("Poor hands and chairs"),
        }[self.luck.sign]

    @property
    def skill_verdict(self) -> str:
        return {
            1: gettext("Better than the cards"),
            0: gettext("Too close to call"),
            -1: gettext("Worse than the cards"),
        }[self.skill.sign]


def luck_and_skill(player: Player, sessions: Sequence[int]) -> LuckAndSkill | None:
    """Over sessions of one game. A round in which a bot stood in for the player is left out."""
    seats = list(Seat.objects.filter(session__in=sessions, player=player))
    own = Review.objects.filter(placing__seat__in=seats, placing__stood_in=False)
    own = own.select_related("placing__round").order_by("-placing__round__finished_at")
    own = own.annotate(game=F("placing__round__session__game"))
    counted = list(own.annotate(players=Count("placing__round__placings"))[:ROUNDS])[::-1]
    if len(counted) < FEWEST_ROUNDS:
        return None
    luck = Estimate.of([(each.players + 1) / 2 - each.expected_place for each in counted])
    skill = Estimate.of([each.gain for each in counted])
    return LuckAndSkill(SPECS[counted[-1].game].name, len(counted), luck, skill, _chart(counted))


def _chart(reviews: Sequence[Review]) -> LineChart:
    ends = range(len(reviews), FEWEST_ROUNDS - 1, -ceil(len(reviews) / POINTS))[::-1]
    columns, expected, finished = [], [], []
    for column, end in enumerate(ends):
        so_far = reviews[:end]
        worth = fmean(each.expected_place for each in so_far)
        gain, margin = Estimate.of([each.gain for each in so_far])
        place = worth - gain
        day = localtime(so_far[-1].placing.round.finished_at)
        columns.append(date_format(day, gettext("j M")))
        expected.append(Point(column, worth, figure(worth, 2)))
        detail = ngettext(
            "{place} ± {margin} over {count} round", "{place} ± {margin} over {count} rounds", end
        ).format(place=figure(place, 2), margin=figure(margin, 2), count=end)
        # The band is drawn no higher than first place.
        finished.append(Point(column, place, figure(place, 2), detail, min(margin, place - 1)))
    return LineChart(
        gettext("Finishing better than the cards deserve?"),
        columns,
        [
            Series(pgettext("a mean place", "Actual"), finished),
            Series(pgettext("a mean place", "Expected"), expected),
        ],
        heading=pgettext("heads a column of dates", "Up to"),
        places=ceil(max(point.value + point.margin for point in expected + finished)),
    )
