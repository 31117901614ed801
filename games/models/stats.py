"""What the moves of a round add to its placings."""

from django.db import models

from games.models.rounds import Placing


def _figure(meaning: str = "") -> "models.PositiveIntegerField[int | None, int | None]":
    return models.PositiveIntegerField(null=True, blank=True, help_text=meaning)


class RoundStats(models.Model):
    """One seat's round at a live table. A figure that does not apply is null, never zero."""

    placing = models.OneToOneField(Placing, models.CASCADE, primary_key=True, related_name="stats")

    title_before = models.CharField(max_length=20, blank=True)
    tricks_won = _figure()
    passes = _figure()
    twos = _figure()
    move_ms = _figure("The median time over a play or a pass.")
    orders_given = models.JSONField(default=dict, blank=True, help_text="How many, to each seat.")
    orders_received = _figure()
    skips = _figure("Plays that skipped someone.")
    clears = _figure("Tricks won by completing a four.")
    revolutions = _figure()
    drops = _figure("One, for being sent to the bottom by finishing on a 2.")
    jokers = _figure()
    eights = _figure("Tricks cleared with 8s.")
    falls = _figure("One, for falling as President when someone else was first out.")
    socials = _figure("Plays of the social rank.")
    toasts = _figure("Drinks that house rules asked of the seat.")

    cards_laid = _figure()
    cards_left = _figure()
    race_ms = _figure("From go to the last card.")
    pile = _figure("The size of the pile slapped.")
    slap_ms = _figure("From when the seat could first slap.")
    slaps_lost = _figure()
    fours = _figure("How many 4♣ were charged.")

    class Meta:
        verbose_name_plural = "round stats"

    def __str__(self) -> str:
        return str(self.placing)

    @property
    def orders(self) -> int:
        return sum(self.orders_given.values())

    @property
    def pace(self) -> float | None:
        """Cards laid in a minute of racing."""
        if self.cards_laid is None or not self.race_ms:
            return None
        return 60_000 * self.cards_laid / self.race_ms
