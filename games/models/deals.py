"""Deals that several tables play, so that their results can be compared."""

import secrets
from datetime import UTC, datetime, time, timedelta

from django.db import models


def fresh_seed() -> str:
    return secrets.token_hex(32)


class DealSet(models.Model):
    """A day's daily deal, or one sitting of a duplicate night."""

    seed = models.CharField(
        max_length=64, default=fresh_seed, help_text="Secret: every deal follows from it."
    )
    day = models.DateField(null=True, blank=True, unique=True, help_text="Of a daily deal, in UTC.")

    def __str__(self) -> str:
        return f"Deals of {self.day}" if self.day else f"Deals {self.pk}"

    @property
    def day_ends_at(self) -> datetime:
        assert self.day is not None
        return datetime.combine(self.day + timedelta(days=1), time(), UTC)
