"""Who may sign up, where the host has limited that to invited people."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from accounts.links import shareable

GOOD_FOR = timedelta(days=7)
_SESSION_KEY = "invited"


def may_sign_up(request: HttpRequest) -> bool:
    return not settings.INVITED_ONLY or bool(request.session.get(_SESSION_KEY))


def note_invitation(request: HttpRequest) -> None:
    """This browser has shown a link that the host or a league's organiser gave out."""
    if settings.INVITED_ONLY:
        request.session[_SESSION_KEY] = True


def sign_up_link() -> str:
    return shareable(reverse("invited", args=[_signer().sign("")]))


def is_genuine(token: str) -> bool:
    try:
        _signer().unsign(token, GOOD_FOR)
    except signing.BadSignature:
        return False
    return True


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=__name__, sep=".")
