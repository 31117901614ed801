"""Which process runs each live table, where there are several."""

from django.db import models

from games.models.sessions import GameSession


class Lease(models.Model):
    """A takeover replaces the row, so its id is an epoch that no earlier holder can have."""

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="+")
    holder = models.CharField(max_length=32, help_text="Its address on Redis.")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Lease {self.pk} of {self.holder}"
