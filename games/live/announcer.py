"""Sends the games' signals for what the journal has committed.

Listeners queue Celery tasks, at several times the cost of a move. So they are called on a thread
of their own, and the rounds that end while it rests are announced together.
"""

import threading
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

from games import signals
from games.live.change import Change
from games.models import GameSession

SECONDS_OF_REST = 0.25

_thread = ThreadPoolExecutor(1, "announcer")
_untold: deque[Change] = deque()
_awaited = threading.Event()


def announce(changes: Iterable[Change]) -> None:
    if news := [change for change in changes if change.rounds or change.ends_session]:
        _untold.extend(news)
        _thread.submit(_tell_listeners)


def _tell_listeners() -> None:
    changes = [_untold.popleft() for _ in range(len(_untold))]
    if not changes:
        return
    if session_ids := sorted({change.after.id for change in changes if change.rounds}):
        signals.rounds_finished.send_robust(GameSession, session_ids=session_ids)
    for change in changes:
        if change.ends_session:
            signals.session_ended.send_robust(GameSession, session_id=change.after.id)
    close_old_connections()
    _awaited.wait(SECONDS_OF_REST)


def wait_for_announcements() -> None:
    """Returns once the listeners have heard of everything committed so far."""
    _awaited.set()
    _thread.submit(_awaited.clear).result()
