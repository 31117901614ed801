"""Opening, changing and closing seasons."""

from datetime import date, datetime, time

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import GameSession
from leagues.actions.errors import NotAllowed
from leagues.ledger.owed import refile, retally
from leagues.ledger.spans import DAY
from leagues.models import League, Ledger, Season
from leagues.models.seasons import FEWEST_MEMBERS

USUAL_LENGTH = relativedelta(months=3)


def open_first_season(league: League, first_day: date) -> None:
    ends_on = first_day + USUAL_LENGTH - DAY
    league.seasons.create(name="Season 1", starts_on=first_day, ends_on=ends_on)


def following(season: Season) -> Season:
    """An unsaved season like this one and straight after it: as many whole months, or days."""
    starts_on = season.ends_on + DAY
    months = relativedelta(starts_on, season.starts_on)
    length = starts_on - season.starts_on if months.days else months
    return Season(
        league=season.league,
        name=f"Season {season.league.seasons.count() + 1}",
        starts_on=starts_on,
        ends_on=starts_on + length - DAY,
        ranking=season.ranking,
        weekly_cap=season.weekly_cap,
        fewest_sessions=season.fewest_sessions,
        fewest_members=season.fewest_members,
        renews=season.renews,
    )


@transaction.atomic
def save_season(season: Season) -> None:
    league = League.objects.select_for_update().get(pk=season.league_id)
    others = league.seasons.exclude(pk=season.pk)
    if clash := others.filter(starts_on__lte=season.ends_on, ends_on__gte=season.starts_on).first():
        raise NotAllowed(f"These dates overlap {clash.name}.")
    if old := league.seasons.filter(pk=season.pk).first():
        _recount(old)
    season.closed = season.closed and season.ends_on < league.today()
    season.save()
    _recount(season)


@transaction.atomic
def delete_season(season: Season) -> None:
    """Its results stay, in no season."""
    if season.league.seasons.count() == 1:
        raise NotAllowed("A league needs at least one season.")
    # Or the sweep would put the season back.
    season.league.seasons.filter(ends_on=season.starts_on - DAY).update(renews=False)
    _recount(season)
    season.delete()


def _recount(season: Season) -> None:
    retally(season.league, season.starts_on)
    if season.fewest_members != FEWEST_MEMBERS:
        refile(_sessions_of(season))


def _sessions_of(season: Season) -> QuerySet[GameSession]:
    days = (season.starts_on, season.ends_on + DAY)
    start, end = (datetime.combine(day, time(), season.league.zone) for day in days)
    return season.league.club.sessions.filter(started_at__gte=start, started_at__lt=end)


def turn_seasons() -> None:
    """Follows each season that has run out with the next, and closes it once all is counted."""
    maybe_over = Season.objects.filter(closed=False, ends_on__lte=timezone.now().date())
    for season in maybe_over.select_related("league__club"):
        if season.ends_on < season.league.today():
            _turn(season)


@transaction.atomic
def _turn(season: Season) -> None:
    league = League.objects.select_for_update().get(pk=season.league_id)
    if season.renews and not league.seasons.filter(starts_on__gt=season.ends_on).exists():
        save_season(following(season))
    unsettled = Q(ended_at=None) | Q(result=None) | Q(result__owed=True)
    behind = Ledger.objects.filter(league=league, standings_from__lte=season.ends_on)
    if not _sessions_of(season).filter(unsettled).exists() and not behind.exists():
        league.seasons.filter(pk=season.pk, ends_on=season.ends_on).update(closed=True)
