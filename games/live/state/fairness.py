"""Lets the quicker hand win a race, rather than the quicker connection.

A player with a longer round trip sees each card later, and their answer arrives later still.
Holding everyone else's answers for the difference puts all in the order of their reactions.
"""

import secrets
from collections import deque
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

MOST_CREDIT = 0.25
SAMPLES = 12
FIRST_BURST = 6
"""So many pings follow each other at once, to have an estimate before the first race."""


class RoundTrips:
    """One connection's round trips, as the table's runner timed them."""

    __slots__ = ("_nonce", "_samples", "asked_at", "estimate")

    def __init__(self) -> None:
        self._samples: deque[float] = deque(maxlen=SAMPLES)
        self._nonce = ""
        self.asked_at: float | None = None
        self.estimate: float | None = None

    @property
    def wants_more(self) -> bool:
        return len(self._samples) < FIRST_BURST

    def ask(self, now: float) -> str:
        """The nonce of a new ping. Nobody can answer one before it has reached them."""
        self._nonce, self.asked_at = secrets.token_hex(4), now
        return self._nonce

    def answer(self, nonce: str, now: float) -> bool:
        if self.asked_at is None or nonce != self._nonce:
            return False
        self._samples.append(max(0, now - self.asked_at))
        self.asked_at = None
        # A slap meets the same queues as a ping, so a lower figure would wrong a jittery line.
        self.estimate = median(self._samples)
        return True


class Handicap(NamedTuple):
    """How long each seat's racing moves are held. It is fixed when a race starts."""

    credits: Mapping[int, float]
    slowest: float
    """Bots and deadlines have no connection, so they are held for all of this."""

    @classmethod
    def of(cls, round_trips: Mapping[int, float]) -> "Handicap":
        # What all share, such as the wait for a busy server, must not use up anyone's credit.
        shared = min(min(round_trips.values(), default=0), MOST_CREDIT)
        capped = {seat: min(trip, shared + MOST_CREDIT) for seat, trip in round_trips.items()}
        return cls(capped, max(capped.values(), default=0))

    def hold(self, seat: int | None) -> float:
        return 0 if seat is None else self.slowest - self.credits.get(seat, 0)


LEVEL = Handicap.of({})


def quality(round_trip: float | None) -> str:
    if round_trip is None or round_trip < 0.1:
        return "good"
    return "fair" if round_trip < MOST_CREDIT else "poor"
