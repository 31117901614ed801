"""Everything about one live table, as the commands and the clocks find it."""

from dataclasses import replace
from random import Random
from typing import Any

from django.utils import timezone

from games.access.people import Person
from games.access.tables import may_host
from games.live.state.change import Change, Entry
from games.live.state.feed import FeedItem, Signal, told
from games.live.state.memory import Motion, Party, Race, Timers
from games.live.state.names import Names
from games.live.state.presence import Presence
from games.live.state.table import Progress, State, Status, Table
from games.live.state.viewer import CloseCode, Viewer
from games.refusals import Forbidden, Stale
from games.rules.errors import Refused
from games.rules.events import Deal, Event, dump_event
from games.rules.game import Game, fixed_chance
from games.rules.messages import Message


class Room:
    """It does no I/O: it gathers what to commit, and what to say once that is done."""

    def __init__(self, table: Table, progress: Progress | None, chance: Random) -> None:
        self.chance = chance
        self.now = 0.0
        self.presence = Presence()
        self.names = Names()
        self.party = Party()
        self.race = Race()
        self.motions: tuple[Motion, ...] = ()
        self.next_heartbeat = 0.0
        self.to_ping: list[Viewer] = []
        self.closings: list[tuple[Viewer, CloseCode]] = []
        self.go_back_to(table, progress)

    def go_back_to(self, table: Table, progress: Progress | None) -> None:
        self.table, self.progress = table, progress
        for person in table.remembered:
            self.names.note(person)
        self.timers = Timers()
        self.feed: list[FeedItem] = []
        self.signals: list[tuple[Viewer | None, Signal]] = []
        self._change = Change(table, progress, table)

    def take_change(self) -> Change:
        change, self._change = self._change, Change(self.table, self.progress, self.table)
        change.after = self.table
        return change

    @property
    def game(self) -> Game:
        if self.progress is None:
            raise Refused("The game has not started yet.")
        return self.progress.game

    @property
    def attended(self) -> bool:
        return not self.presence.here.keys().isdisjoint(self.table.people)

    @property
    def running(self) -> bool:
        return self.table.status == Status.PLAYING and not self.table.paused and self.attended

    @property
    def in_last_round(self) -> bool:
        return self.progress is not None and self.progress.game.in_last_round

    @property
    def has_automatic_seats(self) -> bool:
        """Whether a bot may be moving for any."""
        stand_ins = self.presence.overdue or self.presence.idle
        return bool(stand_ins) or not self.table.is_all_people

    @property
    def shuffler(self) -> Random:
        """The chance that makes the next deal."""
        seed = self.table.seed
        return fixed_chance(seed, self.game.rounds) if seed else self.chance

    def bot_moves_for(self, seat: int) -> bool:
        sitter = self.table.seats[seat]
        if sitter.person is None or sitter.state != State.SEATED:
            return True
        return self.presence.has_stand_in(sitter.person.id)

    def seat_of(self, person: Person) -> int:
        if (seat := self.table.playing_seat(person)) is None:
            raise Refused("You are watching, not playing.")
        return seat

    def name_of(self, person: Person) -> str:
        return self.names.of(self.person(person.id) or person, self.table)

    def as_shown(self, person: Person) -> Person:
        """Under the name that tells them apart here."""
        return person._replace(name=self.name_of(person))

    def person(self, pk: int) -> Person | None:
        """Anyone who is here, has a seat, or has been named at this table."""
        seat = self.table.seat_of.get(pk)
        sitter = None if seat is None else self.table.seats[seat].person
        return self.presence.here.get(pk) or sitter or self.names.known.get(pk)

    def require_open(self) -> None:
        if self.table.ended_at:
            raise Stale("The session is over.")

    def require(self, allowed: bool) -> None:
        """``games.access`` says whether it is. Whatever is not, is the host's to do."""
        self.require_open()
        if not allowed:
            raise Forbidden("Only the host can do that.")

    def require_host(self, person: Person) -> None:
        self.require(may_host(person, self.table))

    def update(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def record(self, event: Event, by: str | None = None, **extra: int) -> None:
        """Applies an event and notes it for the journal, or refuses it and changes nothing."""
        before, table = self.progress, self.table
        assert before is not None
        assert table.started_at is not None
        self.progress = after = before.after(event, by)
        at = max(0, round((timezone.now() - table.started_at).total_seconds() * 1000))
        data = dump_event(event) | {"at": at, **({"by": by} if by else {}), **extra}
        checkpoint = before.checkpoint() if isinstance(event, Deal) else None
        self._change.entries.append(Entry(before.events, data, checkpoint))
        self.feed.append(told(after.game, event, by, table))
        if cry := after.game.exclaim(event):
            self.signals.append((None, Signal("shout", cry, {})))
        if after.game.rounds > before.game.rounds:
            self._change.rounds.append(after)
        if after.game.over:
            self.close(Status.FINISHED)

    def close(self, status: str) -> None:
        self.update(status=status, ended_at=timezone.now(), paused=False, attended=False)
        self.motions, self.party.orders = (), ()

    def announce(self, news: Message) -> None:
        self.feed.append(FeedItem("news", news))

    def tell(self, person: int, news: Message) -> None:
        """For their eyes only, and for a moment."""
        notice = Signal("notice", news, {})
        self.signals += [(viewer, notice) for viewer in self.presence.viewers_of(person)]

    def dismiss(self, person: int, code: CloseCode) -> None:
        for viewer in self.presence.viewers_of(person):
            self.drop(viewer, code)

    def drop(self, viewer: Viewer, code: CloseCode) -> None:
        self.presence.discard(viewer)
        self.closings.append((viewer, code))
