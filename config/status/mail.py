"""The test message, and how the last one fared."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts.mail import code_of
from config.status import notes
from games.rules.errors import Refused
from games.rules.messages import Message, dump_message, parse_message

FAILURE_COUNTS_FOR = timedelta(days=1)


class Trial(NamedTuple):
    at: datetime
    failure: Message | None


def send_test(address: str) -> None:
    """Raises ``Refused`` unless the mail server has taken it."""
    if not settings.MAIL_IS_SET_UP:
        raise Refused("No mail was sent, because no mail server is set up.")
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + gettext("A test message")
    try:
        send_mail(subject, gettext("Mail from Card Night reaches you."), None, [address])
    except (OSError, ValueError) as error:
        failure = _describe(error)
        notes.write(_note_name(), (timezone.now(), dump_message(failure)), FAILURE_COUNTS_FOR)
        raise Refused("The test message was not sent. {failure}", failure=failure) from error
    notes.write(_note_name(), (timezone.now(), None))


def last_trial() -> Trial | None:
    noted = notes.read(_note_name())
    return Trial(noted[0], parse_message(noted[1])) if noted else None


def _describe(error: OSError | ValueError) -> Message:
    if isinstance(error, ValueError):
        return Message("The mail settings cannot be used: {reason}", reason=str(error))
    if code := code_of(error):
        return Message("The mail server answered {code}.", code=code)
    return Message("The mail server could not be reached: {reason}", reason=str(error))


def _note_name() -> str:
    """A trial says nothing about other settings than those that it was made with."""
    parts = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    chosen = [settings.DEFAULT_FROM_EMAIL, *(getattr(settings, f"EMAIL_{part}") for part in parts)]
    return f"mail-{salted_hmac(__name__, repr(chosen), algorithm='sha256').hexdigest()[:16]}"
