"""What screens are drawn from. Everyone at the table may know all of it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from games.access import tables as access
from games.access.people import Person
from games.live.screens.regions import Region
from games.live.state.memory import Motion, Order
from games.live.state.table import State, Table
from games.rules.game import Finish


class Nameplate(NamedTuple):
    seat: int
    name: str
    connection: str
    """``bot``, ``away``, ``poor``, ``fair`` or ``good``."""
    stand_in: bool


class Overview(NamedTuple):
    """Who is at the table and how things stand: all that an ordinary move leaves as it was."""

    table: Table
    connections: tuple[str, ...]
    stand_ins: frozenset[int]
    watchers: tuple[Person, ...]
    claimants: tuple[Person, ...]
    motions: tuple[Motion, ...]
    orders: tuple[Order, ...]
    drinks: Mapping[int, int]
    rounds: int
    between_rounds: bool
    racing: bool
    last_round: bool

    def nameplate(self, seat: int) -> Nameplate:
        sitter = self.table.seats[seat]
        gone = sitter.person is not None and sitter.state == State.LEAVING
        stand_in = gone or seat in self.stand_ins
        return Nameplate(seat, self.table.names[seat], self.connections[seat], stand_in)

    def hosts(self, person: Person | None) -> bool:
        return access.may_host(person, self.table.host)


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
        seated = self.overview.table.playing_seat(person) is not None
        return self.overview.hosts(person) or (seated and self.hinting)


class Countdown(NamedTuple):
    moment: str
    seats: tuple[int, ...]
    ends: float
    """By the server's clock, which each ping tells the page."""
    seconds: float


class Screen(Protocol):
    """A game's own regions, which fill the slots of its ``stage`` template."""

    def public(self, scene: Scene) -> Iterable[Region]: ...

    def private(self, scene: Scene, view: Any, person: Person | None) -> Iterable[Region]: ...

    def public_backdrop(self, scene: Scene) -> Iterable[Region]:
        """A backdrop is looked at again only when the overview has changed."""

    def private_backdrop(self, scene: Scene, view: Any) -> Iterable[Region]: ...
