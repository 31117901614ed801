"""Where notices go outside the site: a player's browsers, and a league's group chats."""

from django.db import models
from django.utils import timezone

from accounts.languages import or_default
from accounts.models import Player
from leagues.models.leagues import League


class PushSubscription(models.Model):
    """One browser's address at its push service, with the keys that only it can read by."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    token = models.CharField(
        max_length=32, db_index=True, help_text="Also in the browser's session, until it logs out."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"


class GroupChat(models.Model):
    class Service(models.TextChoices):
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"
        TELEGRAM = "telegram", "Telegram"

    league = models.ForeignKey(League, models.CASCADE, related_name="group_chats")
    service = models.CharField(max_length=12, choices=Service)
    token = models.CharField(
        max_length=500, help_text="A webhook's address, or a bot's token. It is never shown."
    )
    chat_id = models.CharField(max_length=40, blank=True, help_text="Telegram's alone.")
    connected_at = models.DateTimeField(default=timezone.now)
    is_revoked = models.BooleanField(
        default=False, help_text="Whether its service has said that it does not know the token."
    )
    language = models.CharField(max_length=35, db_default="en-gb", default="en-gb")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "service"], name="one_chat_for_each_service")
        ]

    def __str__(self) -> str:
        return self.get_service_display()

    @property
    def reads(self) -> str:
        return or_default(self.language)
