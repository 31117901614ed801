"""Mails members a day before each game night, unless they have said no."""

import logging

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone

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
            try:
                _remind(night, player)
            except OSError as failure:
                fate = "is given up" if mail.is_permanent(failure) else "will be tried again"
                logger.error("Player %s’s reminder %s: %s", player.pk, fate, mail.describe(failure))
                if mail.code_of(failure) is None:
                    # Each of the rest would hold a thread of the worker until it timed out too.
                    return


def _remind(night: GameNight, player: Player) -> None:
    reply = Reply.objects.filter(pk=Reply.objects.get_or_create(night=night, player=player)[0].pk)
    # Claimed before it is sent: a reminder that is lost is better than one that comes twice.
    if not reply.filter(reminded=False).update(reminded=True):
        return
    context = {"night": night, "link": shareable(night.get_absolute_url())}
    subject = " ".join(f"[Card Night] {night.get_game_display()} with {night.league}".split())
    try:
        send_mail(subject, render_to_string("leagues/reminder.txt", context), None, [player.email])
    except OSError as failure:
        if not mail.is_permanent(failure):
            reply.update(reminded=False)
        raise
