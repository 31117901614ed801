"""An account's email address, and what a mail server's refusal means."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import Player


@transaction.atomic
def set_email(player: Player, address: str) -> None:
    """allauth keeps a list of its own, by which an old address could still reset the password."""
    player.email = address.lower()
    player.save(update_fields=["email"])
    EmailAddress.objects.filter(user=player).exclude(email=player.email).delete()
    if address:
        EmailAddress.objects.update_or_create(
            user=player, email=player.email, defaults={"primary": True}
        )


def is_permanent(failure: OSError) -> bool:
    """SMTP's codes from 500 up mean "do not send this again". Any other failure may pass."""
    return (code_of(failure) or 0) >= 500


def describe(failure: OSError) -> str:
    """For the log. A server's own words are left out, since they may quote an address."""
    code = code_of(failure)
    return f"the mail server answered {code}" if code else str(failure)


def code_of(failure: OSError) -> int | None:
    """The server's answer, if it gave one."""
    match failure:
        case SMTPRecipientsRefused():
            return min(code for code, _ in failure.recipients.values())
        case SMTPResponseException():
            return failure.smtp_code
    return None
