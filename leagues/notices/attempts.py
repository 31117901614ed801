"""One attempt at a delivery that has been claimed, and what follows from how it went."""

import logging
from datetime import datetime, timedelta
from time import monotonic

from django.db import OperationalError
from django.utils import timezone, translation

from games.rules.messages import Message, dump_message
from leagues.carriers import chat, push
from leagues.carriers.failures import Failure, PassingFailure, SubscriptionEnded
from leagues.models import Delivery
from leagues.notices import mailing
from leagues.notices.addressing import is_still_wanted
from leagues.notices.wording import Worded

logger = logging.getLogger(__name__)

State = Delivery.State

BACK_OFF = tuple(timedelta(minutes=each) for each in (0.5, 2, 8, 30, 120, 480))
"""The wait after each failed attempt. The one after the last wait is the last."""
SLOW_SECONDS = 3
SERVER_RESTS_FOR = timedelta(seconds=30)


def attempt(delivery: Delivery) -> None:
    began = monotonic()
    try:
        if not is_still_wanted(delivery):
            _record(delivery, State.DROPPED)
            return
        _carry(delivery)
    except SubscriptionEnded:
        _record(delivery, State.DROPPED)
    except PassingFailure as failure:
        _put_off(delivery, failure)
        is_slow = monotonic() - began > SLOW_SECONDS
        _hold_back_others(delivery, failure, is_slow or isinstance(failure, mailing.MailServerDown))
    except Failure as failure:
        _record(delivery, State.FAILED, failure.reason)
    except OperationalError:
        # The database is busy or away, so nothing could be recorded either.
        raise
    except Exception:
        logger.exception("Delivery %s failed.", delivery.pk)
        _record(delivery, State.FAILED, Message("Something went wrong on this site."))
    else:
        _record(delivery, State.SENT)


def _carry(delivery: Delivery) -> None:
    reader = delivery.chat or delivery.player
    assert reader is not None
    with translation.override(reader.reads):
        outgoing = Worded(delivery.notice).outgoing(delivery.channel)
        if delivery.subscription:
            push.send(delivery.subscription, outgoing)
        elif delivery.chat:
            chat.send(delivery.chat, outgoing)
        elif delivery.player:
            mailing.send(delivery.player, outgoing)


def _put_off(delivery: Delivery, failure: PassingFailure) -> None:
    if delivery.attempts <= len(BACK_OFF):
        wait = max(BACK_OFF[delivery.attempts - 1], failure.retry_after or timedelta())
        if wait < delivery.notice.expires_at - timezone.now():
            _record(delivery, State.WAITING, failure.reason, timezone.now() + wait)
            return
    _record(delivery, State.FAILED, failure.reason)


def _hold_back_others(delivery: Delivery, failure: PassingFailure, server_is_down: bool) -> None:
    """They keep their attempts, and take this reason in case they expire while they wait."""
    waiting = Delivery.objects.filter(state=State.WAITING, server=delivery.server)
    reason, now = dump_message(failure.reason), timezone.now()
    if server_is_down:
        until = now + SERVER_RESTS_FOR
        waiting.filter(due_at__lt=until).update(due_at=until, reason=reason)
    if failure.retry_after:
        until = now + min(failure.retry_after, BACK_OFF[-1])
        alike = waiting.filter(chat=delivery.chat_id, subscription=delivery.subscription_id)
        alike.filter(due_at__lt=until).update(due_at=until, reason=reason)


def _record(
    delivery: Delivery, state: State, reason: Message | None = None, due_at: datetime | None = None
) -> None:
    """The row may have gone meanwhile, with its notice or its player."""
    Delivery.objects.filter(pk=delivery.pk).update(
        state=state, reason=dump_message(reason), due_at=due_at or delivery.due_at
    )
