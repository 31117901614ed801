"""What a round of President looks like in hindsight."""

from django.db import models

from games.models.rounds import Placing


class Review(models.Model):
    """One seat's round: the place that its deal was worth, and the better moves that it missed."""

    placing = models.OneToOneField(Placing, models.CASCADE, primary_key=True, related_name="review")
    expected_place = models.FloatField()
    lessons = models.JSONField(
        default=list,
        blank=True,
        help_text="For each: the move, counted from the deal; the better one; the places gained.",
    )

    def __str__(self) -> str:
        return f"{self.placing}, expected {self.expected_place:.1f}"

    @property
    def gain(self) -> float:
        """How many places better than expected the seat finished."""
        return self.expected_place - self.placing.place
