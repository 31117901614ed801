"""What a table keeps in memory alone. A restart forgets it, and the game loses nothing."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

from games.bots.plan import Plan
from games.live.state.fairness import LEVEL, Handicap
from games.live.state.throttle import Throttle
from games.rules.game import Game, Move, Wait
from games.rules.messages import Message


class Alarm(NamedTuple):
    due: float
    ring: Callable[[], None]
    """It must remove its own cause."""


class Thought(NamedTuple):
    """A quick plan, and perhaps a search for a better one."""

    plan: Plan
    search: Future[Plan | None] | None = None

    @property
    def finished(self) -> bool:
        return self.search is None or self.search.done()

    def best_so_far(self) -> Move:
        if self.search and self.search.done() and not self.search.exception():
            return (self.search.result() or self.plan).move
        return self.plan.move


class Planned(NamedTuple):
    """A move that will be made later."""

    due: float
    seat: int
    move: Move
    by: str | None


class Advice(NamedTuple):
    """A hint that someone is waiting for."""

    person: int
    thought: Thought
    hint: Callable[[Move], Message]
    next_look: float
    deadline: float


@dataclass
class Timers:
    """The running clocks. Replacing this starts them all afresh."""

    moment: str = ""
    racing: bool = False
    since: dict[Wait, float] = field(default_factory=dict)
    bots: dict[int, tuple[float, Thought]] = field(default_factory=dict)
    """When each will move, and what it has in mind."""
    advice: Advice | None = None
    spent: dict[Wait, float] = field(default_factory=dict)
    """How long each clock had run when the table was paused."""
    unlimited: frozenset[Wait] = frozenset()
    deferred: Planned | None = None
    """A move that was accepted, and waits for a count or a pause for effect."""
    hinted: Wait | None = None


@dataclass
class Race:
    handicap: Handicap = LEVEL
    recent: deque[tuple[float, Game]] = field(default_factory=lambda: deque(maxlen=64))
    """Earlier states, each with the time at which it was overtaken."""
    locked_until: dict[int, float] = field(default_factory=dict)
    jumped_at: dict[int, float] = field(default_factory=dict)
    """When each seat last slapped before the finisher had."""
    last_due: dict[int | None, float] = field(default_factory=dict)
    won_at: dict[int, float] = field(default_factory=dict)
    """When each seat got its pile."""
    margins: dict[int, int] = field(default_factory=dict)
    """For each seat that won a close slap, by how many milliseconds."""
    slaps_lost: Counter[int] = field(default_factory=Counter)
    shouted: bool = False


class Order(NamedTuple):
    """A drink or a refill that its target has yet to acknowledge."""

    type: str
    giver: int
    target: int


@dataclass
class Party:
    orders: tuple[Order, ...] = ()
    bot_order: Planned | None = None
    bot_order_round: int = 0
    """How many rounds were finished when a bot last had its chance to give an order."""
    ordering: dict[int, Throttle] = field(
        default_factory=lambda: defaultdict(lambda: Throttle(per_second=0.1, burst=3))
    )
    talking: dict[int, Throttle] = field(
        default_factory=lambda: defaultdict(lambda: Throttle(per_second=1, burst=6))
    )


class Motion(NamedTuple):
    """At a club's table: to remove a seat's player or, with no seat, to end the session."""

    seat: int | None
    votes: frozenset[int]
