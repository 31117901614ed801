"""What a day's deals are, and the table at which they are played."""

from datetime import UTC, date

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import DealSet

GAME = "president"
DEALS = 5
OPTIONS = {"rounds": DEALS, "duplicate": True}
SEAT = 0
"""The visitor's, and the expert's."""
BOTS = {"Otter": "steady", "Badger": "casual", "Heron": "steady"}
"""These levels choose by habit, and leave nothing to chance but how long they take."""


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def deals_of(day: date) -> DealSet:
    """The seed is stored, so that a new secret key does not change a day that has begun."""
    seed = salted_hmac("the daily deal", day.isoformat(), algorithm="sha256").hexdigest()
    return DealSet.objects.get_or_create(day=day, defaults={"seed": seed})[0]
