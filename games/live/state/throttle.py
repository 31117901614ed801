"""Allows bursts, but not floods."""


class Throttle:
    __slots__ = ("_burst", "_checked_at", "_per_second", "_tokens")

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._checked_at = float(burst), float("-inf")

    def allows(self, now: float) -> bool:
        earned = (now - self._checked_at) * self._per_second
        self._tokens, self._checked_at = min(self._burst, self._tokens + earned), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
