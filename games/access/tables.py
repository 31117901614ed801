"""Who may find a live table, watch it, sit or talk at it, host it and call its rematch.

A running table cannot query, so what it asks is answered from a ``Person`` and a ``LiveTable``.
"""

from collections.abc import Container, Mapping
from datetime import datetime
from typing import Protocol

from accounts.models import Player
from games.access.people import Person, person_at
from games.models import GameSession, Seat
from games.rules.messages import Message
from games.tables import Setup


class LiveTable(Protocol):
    """People are known here by their ids."""

    @property
    def host(self) -> int | None: ...

    @property
    def club(self) -> int | None: ...

    @property
    def people(self) -> Mapping[int, int]: ...

    @property
    def barred(self) -> Container[int]: ...

    @property
    def muted(self) -> Container[int]: ...

    @property
    def locked(self) -> bool: ...

    @property
    def admitted(self) -> Container[int]: ...

    @property
    def watchers_chat(self) -> bool: ...

    @property
    def arranged(self) -> bool: ...

    @property
    def setup(self) -> Setup: ...

    @property
    def started_at(self) -> datetime | None: ...


def find_table(player: Player | None, code: str) -> GameSession | None:
    """The table with this code, if they may know of it."""
    tables = GameSession.objects.visible_to(player, code=code)
    return tables.filter(source=GameSession.Source.LIVE).first()


def barred_from(session: GameSession) -> frozenset[int]:
    return frozenset(session.barred.values_list("pk", flat=True))


def may_watch(player: Player | Person | None, barred: Container[int]) -> bool:
    """Whoever can find a table may, unless they were removed from it."""
    return player is None or player.id not in barred


def is_locked_out(session: GameSession, player: Player | None) -> bool:
    """``may_pass_lock``, for a page. The big screen is not asked."""
    if not session.locked:
        return False
    if player is None:
        return True
    return not (
        session.admitted.filter(pk=player.pk).exists()
        or session.seats.filter(player=player, state__in=Seat.PRESENT).exists()
        or person_at(session, player).organises
    )


def may_pass_lock(person: Person | None, table: LiveTable) -> bool:
    """A lock keeps out newcomers, but never the big screen or the club's organisers."""
    if person is None or not table.locked:
        return True
    return person.id in table.admitted or person.id in table.people or person.organises


def why_not_talk(person: Person, table: LiveTable) -> Message | None:
    """Nothing if they may chat and react. Taking a seat is no way out of being muted."""
    if not may_watch(person, table.barred):
        return Message("You were removed from this table.")
    if not may_pass_lock(person, table):
        return Message("This table is locked. Ask its host to unlock it.")
    if may_host(person, table):
        return None
    if person.id in table.muted:
        return Message("The host has muted you.")
    if not table.watchers_chat and not _is_seated(person, table):
        return Message("The host has turned off chat for watchers.")
    return None


def why_not_sit(person: Person, barred: Container[int]) -> Message | None:
    """Nothing if they may, provided that there is room."""
    if not may_watch(person, barred):
        return Message("You were removed from this table.")
    if person.outsider:
        return Message("This table is its league’s. Join the league to play, or just watch.")
    return None


def may_host(person: Person | None, table: LiveTable) -> bool:
    if person is None or person.outsider:
        return False
    return person.id == table.host or person.organises


def may_start(person: Person | None, table: LiveTable) -> bool:
    """The host of an arranged table never asked to be one, and may not be looking."""
    return may_host(person, table) or (table.arranged and _is_seated(person, table))


def may_pause(person: Person | None, table: LiveTable) -> bool:
    """Any player may, except at a table that strangers can join."""
    return may_host(person, table) or (_is_seated(person, table) and not table.setup.listed)


def may_hurry(person: Person | None, table: LiveTable, *, overdue: bool) -> bool:
    """Once the wait is overdue any player may, since the host may be the one who wandered off."""
    return may_host(person, table) or (_is_seated(person, table) and overdue)


def may_strike_rule(person: Person | None, table: LiveTable, author: int) -> bool:
    """Of the rules that players have added: one's own, and for the host, any."""
    return may_host(person, table) or (person is not None and table.people.get(person.id) == author)


def must_vote(person: Person | None, table: LiveTable) -> bool:
    """In a club's game, ending it or removing someone takes an organiser or a majority."""
    return bool(table.club and table.started_at and person and not person.organises)


def may_add_bots(person: Person | None, table: LiveTable) -> bool:
    return may_host(person, table) and not must_vote(person, table)


def may_let_back(person: Person | None, table: LiveTable, *, was_unseated: bool) -> bool:
    """What took an organiser or a majority to do, the host alone cannot undo."""
    return may_host(person, table) and not (was_unseated and must_vote(person, table))


def why_not_call_rematch(session: GameSession, player: Player) -> Message | None:
    """Nothing if they may. Whoever calls a rematch sits at it and hosts it."""
    if session.ended_at is None:
        return Message("This session is not over yet.")
    if session.purpose:
        return Message("This table was for one player, and has no rematch.")
    if session.club and session.club.archived_at:
        return Message("The league is archived, so nothing can be played in it.")
    person = person_at(session, player)
    if person.outsider:
        return Message("Only the league’s members can call a rematch.")
    if not session.seats.filter(player=player).exists():
        return Message("Only those who played can call a rematch.")
    return why_not_sit(person, barred_from(session))


def _is_seated(person: Person | None, table: LiveTable) -> bool:
    return person is not None and person.id in table.people
