"""What happened in a session: its journal of events, and how each round ended."""

from django.db import models

from games.models.sessions import GameSession, Seat
from games.rules.president.titles import Title


class Event(models.Model):
    # The constraint's index serves every query, and a second one would slow every move.
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField(help_text="Its index in the game record.")
    data = models.JSONField(help_text="The event, as in the game record.")
    checkpoint = models.JSONField(
        null=True, blank=True, help_text="On a deal: the game just before it."
    )

    class Meta:
        ordering = ["session_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="one_event_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.data['type']}"


class Round(models.Model):
    """A finished round. One that was scored by hand has no events."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField(help_text="Counted from 1.")
    first_event = models.PositiveIntegerField(null=True, blank=True)
    last_event = models.PositiveIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField()

    class Meta:
        ordering = ["session_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Placing(models.Model):
    """How one seat ended one round. Together, these are the history of the hierarchy."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="placings")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="placings")
    place = models.PositiveSmallIntegerField(help_text="Counted from 1. Equal scores share one.")
    title = models.CharField(max_length=20, blank=True, choices={t.value: t.label for t in Title})
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    stood_in = models.BooleanField(default=False, help_text="Whether a bot moved for the player.")

    class Meta:
        ordering = ["round_id", "place"]
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_placing")]

    def __str__(self) -> str:
        return f"{self.seat}: {self.place}"
