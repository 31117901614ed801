"""Sends the games' signals for what the journal has committed.

Listeners queue Celery tasks, at many times the cost of a move. So they are called on a thread of
their own, and the rounds that end while it rests are announced together. The end of a session
cuts the rest short, because people are waiting for the standings.
"""

import threading
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

from games import signals
from games.live.state.change import Change
from games.models import GameSession

SECONDS_OF_REST = 1


class Announcer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "announcer")
        self._untold: deque[Change] = deque()
        self._urgent = threading.Event()
        self._rests_until = 0.0

    def announce(self, changes: Iterable[Change]) -> None:
        if news := [change for change in changes if change.rounds or change.ends_session]:
            self._untold.extend(news)
            if any(change.ends_session for change in news):
                self._urgent.set()
            self._thread.submit(self._work)

    def wait_for_announcements(self) -> None:
        """Returns once the listeners have heard of everything committed so far."""
        self._urgent.set()
        self._thread.submit(self._urgent.clear).result()

    def _work(self) -> None:
        if self._untold:
            self._urgent.wait(self._rests_until - time.monotonic())
            self._urgent.clear()
            _tell_listeners([self._untold.popleft() for _ in range(len(self._untold))])
            self._rests_until = time.monotonic() + SECONDS_OF_REST


def _tell_listeners(changes: list[Change]) -> None:
    if session_ids := sorted({change.after.id for change in changes if change.rounds}):
        signals.rounds_finished.send_robust(GameSession, session_ids=session_ids)
    for change in changes:
        if change.ends_session:
            signals.session_ended.send_robust(GameSession, session_id=change.after.id)
    close_old_connections()


announcer = Announcer()
