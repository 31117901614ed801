"""What a table calls those who have no seat."""

from games.access.people import Person
from games.live.state.likeness import likeness, told_apart
from games.live.state.table import Table


class Names:
    """A watcher is named only when first shown or heard, so a silent crowd costs nothing.

    The name stays theirs when they go, since their lines may still be in the chat. They give it
    up only to a player.
    """

    def __init__(self) -> None:
        self.known: dict[int, Person] = {}
        """Everyone who has been named, as last heard of."""
        self.changes = 0
        self._given: dict[int, str] = {}
        self._taken: set[str] = set()

    def note(self, person: Person) -> None:
        before = self.known.get(person.id, person)
        self.known[person.id] = person
        self.changes += before != person
        if before.name != person.name:
            self._release(person.id)

    def of(self, person: Person, table: Table) -> str:
        self.note(person)
        if (seat := table.seat_of.get(person.id)) is not None:
            return table.names[seat]
        name = self._given.get(person.id)
        if name is None or likeness(name) in table.likenesses:
            for each in (person.id, *table.seat_of):
                self._release(each)
            name = told_apart(
                person.name, lambda key: key in self._taken or key in table.likenesses
            )
            self._given[person.id] = name
            self._taken.add(likeness(name))
        return name

    def _release(self, person: int) -> None:
        if (name := self._given.pop(person, None)) is not None:
            self._taken.remove(likeness(name))
