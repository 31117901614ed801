"""Planning game nights, calling them off, and answering."""

from collections.abc import Sequence
from datetime import date, time
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from leagues.actions import night_news
from leagues.actions.errors import NotAllowed
from leagues.actions.locking import lock_league
from leagues.actions.weekly import PLANNED_AHEAD as PLANNED_AHEAD
from leagues.actions.weekly import WEEK as WEEK
from leagues.actions.weekly import due, extend
from leagues.attribution import sessions_of
from leagues.ledger.outdating import night_changed
from leagues.models import GameNight, League, Reply
from leagues.sweeps import passing_over_failure


@transaction.atomic
def schedule(
    league: League,
    game: str,
    day: date,
    at: time,
    *,
    weekly: bool = False,
    note: str = "",
    by: Player | None = None,
    tell: bool = True,
    **more: Any,
) -> GameNight:
    """Planning the very same night again returns the one that is there.

    ``more`` may give ``place``, ``call_link``, ``counts_double``, ``same_deals``,
    ``seats_itself`` and ``seating``.
    """
    league = lock_league(league.pk)
    alike = league.nights.filter(game=game, time=at, weekly=weekly, note=note)
    that_day = alike.filter(day=day, cancelled=False)
    if same := that_day.filter(**more).first():
        return same
    if that_day.exists():
        raise NotAllowed("That night is planned already. Open it to change it.")
    if alike.filter(continues=True, day__iso_week_day=day.isoweekday()).exists():
        raise NotAllowed(
            "That weekly night is planned already. To start it afresh, cancel it first."
        )
    night = GameNight(league=league, game=game, day=day, time=at, note=note, **more)
    night.weekly = night.continues = weekly
    night.starts_at, night.uid = night.start_by_the_clock(), str(uuid4())
    if night.is_over:
        raise NotAllowed("That time has passed.")
    night.save()
    night_changed(league, day)
    extend(night)
    if tell:
        night_news.planned(night, by)
    return night


def extend_weekly_nights() -> None:
    """Keeps a month of each weekly night on the calendar, at the same time on the clock."""
    for night in due():
        with passing_over_failure(night):
            extend(night)


@transaction.atomic
def cancel(
    night: GameNight, *, and_later: bool = False, by: Player | None = None
) -> list[GameNight]:
    """Returns the nights that it called off. They are kept, with their answers.

    A night that is over, or on which people have played, has happened, and stays as it is.
    """
    chosen = _chosen(night, and_later)
    nights = [each for each in chosen if not (each.cancelled or has_been_played(each))]
    if and_later:
        GameNight.objects.filter(series=night.series).update(continues=False)
    if nights:
        _set_cancelled(nights, True)
        night_news.cancelled(nights, by)
    return nights


def has_been_played(night: GameNight) -> bool:
    has_begun = night.seated or timezone.now() >= night.starts_at
    return has_begun and sessions_of(night).exclude(started_at=None).exists()


@transaction.atomic
def restore(
    night: GameNight, *, and_later: bool = False, by: Player | None = None
) -> list[GameNight]:
    """Returns the nights that it put back on. With ``and_later``, a weekly plan goes on again."""
    if not (chosen := _chosen(night, and_later)):
        raise NotAllowed("That time has passed.")
    nights = [each for each in chosen if each.cancelled]
    standing = night.league.nights.filter(cancelled=False)
    for each in nights:
        if standing.filter(game=each.game, starts_at=each.starts_at, note=each.note).exists():
            raise NotAllowed("The same night has been planned again, so this one stays cancelled.")
    if nights:
        _set_cancelled(nights, False)
        night_news.restored(nights, by)
    if and_later and night.weekly:
        GameNight.objects.filter(pk=chosen[-1].pk).update(continues=True)
        extend(night)
    return nights


def _chosen(night: GameNight, and_later: bool) -> list[GameNight]:
    """As they are stored now, locked, and without any that is past."""
    league = lock_league(night.league_id)
    night.refresh_from_db()
    nights = league.nights.from_here_on(night) if and_later else league.nights.filter(pk=night.pk)
    return list(nights.not_past().select_for_update())


def _set_cancelled(nights: Sequence[GameNight], cancelled: bool) -> None:
    for night in nights:
        night.cancelled = cancelled
        save_revision(night, "cancelled")
    night_changed(nights[0].league, *(night.day for night in nights))


def save_revision(night: GameNight, *fields: str) -> None:
    """Calendars and open pages follow a night by its revision. The night must be locked."""
    night.revision, night.revised_at = night.revision + 1, timezone.now()
    night.save(update_fields=[*fields, "revision", "revised_at"])


def revise_calendar(league: League) -> None:
    """For a league that is being archived or reopened, which calls its nights off or on."""
    league.nights.not_past().update(revision=F("revision") + 1, revised_at=timezone.now())


def answer(night: GameNight, player: Player, *, coming: bool) -> None:
    if night.is_over:
        raise NotAllowed("This game night is over, or was cancelled.")
    changes = {"coming": True} if coming else {"coming": False, "checked_in": False}
    Reply.objects.update_or_create(night=night, player=player, defaults=changes)
