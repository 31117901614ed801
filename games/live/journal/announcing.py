"""Sends the games' signals for what the journal has committed.

Listeners queue Celery tasks, at many times the cost of a move. So they are called on a thread of
their own, and the rounds that end while it rests are announced together. The end of a session
cuts the rest short, because people are waiting for the standings. While this process is busy
the rest goes on for up to a minute, since the tasks would take their time from play.
"""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

from games import signals
from games.live.state.change import Change
from games.models import GameSession

SECONDS_OF_REST, MOST_RESTS = 1, 60
FLAT_OUT = 0.45
"""A share of one core. On a machine with only one, the worker may be taking the other half."""


class Announcer:
    def __init__(self, cpu_time: Callable[[], float] = time.process_time) -> None:
        self._thread, self._cpu_time = ThreadPoolExecutor(1, "announcer"), cpu_time
        self._lock, self._urgent = threading.Lock(), threading.Event()
        self._with_rounds: set[int] = set()
        self._ended: list[int] = []
        self._rests_until = 0.0

    def announce(self, changes: Iterable[Change]) -> None:
        if news := [change for change in changes if change.rounds or change.ends_session]:
            with self._lock:
                is_at_work = bool(self._with_rounds or self._ended)
                self._with_rounds.update(change.after.id for change in news if change.rounds)
                self._ended += [change.after.id for change in news if change.ends_session]
                if self._ended:
                    self._urgent.set()
                if not is_at_work:
                    self._thread.submit(self._work)

    def wait_for_announcements(self) -> None:
        """Returns once the listeners have heard of everything committed so far."""
        self._urgent.set()
        self._thread.submit(self._urgent.clear).result()

    def _work(self) -> None:
        self._rest()
        with self._lock:
            self._urgent.clear()
            with_rounds, self._with_rounds = sorted(self._with_rounds), set()
            ended, self._ended = self._ended, []
        if with_rounds:
            signals.rounds_finished.send_robust(GameSession, session_ids=with_rounds)
        for session_id in ended:
            signals.session_ended.send_robust(GameSession, session_id=session_id)
        close_old_connections()
        self._rests_until = time.monotonic() + SECONDS_OF_REST

    def _rest(self) -> None:
        """A round that ends at a quiet time is announced at once."""
        for _ in range(MOST_RESTS if time.monotonic() < self._rests_until else 0):
            used = self._cpu_time()
            cut_short = self._urgent.wait(SECONDS_OF_REST)
            if cut_short or self._cpu_time() - used < FLAT_OUT * SECONDS_OF_REST:
                return


announcer = Announcer()
