"""What every game offers to tables, bots and records."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from games.rules.cards import Cards
from games.rules.events import Decree, Event, Toast
from games.rules.fields import Json
from games.rules.messages import Message


class Move(NamedTuple):
    """What a person, a bot or the clock asks for. The game turns it into an event."""

    type: str
    cards: Cards = ()
    pile: int | None = None
    target: int | None = None
    slot: int | None = None


@dataclass(frozen=True, eq=False)
class Clock:
    """How long a table waits for one kind of move. All times are in seconds."""

    move: str
    seconds: float
    not_before: float = 0
    """An earlier move is held back until then."""
    count_in: float = 0
    """The move starts a count, and takes effect at its end."""
    hint_after: float | None = None
    idle_after: int | None = None
    """So many of these in a row, made by the clock, bring in a stand-in."""
    adjustable: bool = False
    """The table's own turn clock replaces ``seconds``."""
    patient: bool = False
    """A private table waits for a connected player until the host hurries them.

    After ``hint_after`` any player may, since the host may be the one who has wandered off.
    """


class Wait(NamedTuple):
    """Something the game is waiting for. Its clock runs for as long as an equal one is due."""

    clock: Clock
    seat: int | None
    step: int


class Finish(NamedTuple):
    """How one seat ended a round."""

    seat: int
    place: int
    title: str = ""
    score: int | None = None


def fixed_chance(seed: str, rounds: int) -> Random:
    """For the deal that follows so many rounds, at every table that has this seed.

    Text is hashed to start the generator, so one deal tells nothing of the next.
    """
    return Random(f"{seed} {rounds}")


class Game(ABC):
    """A session of one game at one moment. Applying an event gives a new value.

    Its name and all its words should be ``Message``s. Other text is shown untranslated.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    fewest: ClassVar[int]
    most: ClassVar[int]
    """The most that a live table seats."""
    takes_latecomers: ClassVar[bool]
    """Whether ``Join`` and ``Leave`` are events of this game."""
    races: ClassVar[frozenset[str]] = frozenset()
    """The types of move that several seats may make at once."""
    asides: ClassVar[frozenset[str]] = frozenset()
    """The types of move that answer no turn, and so cannot be stale."""
    usual_length: ClassVar[Json] = {}
    """The options that give a session an end, if its rules do not."""

    seats: int
    """How many seats the session has had so far, those who left included."""
    rounds: int
    """How many rounds are finished."""

    @classmethod
    @abstractmethod
    def start(cls, players: int, options: Json) -> Self:
        """A session before its first deal. Refuses bad options and numbers of players."""

    @classmethod
    def most_with(cls, options: Json, founders: int) -> int:
        """The most that a table seats if so many were in its first deal. Before that, give 0."""
        return cls.most

    @classmethod
    def why_full(cls, most: int, *, started: bool) -> Message:
        return Message("The table is full: {game} seats {most}.", game=cls.name, most=most)

    @abstractmethod
    def apply(self, event: Event) -> Self:
        """The game after the event, or ``IllegalMove``."""

    @abstractmethod
    def event_for(self, seat: int, move: Move, chance: Random) -> Event:
        """The event that a move asks for: it shuffles for a deal, and finds a card its pile."""

    @abstractmethod
    def view(self, seat: int | None) -> Any:
        """What a seat may know; with no seat, what everyone may."""

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[Move]:
        """The seat's distinct choices now, asides apart."""

    @abstractmethod
    def waits(self) -> Sequence[Wait]:
        """What must happen for the game to go on."""

    @abstractmethod
    def clock_move(self, wait: Wait, chance: Random) -> tuple[int, Move]:
        """The seat and the move that the clock makes when the wait runs out."""

    @property
    @abstractmethod
    def moment(self) -> str:
        """A move names the moment it answers, and is stale once that has passed."""

    @property
    @abstractmethod
    def playing(self) -> Sequence[int]:
        """The seats in the game now, in playing order."""

    @property
    @abstractmethod
    def between_rounds(self) -> bool: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def racing(self) -> bool:
        """Whether a pause now would spoil the game."""
        return False

    @property
    def has_set_length(self) -> bool:
        """Whether stopping before the rules do is stopping early."""
        return True

    @property
    def in_last_round(self) -> bool:
        """Whether it is certain that no deal will follow the one that is being played."""
        return False

    def cry(self, seat: int) -> str:
        """What this seat has earned the right to shout now, if anything."""
        return ""

    def is_out(self, seat: int) -> bool:
        """Whether the round goes on with nothing left in it for this seat."""
        return False

    def toasts(self) -> Sequence[Toast]:
        """The drinks that house rules call for after the last move. A table may spare anyone."""
        return ()

    @property
    def decrees(self) -> Sequence[Decree]:
        """The written rules that players have added, and that still stand."""
        return ()

    @property
    def lawgiver(self) -> int | None:
        """The seat that may add one now."""
        return None

    @abstractmethod
    def finishes(self) -> Sequence[Finish]:
        """The result of the round that the last event finished, best first."""

    @abstractmethod
    def round_summary(self) -> Json:
        """That round, as ``cardnight replay --json`` prints it."""

    def summary(self) -> Json:
        """The session so far, as ``cardnight replay --json`` prints it."""
        return {}

    @abstractmethod
    def tell(self, event: Event, names: Sequence[str]) -> str:
        """The event that led to this moment, in words that give away no hidden card."""

    def tell_gently(self, event: Event, names: Sequence[str]) -> str:
        """The same, for a family-friendly table."""
        return self.tell(event, names)

    def exclaim(self, event: Event) -> str:
        """A word for the whole table, if the event that led to this moment was a surprise."""
        return ""

    def advise(self, move: Move) -> str:
        """A move as an English phrase: "play two 9s"."""
        return move.type

    @abstractmethod
    def checkpoint(self) -> Json:
        """Between rounds: all that the next deal needs from the past."""

    @classmethod
    @abstractmethod
    def resume(cls, options: Json, checkpoint: Json) -> Self:
        """The game that a checkpoint was taken from, ready for its deal."""

    def opening_deal(self, chance: Random) -> Event:
        """The first deal of a session, by a dealer drawn at random."""
        return self.event_for(chance.randrange(self.seats), Move("deal"), chance)

    def fixed_opening_deal(self, seed: str) -> Event:
        """The dealer is drawn apart, or the cards would depend on the number of seats."""
        dealer = Random(seed).randrange(self.seats)
        return self.event_for(dealer, Move("deal"), fixed_chance(seed, 0))
