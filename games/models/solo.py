"""What someone who comes alone plays: the daily deal, a position again, and with anyone."""

from django.conf import settings
from django.db import models

from games.models.deals import DealSet
from games.models.rounds import Round
from games.models.sessions import GameSession


class Attempt(models.Model):
    """The one table that counts as a player's daily deal. Without a player, it is the expert's."""

    deals = models.ForeignKey(DealSet, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="attempts"
    )
    session = models.OneToOneField(GameSession, models.CASCADE, related_name="attempt")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deals", "player"], name="one_attempt_each"),
            models.UniqueConstraint(
                fields=["deals"], condition=models.Q(player=None), name="one_par"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player or 'The expert'}, {self.deals}"


class Drill(models.Model):
    """Where a table that plays one position again took it from."""

    session = models.OneToOneField(
        GameSession, models.CASCADE, primary_key=True, related_name="drill"
    )
    round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="+")
    move = models.PositiveIntegerField(help_text="The first that is not copied, from the deal.")

    def __str__(self) -> str:
        return f"{self.round}, from move {self.move}"


class Lobby(models.Model):
    """Those who ask to play a game with anyone take turns on its row, so that two at once meet."""

    game = models.CharField(max_length=20, primary_key=True)

    def __str__(self) -> str:
        return self.game
