"""The languages that the site has."""

from django.conf import settings


def offered(code: str | None) -> str:
    """The code itself, or nothing if it is not one of them, as a stored one may no longer be."""
    return code if code and code in dict(settings.LANGUAGES) else ""
