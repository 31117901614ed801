"""Who won each season, and how."""

from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from django.db.models import QuerySet

from games.podium import STEPS, Placed, Podium
from games.templatetags.figures import local_points
from leagues.models import League, Season, Standing

CELEBRATED_FOR = timedelta(weeks=2)
SMALLEST_LEAD = Fraction(1, 200)
"""Any less is printed as 0.00."""


def championships() -> QuerySet[Standing]:
    """The champions' rows, the latest first. Those who cannot be parted share a season."""
    won = Standing.objects.filter(season__closed=True, game="", rank=1)
    return won.select_related("season").order_by("-season__starts_on", "position")


def honours(league: League) -> QuerySet[Standing]:
    return championships().filter(season__league=league).select_related("player")


@dataclass(frozen=True)
class Crowning:
    """How a closed season ended."""

    season: Season
    top: list[Standing]
    """The rows of its first three ranks."""
    is_recent: bool

    @property
    def champions(self) -> list[Standing]:
        return [row for row in self.top if row.rank == 1]

    @property
    def names(self) -> list[str]:
        return [row.player.name for row in self.champions]

    @property
    def lead(self) -> Fraction | None:
        """Over second place."""
        second = next((row for row in self.top if row.rank == 2), None)
        lead = self.top[0].points - second.points if second else Fraction(0)
        return lead if lead >= SMALLEST_LEAD else None

    @property
    def podium(self) -> Podium:
        return Podium.of(
            Placed(row.rank, row.player.name, row.player.avatar, local_points(row.points))
            for row in self.top
            if row.rank
        )


def crowning_of(league: League, season: Season | None) -> Crowning | None:
    """``None`` until the season has closed, and if nobody was ranked in it."""
    if not (season and season.closed):
        return None
    top = list(season.standings.filter(game="", rank__lte=STEPS).select_related("player"))
    is_recent = league.today() - season.ends_on <= CELEBRATED_FOR
    return Crowning(season, top, is_recent) if top else None
