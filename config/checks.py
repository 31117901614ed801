"""What ``check --deploy`` adds to Django's own."""

from typing import Any

from django.conf import settings
from django.core import checks


@checks.register(checks.Tags.security, deploy=True)
def rate_limits_are_on(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.RATE_LIMITS:
        return []
    problem = "CARDNIGHT_PACE is below 1, which lifts the rate limits."
    return [checks.Warning(problem, hint="Leave it unset on a public server.", id="cardnight.W001")]
