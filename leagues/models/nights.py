"""Game nights, and who is coming."""

from datetime import UTC, datetime, timedelta
from typing import Self
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import GameSession
from games.models.sessions import game_choices
from leagues.models.leagues import League

REMINDER_BEFORE = timedelta(hours=24)
CHECK_IN_BEFORE = timedelta(hours=1)
OVER_AFTER = timedelta(hours=6)
NUDGE_AGAIN_AFTER = timedelta(hours=6)


class NightQuerySet(models.QuerySet["GameNight"]):
    def standing(self) -> Self:
        """Those that a sweep should act on: not cancelled, in a league that is not archived."""
        return self.filter(cancelled=False, league__club__archived_at=None)

    def ahead(self) -> Self:
        """Those to come or under way, the soonest first."""
        return self.standing().not_past()

    def from_here_on(self, night: "GameNight") -> Self:
        """This night, and the later ones of its series."""
        return self.filter(series=night.series, day__gte=night.day).order_by("day")

    def not_past(self) -> Self:
        """Those to come or under way, cancelled or not, the soonest first."""
        return self.filter(starts_at__gt=timezone.now() - OVER_AFTER).order_by("starts_at", "pk")

    def past(self) -> Self:
        """The latest first."""
        return self.filter(starts_at__lte=timezone.now() - OVER_AFTER).order_by("-starts_at", "-pk")


class GameNight(models.Model):
    class Seating(models.TextChoices):
        CHANCE = "chance", _("At random")
        RATING = "rating", _("By rating")
        MIXING = "mixing", _("Against new opponents")

    league = models.ForeignKey(League, models.CASCADE, related_name="nights")
    game = models.CharField(max_length=20, choices=game_choices)
    day = models.DateField()
    time = models.TimeField(help_text="On the league’s clock, which a weekly night keeps to.")
    starts_at = models.DateTimeField()
    note = models.CharField(max_length=200, blank=True)
    place = models.CharField(max_length=120, blank=True, db_default="", default="")
    call_link = models.URLField(max_length=500, blank=True, db_default="", default="")
    counts_double = models.BooleanField(default=False, db_default=False)
    same_deals = models.BooleanField(
        default=False, db_default=False, help_text="Whether a sitting’s tables share their deals."
    )
    seats_itself = models.BooleanField(default=False, db_default=False)
    seating = models.CharField(
        max_length=6, choices=Seating, default=Seating.MIXING, db_default=Seating.MIXING
    )
    revision = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Goes up with each change of plan."
    )
    revised_at = models.DateTimeField(default=timezone.now, db_default=Now())
    uid = models.CharField(
        max_length=47, blank=True, db_default="", default="", help_text="See calendar_uid."
    )
    usual_day = models.DateField(
        null=True, blank=True, help_text="Its day in the weekly plan, if it alone was moved."
    )
    series = models.UUIDField(default=uuid4, help_text="Shared by the nights of one weekly plan.")
    weekly = models.BooleanField(default=False)
    continues = models.BooleanField(default=False, help_text="Whether its successor is still owed.")
    cancelled = models.BooleanField(default=False)
    seated = models.BooleanField(default=False, help_text="Whether its tables have been made.")

    objects = NightQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "day"], name="one_night_a_week")]
        indexes = [models.Index(fields=["league", "starts_at"], name="league_nights")]

    def __str__(self) -> str:
        return f"{self.get_game_display()} on {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.league.slug, self.pk])

    def start_by_the_clock(self) -> datetime:
        """In UTC, where hours can be added to it on a night when the clocks change."""
        return datetime.combine(self.day, self.time, self.league.zone).astimezone(UTC)

    @property
    def calendar_uid(self) -> str:
        """Calendars know a night without a ``uid`` by its day, so moving it must store this."""
        return self.uid or f"{self.series}-{self.day}"

    @property
    def is_off(self) -> bool:
        """Cancelled, or still to come when its league was archived."""
        archived_at = self.league.archived_at
        return self.cancelled or (archived_at is not None and self.starts_at > archived_at)

    @property
    def has_call(self) -> bool:
        return bool(self.call_link) and not (self.is_past or self.is_off)

    @property
    def is_past(self) -> bool:
        return timezone.now() >= self.starts_at + OVER_AFTER

    @property
    def is_over(self) -> bool:
        return self.cancelled or self.is_past

    @property
    def is_soon(self) -> bool:
        return not self.is_over and timezone.now() >= self.starts_at - REMINDER_BEFORE

    @property
    def is_on(self) -> bool:
        return not self.is_over and timezone.now() >= self.starts_at - CHECK_IN_BEFORE


class Reply(models.Model):
    night = models.ForeignKey(GameNight, models.CASCADE, related_name="replies")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="replies")
    coming = models.BooleanField(null=True, blank=True)
    reminded = models.BooleanField(default=False)
    nudged_at = models.DateTimeField(null=True, blank=True)
    checked_in = models.BooleanField(default=False)
    table = models.ForeignKey(GameSession, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_reply")]

    def __str__(self) -> str:
        return f"{self.player} for {self.night}"
