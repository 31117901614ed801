"""What lets a television show a table or a score sheet that it could not find by itself."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.languages import language_name, or_default
from games.models.sessions import GameSession

PAIRING_CODE_LENGTH = 6


class Pairing(models.Model):
    """It begins as a code on a television. Whoever confirms that code says what it shows."""

    token = models.CharField(max_length=32, unique=True, help_text="Kept in its browser's session.")
    code = models.CharField(max_length=PAIRING_CODE_LENGTH, unique=True)
    code_expires_at = models.DateTimeField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="pairings"
    )
    session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="pairings"
    )
    confirmed_at = models.DateTimeField(null=True, blank=True)
    language = models.CharField(
        max_length=35, db_default="en-gb", default="en-gb", help_text="Once it is confirmed."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(player=None, session=None, confirmed_at=None)
                | Q(player__isnull=False, session__isnull=False, confirmed_at__isnull=False),
                name="pairing_is_waiting_or_confirmed",
            )
        ]

    def __str__(self) -> str:
        return f"Television {self.pk}"

    @property
    def reads(self) -> str:
        return or_default(self.language)

    @property
    def language_name(self) -> str:
        return language_name(self.language)

    @property
    def spaced_code(self) -> str:
        middle = PAIRING_CODE_LENGTH // 2
        return f"{self.code[:middle]} {self.code[middle:]}"

    @property
    def has_expired(self) -> bool:
        """Only a code does. Once it is confirmed, the pairing lasts until something ends it."""
        return self.confirmed_at is None and self.code_expires_at <= timezone.now()
