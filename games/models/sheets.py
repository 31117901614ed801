"""What a session that is scored by hand has in place of a journal."""

from django.db import models

from games.models.rounds import Placing
from games.models.sessions import GameSession


class ScoreSheet(models.Model):
    session = models.OneToOneField(
        GameSession, models.CASCADE, primary_key=True, related_name="score_sheet"
    )
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")

    def __str__(self) -> str:
        return f"Score sheet {self.pk}"


class PileCount(models.Model):
    """The two figures behind an Abroasta score, kept so that either can be corrected."""

    placing = models.OneToOneField(
        Placing, models.CASCADE, primary_key=True, related_name="pile_count"
    )
    cards = models.PositiveSmallIntegerField()
    fours = models.PositiveSmallIntegerField(help_text="Copies of the 4♣ that cost a penalty.")

    def __str__(self) -> str:
        return f"{self.cards} cards"
