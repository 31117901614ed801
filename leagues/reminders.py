"""Mails members a day before each game night, unless they have said no."""

import logging

from django.conf import settings
from django.core.mail import get_connection, send_mail
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import mail
from accounts.links import shareable
from accounts.models import Player
from leagues.models import GameNight, Reply
from leagues.models.nights import REMINDER_BEFORE

logger = logging.getLogger(__name__)


def send_reminders() -> None:
    if not settings.MAIL_IS_SET_UP:
        return
    now = timezone.now()
    soon = GameNight.objects.filter(cancelled=False, starts_at__range=(now, now + REMINDER_BEFORE))
    for night in soon.select_related("league__club"):
        members = Player.objects.filter(memberships__club=night.league.club).exclude(email="")
        done = night.replies.filter(reminded=True) | night.replies.filter(coming=False)
        for player in members.exclude(pk__in=done.values("player")):
            if not _remind(night, player):
                # Each of the rest would hold a thread of the worker until it timed out too.
                return


def _remind(night: GameNight, player: Player) -> bool:
    """Returns False if the mail server cannot be reached."""
    reply = Reply.objects.filter(pk=Reply.objects.get_or_create(night=night, player=player)[0].pk)
    # Claimed before it is sent: a reminder that is lost is better than one that comes twice.
    if not reply.filter(reminded=False).update(reminded=True):
        return True
    about = {"game": night.get_game_display(), "league": night.league}
    context = {**about, "night": night, "link": shareable(night.get_absolute_url())}
    subject = _("[Card Night] {game} with {league}").format_map(about)
    subject = " ".join(subject.split())
    text, was_greeted = render_to_string("leagues/reminder.txt", context), False
    try:
        with get_connection() as server:
            was_greeted = True
            send_mail(subject, text, None, [player.email], connection=server)
    except OSError as failure:
        reply.update(reminded=mail.is_permanent(failure))
        fate = "is given up" if mail.is_permanent(failure) else "will be tried again"
        logger.error("Player %s’s reminder %s: %s", player.pk, fate, mail.describe(failure))
        return was_greeted or mail.code_of(failure) is not None
    return True
