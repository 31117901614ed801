"""What the database holds of a live table, as immutable values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from django.conf import settings

from accounts.avatars import Avatar, bot_avatar
from accounts.names import name_of_bot
from games.access.people import Person
from games.live.state.likeness import all_told_apart, likeness
from games.models import GameSession, Seat
from games.registry import SPECS, GameSpec
from games.rules.events import Deal, Drink, Event, Go, Ready, Sweep, Toast
from games.rules.fields import Json
from games.rules.game import Finish, Game
from games.rules.messages import Message
from games.tables import Setup

Status = GameSession.Status
State = Seat.State

_CHORES = (Sweep, Ready, Go)
_DRINKS = (Drink, Toast)


class Sitter(NamedTuple):
    """Whoever has a seat: a person, or a bot of some level."""

    person: Person | None
    bot: str = ""
    bot_name: str = ""
    fills_in: bool = False
    state: str = State.SEATED
    removed: bool = False

    @property
    def present(self) -> bool:
        return self.state in Seat.PRESENT


def has_made_way(seat: Sitter | Seat) -> bool:
    return seat.fills_in and seat.state == State.LEFT


def bots_to_replace(seats: Sequence[Sitter] | Sequence[Seat]) -> int:
    """The seats that bots are only keeping warm, less the newcomers who wait for one."""
    warm = sum(seat.fills_in or seat.state == State.LEAVING for seat in seats)
    return warm - sum(seat.state == State.JOINING for seat in seats)


def why_no_room(
    table: "Table | GameSession",
    seats: Sequence[Sitter] | Sequence[Seat],
    *,
    for_person: bool = True,
    last_round: bool,
) -> Message | None:
    """Nothing, if there is room. In a waiting room, a bot makes way for a person."""
    rules, waiting = SPECS[table.game].rules, table.started_at is None
    if isinstance(table, Table):
        options, has_set_deals = table.setup.options, bool(table.seed)
    else:
        options, has_set_deals = table.options, table.deals_id is not None
    if not waiting and (table.purpose or has_set_deals):
        return Message("Nobody can join these deals once they have begun.")
    replaces_bot = table.is_drop_in and for_person and bots_to_replace(seats) > 0
    if not (waiting or rules.takes_latecomers or replaces_bot):
        return Message("This game has started. You can watch, and play in the rematch.")
    if last_round and not waiting:
        return Message("This is the last round. You can watch, and play in the rematch.")
    most = rules.most_with(options, table.founders)
    staying = [seat for seat in seats if seat.state != State.LEFT and not seat.fills_in]
    if sum(not (seat.bot and waiting and for_person) for seat in staying) >= most:
        return rules.why_full(most, started=not waiting)
    return None


@dataclass(frozen=True, eq=False)
class Table:
    """A session's row and its seats. No move changes it, unless that move ends the session."""

    id: int
    code: str
    game: str
    club: int | None
    setup: Setup
    status: str
    host: int | None
    seats: tuple[Sitter, ...]
    barred: frozenset[int]
    founders: int
    paused: bool
    rematch: int | None
    started_at: datetime | None
    ended_at: datetime | None
    attended: bool
    attended_at: datetime
    muted: frozenset[int] = frozenset()
    locked: bool = False
    admitted: frozenset[int] = frozenset()
    """Those who were here when it was locked, and so may come back."""
    watchers_chat: bool = True
    arranged: bool = False
    remembered: tuple[Person, ...] = ()
    """Those who were muted or barred when it was loaded, whom the host must be able to name."""
    purpose: str = ""
    seed: str = field(default="", repr=False)
    """The secret behind its deals, if other tables play the same ones."""

    @cached_property
    def spec(self) -> GameSpec:
        return SPECS[self.game]

    @cached_property
    def rules(self) -> type[Game]:
        return self.spec.rules

    @cached_property
    def most(self) -> int:
        return self.rules.most_with(self.setup.options, self.founders)

    @cached_property
    def is_drop_in(self) -> bool:
        """Whether the site arranged it, for people who asked to play with anyone."""
        return self.arranged and self.club is None

    @property
    def welcomes_strangers(self) -> bool:
        """Whether the site is sending people here, to take the places of bots."""
        is_on_offer = settings.PUBLIC_PLAY and self.is_drop_in and not self.locked
        return is_on_offer and any(sitter.fills_in and sitter.present for sitter in self.seats)

    @property
    def can_be_paused(self) -> bool:
        """Whoever came first to a drop-in table may not keep the others waiting."""
        return not self.is_drop_in or len(self.people) == 1

    @cached_property
    def seat_of(self) -> Mapping[int, int]:
        """The seat of each person who has ever had one here, by their id."""
        return {s.person.id: seat for seat, s in enumerate(self.seats) if s.person}

    @cached_property
    def people(self) -> Mapping[int, int]:
        """The same, for those who have not left."""
        return {person: seat for person, seat in self.seat_of.items() if self.seats[seat].present}

    @cached_property
    def arrived(self) -> Mapping[int, int]:
        """The same, without those for whom a seat is only held."""
        return {p: seat for p, seat in self.people.items() if self.seats[seat].state != State.HELD}

    @cached_property
    def newcomers(self) -> Mapping[int, int]:
        """The same, for those who wait for this round to end."""
        return {p: s for p, s in self.people.items() if self.seats[s].state == State.JOINING}

    @cached_property
    def names(self) -> tuple[str, ...]:
        """One for each seat. A name that is already taken gets a number."""
        own = (s.person.name if s.person else name_of_bot(s.bot_name) for s in self.seats)
        return all_told_apart(own)

    @cached_property
    def likenesses(self) -> frozenset[str]:
        return frozenset(map(likeness, self.names))

    @cached_property
    def avatars(self) -> tuple[Avatar, ...]:
        """One for each seat."""
        return tuple(s.person.avatar if s.person else bot_avatar(s.bot_name) for s in self.seats)

    @property
    def added_bots(self) -> int:
        """Fill-ins are not counted, since one may leave as a bot is added."""
        return sum(sitter.present for sitter in self.seats if sitter.bot and not sitter.fills_in)

    @cached_property
    def gives_hints(self) -> bool:
        is_practice = len(self.people) == 1 and self.club is None and not self.seed
        return bool(self.spec.bots.adviser) and is_practice

    @cached_property
    def _playing(self) -> Mapping[int, int]:
        return {
            p: seat for p, seat in self.people.items() if self.seats[seat].state == State.SEATED
        }

    @cached_property
    def is_all_people(self) -> bool:
        return len(self._playing) == len(self.seats)

    def playing_seat(self, person: Person | None) -> int | None:
        """The seat whose hand this person may see and play."""
        return self._playing.get(person.id) if person else None

    def was_unseated(self, person: int) -> bool:
        """Whether they were removed from a seat in the game, and not just from watching it."""
        return person in self.seat_of and self.seats[self.seat_of[person]].removed

    def why_no_room(self, *, for_person: bool, last_round: bool) -> Message | None:
        return why_no_room(self, self.seats, for_person=for_person, last_round=last_round)

    def with_seat(self, seat: int, **changes: Any) -> Self:
        sitter = self.seats[seat]._replace(**changes)
        return replace(self, seats=(*self.seats[:seat], sitter, *self.seats[seat + 1 :]))


