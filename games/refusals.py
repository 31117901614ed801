"""The kinds of refusal that the site adds to the rules', and how a page shows one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest

from games.rules.errors import Refused
from games.words import in_words


class Forbidden(Refused, PermissionDenied):
    """Whoever asks may see this, but may not do it. Unless it is caught, the page is a 403."""


class Sealed(Forbidden):
    """It would give away deals that whoever asks may yet play."""


class Unavailable(Refused):
    """The fault is the server's, and asking again may work. Unless caught, the page is a 503."""


class AlreadyDone(Refused):
    """Things are already as they were asked to be."""


class Outdated(Refused):
    """Things have changed since the sender saw them, and they must look before it is done."""


class Stale(Refused):
    """The moment at a live table that a request answers has passed, as for the second of two taps.

    The page already shows why, so it makes no fuss.
    """


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Shows a refusal on the next page, unless it has a page of its own."""
    try:
        yield
    except (Forbidden, Unavailable):
        raise
    except AlreadyDone as news:
        messages.info(request, in_words(news))
    except Refused as refusal:
        messages.error(request, in_words(refusal))


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Shows a refusal as the form's error, so that what was typed stays."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, in_words(refusal))
