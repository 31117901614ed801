from django.conf import settings
from django.db import models
from django.urls import reverse

from leagues.models.leagues import League, new_token


class Claim(models.Model):
    """The personal link by which someone takes over a member who is only a name. It works once."""

    league = models.ForeignKey(League, models.CASCADE, related_name="claims")
    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="claim")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Claim to {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.token])
