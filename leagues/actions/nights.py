"""Planning game nights, and answering."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from leagues.actions.errors import NotAllowed
from leagues.models import GameNight, League, Reply
from leagues.sweeps import passing_over_failure

WEEK = timedelta(weeks=1)
PLANNED_AHEAD = 4 * WEEK


@transaction.atomic
def schedule(
    league: League, game: str, day: date, at: time, *, weekly: bool = False, note: str = ""
) -> GameNight:
    """Planning the very same night again returns the one that is there."""
    League.objects.select_for_update().get(pk=league.pk)
    alike = league.nights.filter(game=game, time=at, weekly=weekly, note=note)
    if same := alike.filter(day=day, cancelled=False).first():
        return same
    if alike.filter(continues=True, day__iso_week_day=day.isoweekday()).exists():
        raise NotAllowed(
            "That weekly night is planned already. To start it afresh, cancel it first."
        )
    night = GameNight(league=league, game=game, day=day, time=at, note=note)
    night.weekly = night.continues = weekly
    night.starts_at = datetime.combine(day, at, league.zone)
    if night.is_over:
        raise NotAllowed("That time has passed.")
    night.save()
    _extend(night)
    return night


def extend_weekly_nights() -> None:
    """Keeps a month of each weekly night on the calendar, at the same time on the clock."""
    for night in _due():
        with passing_over_failure(night):
            _extend(night)


def _due() -> QuerySet[GameNight]:
    return GameNight.objects.filter(continues=True, starts_at__lt=timezone.now() + PLANNED_AHEAD)


@transaction.atomic
def _extend(night: GameNight) -> None:
    due = _due().filter(series=night.series)
    while last := due.select_for_update().first():
        due.filter(pk=last.pk).update(continues=False)
        GameNight.objects.create(
            league=last.league,
            game=last.game,
            day=last.day + WEEK,
            time=last.time,
            starts_at=datetime.combine(last.day + WEEK, last.time, last.league.zone),
            note=last.note,
            series=last.series,
            weekly=True,
            continues=True,
        )


def cancel(night: GameNight, *, and_later: bool = False) -> None:
    """The night is kept, so that calendars learn that it is off."""
    if and_later:
        later = GameNight.objects.filter(series=night.series, day__gte=night.day)
        later.update(cancelled=True, continues=False)
    else:
        GameNight.objects.filter(pk=night.pk).update(cancelled=True)


def answer(night: GameNight, player: Player, *, coming: bool) -> None:
    if night.is_over:
        raise NotAllowed("This game night is over, or was cancelled.")
    changes = {"coming": True} if coming else {"coming": False, "checked_in": False}
    Reply.objects.update_or_create(night=night, player=player, defaults=changes)