class Progress(NamedTuple):
    """What the journal's events add up to."""

    game: Game
    events: int = 0
    round_began: int = 0
    """The number of the last deal."""
    stood_in: frozenset[int] = frozenset()
    """The seats for which a bot has made a choice since then."""
    drinks: Mapping[int, int] = MappingProxyType({})
    results: tuple[tuple[Finish, ...], ...] = ()
    """How each finished round ended."""

    def after(self, event: Event, by: str | None) -> "Progress":
        game = self.game.apply(event)
        _, number, began, stood_in, drinks, results = self
        if isinstance(event, Deal):
            began, stood_in = number, frozenset()
        elif isinstance(event, _DRINKS):
            targets = event.targets if isinstance(event, Toast) else (event.target,)
            drinks = {**drinks, **{seat: drinks.get(seat, 0) + 1 for seat in targets}}
        elif by == "bot" and event.seat is not None and not isinstance(event, _CHORES):
            stood_in |= {event.seat}
        if game.rounds > self.game.rounds:
            results = (*results, tuple(game.finishes()))
        return Progress(game, number + 1, began, stood_in, drinks, results)

    def checkpoint(self) -> Json:
        return {**self.game.checkpoint(), "drinks": sorted(self.drinks.items())}

    @classmethod
    def resume(cls, table: Table, number: int, checkpoint: Json) -> Self:
        game = table.rules.resume(table.setup.options, checkpoint)
        return cls(game, number, drinks=dict(checkpoint.get("drinks", ())))
