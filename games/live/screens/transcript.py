"""What a table remembers of its feed, for whoever connects next."""

from collections import deque
from collections.abc import Iterable
from heapq import merge
from itertools import count
from typing import NamedTuple

from accounts.avatars import Avatar
from games.live.state.feed import FeedItem
from games.live.state.room import Room

LINES_KEPT = {"move": 50, "news": 10, "chat": 50, "reaction": 10}
"""Of each kind, so that neither a race nor a round of applause pushes out what was said."""


class Speaker(NamedTuple):
    name: str
    avatar: Avatar


class Line(NamedTuple):
    number: int
    item: FeedItem
    speaker: Speaker | None


class Transcript:
    def __init__(self, items: Iterable[FeedItem]) -> None:
        self._numbers = count(1)
        self._kept: dict[str, deque[tuple[int, FeedItem]]] = {
            kind: deque(maxlen=most) for kind, most in LINES_KEPT.items()
        }
        self._speakers: dict[int, Speaker | None] = {}
        """As their lines were last shown. Nobody, for someone who has been removed."""
        self._checked_against: object = None
        for item in items:
            self._keep(item)

    def take_news(self, room: Room) -> list[Line]:
        for item in room.feed:
            if item.person:
                self._speakers[item.person] = _speaker(room, item.person)
        return self._lines([self._keep(item) for item in room.feed])

    def everything(self) -> list[Line]:
        return self._lines(merge(*self._kept.values()))

    def revise(self, room: Room) -> bool:
        """Whether lines that were shown are now wrong: their speaker has changed, or is removed."""
        if (state := (room.table, room.names.changes)) == self._checked_against:
            return False
        self._checked_against, before = state, self._speakers
        people = {item.person for kept in self._kept.values() for _, item in kept if item.person}
        self._speakers = {person: _speaker(room, person) for person in sorted(people)}
        return any(speaker != before[person] for person, speaker in self._speakers.items())

    def _keep(self, item: FeedItem) -> tuple[int, FeedItem]:
        numbered = next(self._numbers), item
        self._kept[item.kind].append(numbered)
        return numbered

    def _lines(self, numbered: Iterable[tuple[int, FeedItem]]) -> list[Line]:
        lines = (Line(number, item, self._speakers.get(item.person)) for number, item in numbered)
        return [line for line in lines if line.speaker or not line.item.person]


def _speaker(room: Room, pk: int) -> Speaker | None:
    person = room.person(pk)
    if person is None or pk in room.table.barred:
        return None
    return Speaker(room.name_of(person), person.avatar)
