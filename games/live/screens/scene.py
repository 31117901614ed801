"""What screens are drawn from. Everyone at the table may know all of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from accounts.avatars import Avatar
from games.access.people import Person
from games.access.tables import may_host, may_hurry
from games.live.screens.regions import Region
from games.live.state.memory import Motion, Order
from games.live.state.table import State, Table
from games.rules.events import Decree
from games.rules.game import Finish
from games.rules.messages import Message

CROWDS = (20, 50, 100, 200, 500, 1000)
_CONNECTION_LABELS = {
    "away": Message("Not connected"),
    "poor": Message("Connection: poor"),
    "fair": Message("Connection: fair"),
    "good": Message("Connection: good"),
}


class Nameplate(NamedTuple):
    seat: int
    name: str
    connection: str
    """``bot``, ``away``, ``poor``, ``fair`` or ``good``."""
    stand_in: bool
    avatar: Avatar
    """The person's own, even while a bot stands in for them."""

    @property
    def connection_label(self) -> str:
        return _CONNECTION_LABELS.get(self.connection, "")


class Watchers(NamedTuple):
    """A crowd is counted in round numbers, or each arrival would be news to all the rest."""

    listed: tuple[Person, ...]
    """The first few, under the names that tell them apart."""
    more_than: int | None
    """Nothing, if those are all."""

    @classmethod
    def of(cls, people: Sequence[Person], as_shown: Callable[[Person], Person]) -> "Watchers":
        passed = [size for size in CROWDS if len(people) > size]
        return cls(tuple(map(as_shown, people[: CROWDS[0]])), max(passed, default=None))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.listed)


class Overview(NamedTuple):
    """Who is at the table and how things stand: all that an ordinary move leaves as it was."""

    table: Table
    connections: tuple[str, ...]
    stand_ins: frozenset[int]
    watchers: Watchers
    claimants: tuple[Person, ...]
    motions: tuple[Motion, ...]
    orders: tuple[Order, ...]
    drinks: Mapping[int, int]
    rounds: int
    between_rounds: bool
    racing: bool
    last_round: bool
    muted: tuple[Person, ...] = ()
    barred: tuple[Person, ...] = ()
    decrees: Sequence[Decree] = ()
    lawgiver: int | None = None

    def nameplate(self, seat: int) -> Nameplate:
        sitter = self.table.seats[seat]
        gone = sitter.person is not None and sitter.state == State.LEAVING
        stand_in = gone or seat in self.stand_ins
        name, avatar = self.table.names[seat], self.table.avatars[seat]
        return Nameplate(seat, name, self.connections[seat], stand_in, avatar)

    def hosts(self, person: Person | None) -> bool:
        return may_host(person, self.table)


class Scene(NamedTuple):
    overview: Overview
    view: Any
    """The game, as a spectator sees it."""
    results: tuple[tuple[Finish, ...], ...]
    """How each finished round ended."""
    hinting: bool
    counting: bool
    margins: Mapping[int, int]
    shouted: bool

    def may_hurry(self, person: Person | None) -> bool:
        return may_hurry(person, self.overview.table, overdue=self.hinting)


class Screen(NamedTuple):
    """A game's own regions, which fill the slots of its ``table.html#stage``."""

    public: Callable[[Scene], Iterable[Region]]
    """Rendered once for all who read one language."""
    private: Callable[[Scene, Any, Person | None], Iterable[Region]]
    """For one viewer, from their seat's view."""
    public_backdrop: Callable[[Scene], Iterable[Region]] = lambda scene: ()
    """A backdrop is looked at again only when the overview has changed."""
    private_backdrop: Callable[[Scene, Any], Iterable[Region]] = lambda scene, view: ()
