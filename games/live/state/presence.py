"""Who is connected to a table, and whose seat a bot is keeping warm."""

from collections import Counter

from games.access.people import Person
from games.live.state.fairness import quality
from games.live.state.viewer import Viewer


class Presence:
    """People are known here by their ids."""

    def __init__(self) -> None:
        self.viewers: dict[Viewer, None] = {}
        self.here: dict[int, Person] = {}
        self.gone_since: dict[int, float] = {}
        """When the table started to miss each seated person who is not here."""
        self.overdue: set[int] = set()
        """Those who have been gone long enough for a stand-in."""
        self.idle: set[int] = set()
        self.changes = 0
        """Counts everything that may have changed how the table shows someone."""
        self._clock_moves: Counter[int] = Counter()

    def add(self, viewer: Viewer) -> None:
        self.viewers[viewer] = None
        self.changes += 1
        if person := viewer.person:
            self.greet(person)

    def greet(self, person: Person) -> None:
        self.here[person.id] = person
        self.gone_since.pop(person.id, None)
        self.overdue.discard(person.id)
        self.changes += 1

    def discard(self, viewer: Viewer) -> None:
        self.viewers.pop(viewer, None)
        if viewer.person and not self.viewers_of(viewer.person.id):
            self.here.pop(viewer.person.id, None)
        self.changes += 1

    def answered(self, viewer: Viewer, nonce: str, now: float) -> bool:
        before = viewer.round_trips.estimate
        answered = viewer.round_trips.answer(nonce, now)
        self.changes += before is None or quality(before) != quality(viewer.round_trips.estimate)
        return answered

    def give_up_on(self, person: int) -> None:
        del self.gone_since[person]
        self.overdue.add(person)
        self.changes += 1

    def miss_nobody(self) -> None:
        self.changes += bool(self.overdue)
        self.gone_since.clear()
        self.overdue.clear()

    def viewers_of(self, person: int) -> list[Viewer]:
        return [viewer for viewer in self.viewers if viewer.person and viewer.person.id == person]

    def round_trip(self, person: int) -> float | None:
        """Of their quickest socket, so that a second, slow tab earns no credit."""
        estimates = (viewer.round_trips.estimate for viewer in self.viewers_of(person))
        return min((seconds for seconds in estimates if seconds is not None), default=None)

    def has_stand_in(self, person: int) -> bool:
        return person in self.overdue or person in self.idle

    def clock_moved_for(self, person: int, idle_after: int) -> None:
        self._clock_moves[person] += 1
        if self._clock_moves[person] >= idle_after:
            self.idle.add(person)
            self.changes += 1

    def tapped(self, person: int) -> None:
        self._clock_moves.pop(person, None)
        self.changes += person in self.idle
        self.idle.discard(person)
