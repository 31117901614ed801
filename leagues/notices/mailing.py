"""One attempt at mailing a notice, and the link in it that stops the rest."""

import logging
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.signing import BadSignature, Signer
from django.template.loader import render_to_string
from django.urls import reverse

from accounts import mail
from accounts.links import shareable
from accounts.models import Player
from games.rules.messages import Message
from leagues.carriers.failures import Failure, PassingFailure, PermanentFailure
from leagues.carriers.letters import Outgoing

logger = logging.getLogger(__name__)


class MailServerDown(PassingFailure):
    """It did not so much as greet us, so no other mail would fare better."""


def send(player: Player, outgoing: Outgoing) -> None:
    server, was_greeted = get_connection(), False
    try:
        server.open()
        was_greeted = True
        server.send_messages([_letter(player, outgoing)])
    except OSError as error:
        logger.error("Mail to player %s was not sent: %s", player.pk, mail.describe(error))
        raise _failure(error, was_greeted=was_greeted) from None
    except ValueError:
        raise PermanentFailure(Message("The address cannot be written in a mail.")) from None
    finally:
        # A bad goodbye does not take back a mail that the server has accepted.
        with suppress(OSError):
            server.close()


def stop_token(player: Player) -> str:
    return _signer(player).sign(str(player.pk))


def player_of(token: str) -> Player | None:
    key = token.partition(".")[0]
    is_key = key.isascii() and key.isdigit() and len(key) < 19
    if is_key and (player := Player.objects.filter(pk=key).exclude(email="").first()):
        with suppress(BadSignature):
            _signer(player).unsign(token)
            return player
    return None


def _signer(player: Player) -> Signer:
    """A link is good only for the address that it was sent to, which may have been mistyped."""
    return Signer(sep=".", salt=f"{__name__}:{player.email}")


def _letter(player: Player, outgoing: Outgoing) -> EmailMessage:
    stop = shareable(reverse("stop_mail", args=[stop_token(player)]))
    links = {"stop": stop, "choices": shareable(reverse("notice_choices"))}
    return EmailMessage(
        settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + outgoing.title,
        render_to_string("leagues/notices/mail.txt", {"outgoing": outgoing, **links}),
        to=[player.email],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
            "Content-Language": player.reads,
        },
    )


def _failure(error: OSError, *, was_greeted: bool) -> Failure:
    if code := mail.code_of(error):
        if mail.is_permanent(error):
            return PermanentFailure(Message("The mail server refused it ({code}).", code=code))
        return PassingFailure(Message("The mail server put it off ({code}).", code=code))
    if was_greeted:
        return PassingFailure(Message("The mail server broke off."))
    return MailServerDown(Message("The mail server could not be reached."))
