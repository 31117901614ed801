"""Background work that could not be done, so that sweeps pass it by and pages can say so."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from games.models.rounds import Round

FIRST_WAIT = timedelta(minutes=1)
DOUBLINGS = 11
"""Which makes the longest wait about a day and a half."""


class RoundFailureQuerySet(models.QuerySet["RoundFailure"]):
    def note(self, finished: Round, job: str) -> None:
        failure, _ = self.get_or_create(round=finished, job=job)
        failure.retry_at = timezone.now() + FIRST_WAIT * 2 ** min(failure.tries, DOUBLINGS)
        failure.tries += 1
        failure.save()

    def waiting(self) -> Self:
        return self.filter(retry_at__gt=timezone.now())


class RoundFailure(models.Model):
    """A job that raised on a round. It means nothing once the job has succeeded."""

    class Job(models.TextChoices):
        STATS = "stats"
        REVIEW = "review"

    round = models.ForeignKey(Round, models.CASCADE, related_name="failures", db_index=False)
    job = models.CharField(max_length=10, choices=Job)
    tries = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(default=timezone.now, help_text="No sweep tries it sooner.")

    objects = RoundFailureQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "job"], name="one_failure_a_job")]

    def __str__(self) -> str:
        return f"{self.round}: {self.job}"
