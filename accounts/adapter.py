"""Where Card Night departs from allauth's defaults."""

import unicodedata
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.guests import current_player
from accounts.invitations import may_sign_up
from accounts.links import shareable
from accounts.models import Player
from accounts.names import tidy


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("That address and password do not match."),
        "email_taken": _("Another account has that address."),
        "enter_current_password": _("That is not your password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _("That was too many wrong tries. Wait five minutes."),
        "username_password_mismatch": _("That username and password do not match."),
        "username_taken": _("Someone has that username. Try another."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up keeps the name and the face that their friends know."""
        if guest := current_player(request):
            return Player(display_name=guest.display_name, **guest.avatar._asdict())
        return Player()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """It is shown until its owner chooses a name, and Django takes some gaps for letters."""
        if tidy(username) != unicodedata.normalize("NFC", username):
            raise ValidationError(gettext("A username may hold only characters that can be seen."))
        return super().clean_username(username, shallow)

    def send_password_reset_mail(
        self, user: AbstractBaseUser, email: str, context: dict[str, Any]
    ) -> None:
        """Anyone can ask for it, from any browser."""
        assert isinstance(user, Player)
        with translation.override(user.reads):
            super().send_password_reset_mail(user, email, context)

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = urlsplit(super().get_reset_password_from_key_url(key)).path
        return shareable(path, self.request)
