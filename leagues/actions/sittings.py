"""A night's sittings, and when one that seats itself makes its next tables."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from django.utils import timezone

from games.models import GameSession, Seat
from games.registry import SPECS
from games.rules.messages import Message
from leagues.attribution import sittings_of
from leagues.models import GameNight

BREAK = timedelta(minutes=2)
"""After a table ends, for its players to see who won and ask for more."""
LONGEST_WAIT = timedelta(minutes=15)
"""For slower tables, from when the first of the sitting ended."""
TIME_TO_START = timedelta(minutes=10)
"""A table that has not dealt by then holds up nothing."""


def is_stalled(table: GameSession) -> bool:
    return table.started_at is None and timezone.now() >= table.created_at + TIME_TO_START


def _endings(tables: list[GameSession]) -> list[datetime]:
    return [table.ended_at for table in tables if table.started_at and table.ended_at]


@dataclass(frozen=True)
class Sitting:
    """A night's latest. A rematch is its players' own affair, and no part of one."""

    number: int
    tables: list[GameSession]
    break_ends: datetime | None

    @classmethod
    def of(cls, night: GameNight) -> Self:
        numbers = sittings_of(night)
        number = max(numbers.values(), default=0)
        tables = list(GameSession.objects.filter(pk__in=numbers))
        break_ends = max((ending + BREAK for ending in _endings(tables)), default=None)
        return cls(number, [table for table in tables if numbers[table.pk] == number], break_ends)

    @property
    def in_play(self) -> list[GameSession]:
        return [table for table in self.tables if not (table.ended_at or is_stalled(table))]

    @property
    def is_in_break(self) -> bool:
        return self.break_ends is not None and timezone.now() < self.break_ends

    def was_played_by(self, players: Collection[int]) -> bool:
        """By any of them, at a table that has ended."""
        ended = [table for table in self.tables if table.started_at and table.ended_at]
        return Seat.objects.filter(session__in=ended, player__in=players).exists()

    def goes_on_without(self, player: int) -> bool:
        seats = Seat.objects.filter(session__in=self.tables, player=player)
        return bool(self.in_play) and not seats.exists()

    def number_for(self, players: Collection[int]) -> int:
        """A table of latecomers is part of the sitting that is under way."""
        if self.tables and not any(table.started_at for table in self.tables):
            return self.number
        return self.number + (not self.in_play or self.was_played_by(players))


class Awaited(StrEnum):
    START = "start"
    PLAYERS = "players"
    TABLES = "tables"
    BREAK = "break"


class Wait(NamedTuple):
    awaited: Awaited
    number: int = 0
    """Of the players who are lacking, or of the tables in play."""

    @property
    def longest(self) -> Message:
        """For which tables in play can hold up the rest."""
        minutes = LONGEST_WAIT // timedelta(minutes=1)
        return Message.plural("{count} minute", "{count} minutes", minutes)


def wait_at(night: GameNight, waiting: int) -> Wait | None:
    """What the next tables wait for, with so many players ready. Nothing, if they are due."""
    now, sitting = timezone.now(), Sitting.of(night)
    if now < night.starts_at:
        return Wait(Awaited.START)
    if (lacking := SPECS[night.game].rules.fewest - waiting) > 0:
        return Wait(Awaited.PLAYERS, lacking)
    endings = _endings(sitting.tables)
    if sitting.in_play and endings and now < min(endings) + LONGEST_WAIT:
        return Wait(Awaited.TABLES, len(sitting.in_play))
    if sitting.is_in_break:
        return Wait(Awaited.BREAK)
    return None
