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
        return f"{settings.PUBLIC_URL or _served_address()}{path}"
    return request.build_absolute_uri(path)


def _served_address() -> str:
    """The worker and the commands have no request to go by, so ``serve`` leaves them a note."""
    try:
        return settings.ADDRESS_FILE.read_text()
    except FileNotFoundError:
        return "http://127.0.0.1:8000"


def password_reset_link(player: Player, request: HttpRequest | None = None) -> str:
    keys = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return shareable(reverse("account_reset_password_from_key", kwargs=keys), request)
