"""Links that are passed from person to person."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Player


def shareable(path: str, request: HttpRequest | None = None) -> str:
    """Prefers the public address, since the sender may be browsing ``localhost``."""
    if settings.PUBLIC_URL or request is None:
        return f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{path}"
    return request.build_absolute_uri(path)


def password_reset_link(player: Player, request: HttpRequest | None = None) -> str:
    keys = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return shareable(reverse("account_reset_password_from_key", kwargs=keys), request)
