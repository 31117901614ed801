"""A link as it goes from one screen to another: scanned, or read and typed."""

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.links import shareable


def qr_code_of(link: str) -> str:
    return segno.make_qr(link).svg_inline(omitsize=True, light="#fff", title=_("QR code"))


def address_to_type(request: HttpRequest, route: str) -> str:
    """Such as cards.example/join. A browser supplies the rest."""
    return shareable(reverse(route), request).partition("://")[2].rstrip("/")
