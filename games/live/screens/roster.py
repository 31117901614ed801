"""The list of who is at a table, with what the viewer may do about each."""

from typing import NamedTuple

from games.access.people import Person
from games.access.tables import may_add_bots, may_let_back, must_vote, why_not_sit
from games.live.screens.scene import Nameplate, Overview, Watchers
from games.live.state.table import State


class RosterRow(NamedTuple):
    plate: Nameplate
    level: str
    is_host: bool
    is_me: bool
    joining: bool
    held: bool
    who: int | None
    can_remove: bool
    claimants: tuple[Person, ...]


class Charge(NamedTuple):
    """Someone whom the host can mute, remove, or let off."""

    person: Person
    muted: bool
    can_remove: bool


class Removed(NamedTuple):
    person: Person
    can_let_back: bool


class Moderation(NamedTuple):
    watchers_chat: bool
    charges: tuple[Charge, ...]
    removed: tuple[Removed, ...]


class Roster(NamedTuple):
    rows: tuple[RosterRow, ...]
    watchers: Watchers
    empty_seats: range
    bot_levels: tuple[str, ...]
    """Those that this viewer may add."""
    added_bots: int
    locked: bool
    moderation: Moderation | None
    """For a host."""


def decides(overview: Overview, person: Person | None) -> bool:
    """Whether they may end the session or remove someone, if only by their vote."""
    table = overview.table
    votes = must_vote(person, table) and table.playing_seat(person) is not None
    return not table.ended_at and bool(votes or overview.hosts(person))


def has_room(overview: Overview, *, for_person: bool) -> bool:
    reason = overview.table.why_no_room(for_person=for_person, last_round=overview.last_round)
    return not overview.table.ended_at and not reason


def can_sit(overview: Overview, person: Person | None) -> bool:
    table = overview.table
    if person is None or person.id in table.people or why_not_sit(person, table.barred):
        return False
    old_seat = table.seat_of.get(person.id)
    kept_warm = old_seat is not None and table.seats[old_seat].state == State.LEAVING
    return kept_warm or has_room(overview, for_person=True)


def roster_for(overview: Overview, person: Person | None) -> Roster:
    table, hosts = overview.table, overview.hosts(person)
    rows = []
    for seat, sitter in enumerate(table.seats):
        if not sitter.present:
            continue
        owner = sitter.person
        is_me = bool(owner and person and owner.id == person.id)
        lost = (
            owner
            and owner.is_guest
            and overview.connections[seat] == "away"
            and seat in overview.stand_ins
        )
        needed = (
            table.started_at
            and sitter.bot
            and (sitter.fills_in or table.purpose or not table.rules.takes_latecomers)
        )
        rows.append(
            RosterRow(
                overview.nameplate(seat),
                level=sitter.bot,
                is_host=bool(owner and owner.id == table.host),
                is_me=is_me,
                joining=sitter.state == State.JOINING,
                held=sitter.state == State.HELD and not table.ended_at,
                who=owner.id if owner else None,
                can_remove=decides(overview, person) and not is_me and not needed,
                claimants=overview.claimants if hosts and lost and table.started_at else (),
            )
        )
    adds_bots = may_add_bots(person, table)
    return Roster(
        tuple(rows),
        overview.watchers,
        range(0 if table.started_at else table.rules.fewest - len(rows)),
        tuple(table.spec.bots.levels) if adds_bots and has_room(overview, for_person=False) else (),
        table.added_bots,
        table.locked,
        _moderation(overview, person) if hosts else None,
    )


def _moderation(overview: Overview, host: Person | None) -> Moderation:
    """The muted are listed wherever they are, so that the host can always undo it."""
    table = overview.table
    watching = {each.id: each for each in overview.watchers.listed if not overview.hosts(each)}
    muted = {each.id: each for each in overview.muted if each.id not in table.barred}
    charges = (
        Charge(each, pk in muted, can_remove=pk not in table.people and not overview.hosts(each))
        for pk, each in (watching | muted).items()
    )
    removed = (
        Removed(each, may_let_back(host, table, was_unseated=table.was_unseated(each.id)))
        for each in overview.barred
    )
    return Moderation(table.watchers_chat, tuple(charges), tuple(removed))
