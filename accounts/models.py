import secrets
from typing import Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.avatars import DEFAULT, Avatar, dealt_avatar
from accounts.languages import offered, or_default
from accounts.names import GUEST, LONGEST_NAME, name_of_player


class Player(AbstractUser):
    """Anyone who has a place in the history. Only an account has a password."""

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        GUEST = "guest"
        NAME_ONLY = "name_only"
        DELETED = "deleted"

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ACCOUNT)
    # Both are empty until the player has chosen.
    figure = models.CharField(max_length=12, blank=True, db_default="", default="")
    colour = models.CharField(max_length=12, blank=True, db_default="", default="")
    language = models.CharField(
        max_length=35,
        blank=True,
        db_default="",
        default="",
        help_text="Empty while they follow their browser.",
    )
    browser_language = models.CharField(
        max_length=35,
        blank=True,
        db_default="",
        default="",
        help_text="That of the browser from which they last sent a form.",
    )
    four_colours = models.BooleanField(
        _("four-colour deck"), default=False, help_text=_("Blue diamonds and green clubs.")
    )
    auto_pass = models.BooleanField(
        _("pass for me when I cannot play"),
        default=False,
        help_text=_("To the others it looks like any pass."),
    )
    drink_limit = models.PositiveSmallIntegerField(
        _("most orders in a session"),
        null=True,
        blank=True,
        help_text=_("Drinks or forfeits. Leave it empty for no limit; 0 opts you out."),
    )
    table_settings = models.JSONField(
        default=dict,
        db_default={},
        blank=True,
        help_text="For each game, the set-up that they last chose for a table of their own.",
    )

    class Meta:
        verbose_name = "player"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def without_account(cls, name: str, kind: str = Kind.GUEST) -> Self:
        player = cls.unsaved_without_account(name, kind)
        player.save()
        return player

    @classmethod
    def unsaved_without_account(cls, name: str, kind: str) -> Self:
        # No sign-up form accepts a colon, so this takes nobody's username.
        player = cls(username=f"{kind}:{secrets.token_hex(8)}", display_name=name, kind=kind)
        player.set_unusable_password()
        return player

    @property
    def name(self) -> str:
        """A guest who went straight to a table of bots has not been asked for one."""
        stored = self.display_name or (GUEST if self.is_guest else self.username[:LONGEST_NAME])
        return name_of_player(stored, self.pk)

    @property
    def avatar(self) -> Avatar:
        if self.pk is None or self.kind == self.Kind.DELETED:
            return DEFAULT
        dealt = dealt_avatar(self.pk)
        return Avatar(self.figure or dealt.figure, self.colour or dealt.colour)

    @property
    def reads(self) -> str:
        """The language for what is sent to them, when no browser is asking."""
        return offered(self.language) or or_default(self.browser_language)

    @property
    def numbered_name(self) -> str:
        """For a guest who meets strangers before anyone has asked for their name."""
        return f"{GUEST} {self.pk}"

    @property
    def has_chosen_name(self) -> bool:
        """Older data may hold the stand-in for a name as if it had been typed."""
        stand_ins = ("", GUEST, self.numbered_name, self.username[:LONGEST_NAME])
        return self.display_name not in stand_ins

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Receipt(models.Model):
    """A form that has been sent, and the answer that it got. See ``accounts.repeats``."""

    key = models.CharField(max_length=64, unique=True)
    browser = models.CharField(max_length=64, help_text="A digest of the cookies that it had.")
    sender = models.CharField(max_length=64, help_text="A digest of its CSRF cookie, which lasts.")
    location = models.TextField(blank=True, help_text="Empty until the form has been carried out.")
    cookies = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Receipt {self.pk}"
