"""A finished round's moves with their times, and which of that time was a person's own."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.rules.abroasta.game import CARD, OTHER_SLAPS
from games.rules.abroasta.state import State
from games.rules.abroasta.view import Phase
from games.rules.events import Event
from games.rules.record import Played

LINE_MS = 500
"""The most that a move is held for fairness, with its round trip. No event says how long it was."""
LATE_CLOCK_MS = 1000


class Beat(NamedTuple):
    event: Event
    after: State
    at: int
    by: str | None
    lost: int


class Timeline:
    """Moves are numbered from the deal. A *gap* is the time from one move to the next."""

    def __init__(self, played: Played) -> None:
        self.beats: list[Beat] = []
        for data, step in played.moves:
            assert isinstance(step.after, State)
            at, by, lost = int(data.get("at", 0)), data.get("by"), data.get("lost", 0)
            self.beats.append(Beat(step.event, step.after, at, by, lost))
        self._moves: dict[int | None, list[int]] = {}
        for number, beat in enumerate(self.beats):
            self._moves.setdefault(beat.event.seat, []).append(number)
        phases = [beat.after.phase for beat in self.beats]
        self.go, self.last_lay = phases.index(Phase.RACE), phases.index(Phase.SLAP)
        has_times = all("at" in data for data, _ in played.moves[self.go :])
        self.is_timed = has_times and self.beats[-1].at != self.beats[self.go].at
        gaps = range(self.go, len(self.beats) - 1)
        self.breaks = {gap for gap in gaps if self.is_timed and self._is_break(gap)}

    def _is_break(self, gap: int) -> bool:
        """A table that is running never outwaits its clock, so this one had paused or restarted."""
        clock = CARD if gap < self.last_lay else OTHER_SLAPS
        return not 0 <= self.between(gap, gap + 1) <= clock.seconds * 1000 + LINE_MS + LATE_CLOCK_MS

    def between(self, earlier: int, later: int) -> int:
        return self.beats[later].at - self.beats[earlier].at

    def moves_of(self, seat: int) -> Sequence[int]:
        return self._moves[seat]

    def attended(self, seat: int) -> set[int]:
        """The gaps in which the seat was its person's, and the table was running.

        No event says when a stand-in came or went. So these run from a move of the person's own to
        the seat's next, unless a stand-in made that.
        """
        gaps: set[int] = set()
        for earlier, later in pairwise(self.moves_of(seat)):
            if self.beats[earlier].by is None and self.beats[later].by != "bot":
                gaps.update(range(earlier, later))
        return gaps - self.breaks

    def was_away(self, seat: int) -> bool:
        """Whether any of the seat's time, from go to its slap, may not have been its person's."""
        gaps = range(self.go, self.moves_of(seat)[-1])
        return not (self.attended(seat) | self.breaks).issuperset(gaps)
