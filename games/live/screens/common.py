"""The regions that every table has, whatever its game."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from games.access import tables as access
from games.access.people import Person
from games.live.screens import banners
from games.live.screens.regions import Region
from games.live.screens.scene import Countdown, Nameplate, Overview
from games.live.state.table import State
from games.registry import SPECS


class Stage(NamedTuple):
    seats: range


class Status(NamedTuple):
    game: str
    round: int
    length: int | None
    over: bool
    watchers: int


class Me(NamedTuple):
    person: int | None
    seat: int | None
    started: bool
    over: bool
    rematch: int | None


class Rules(NamedTuple):
    game: str
    lines: tuple[str, ...]
    family_friendly: bool


class Row(NamedTuple):
    plate: Nameplate
    level: str
    is_host: bool
    is_me: bool
    joining: bool
    held: bool
    who: int | None
    can_remove: bool
    claimants: tuple[Person, ...]


class Roster(NamedTuple):
    rows: tuple[Row, ...]
    watchers: tuple[str, ...]
    empty_seats: range
    bot_levels: tuple[str, ...]
    """Those that this viewer may add."""
    added_bots: int


class Controls(NamedTuple):
    hosts: bool
    host_name: str
    seated: bool
    can_sit: bool
    can_pause: bool
    can_end: bool
    by_vote: bool


class Start(NamedTuple):
    controls: Controls
    awaited: tuple[str, ...]
    """Those whose seats are held."""
    bots_needed: int
    has_bots: bool
    obstacle: str | None
    fingerprint: str
    form_values: str
    """As JSON, if this viewer may change the rules."""


def stage(overview: Overview) -> Region:
    table = overview.table
    if table.started_at is None:
        return Region("stage", "table/waiting", Stage(range(0)))
    return Region("stage", f"{table.game}/stage", Stage(range(len(table.seats))))


def clock(countdown: Countdown) -> Region:
    return Region("clock", _draw_clock, countdown)


def _draw_clock(countdown: Countdown) -> str:
    moment, seats, ends, seconds = countdown
    timer = f'data-seats="{" ".join(map(str, seats))}" data-ends="{ends:.2f}"'
    return f'<i data-moment="{moment}" {timer} data-seconds="{seconds}"></i>'


def public(overview: Overview) -> Iterator[Region]:
    table = overview.table
    playing = table.started_at is not None and not overview.between_rounds and not table.ended_at
    status = Status(
        table.rules.name,
        overview.rounds + playing,
        table.setup.options.get("rounds"),
        table.ended_at is not None,
        len(overview.watchers),
    )
    yield Region("status", "table/status", status)
    rules = Rules(
        table.game,
        tuple(SPECS[table.game].setup_form.describe(table.setup)),
        table.setup.family_friendly,
    )
    yield Region("rules", "table/rules", rules)
    if table.started_at is None:
        yield Region("waiting-rules", "table/rules", rules)


def private(overview: Overview, person: Person | None) -> Iterator[Region]:
    table = overview.table
    started, over = table.started_at is not None, table.ended_at is not None
    me = Me(
        person.id if person else None,
        table.playing_seat(person),
        started,
        over,
        table.rematch,
    )
    yield Region("me", "table/me", me)
    yield Region("banners", "table/banners", banners.for_viewer(overview, person))
    roster, controls = _roster(overview, person), _controls(overview, person)
    yield Region("roster", "table/roster", roster if started else None)
    yield Region("controls", "table/controls", None if over else controls)
    if not started:
        yield Region("waiting-roster", "table/roster", roster)
        yield Region(
            "waiting-controls", "table/start", None if over else _start(overview, controls)
        )


def _decides(overview: Overview, person: Person | None) -> bool:
    """Whether they may end the session or remove someone, if only by their vote."""
    table = overview.table
    votes = table.club and table.started_at and table.playing_seat(person) is not None
    return not table.ended_at and bool(votes or overview.hosts(person))


def _has_room(overview: Overview, *, for_person: bool) -> bool:
    reason = overview.table.why_no_room(for_person=for_person, last_round=overview.last_round)
    return not overview.table.ended_at and not reason


def _roster(overview: Overview, person: Person | None) -> Roster:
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
            and (sitter.fills_in or not table.rules.takes_latecomers)
        )
        rows.append(
            Row(
                overview.nameplate(seat),
                level=sitter.bot,
                is_host=bool(owner and owner.id == table.host),
                is_me=is_me,
                joining=sitter.state == State.JOINING,
                held=sitter.state == State.HELD and not table.ended_at,
                who=owner.id if owner else None,
                can_remove=_decides(overview, person) and not is_me and not needed,
                claimants=overview.claimants if hosts and lost and table.started_at else (),
            )
        )
    adds_bots = person and (person.organises if table.club and table.started_at else hosts)
    return Roster(
        tuple(rows),
        tuple(watcher.name for watcher in overview.watchers),
        range(0 if table.started_at else table.rules.fewest - len(rows)),
        tuple(table.spec.bots.levels)
        if adds_bots and _has_room(overview, for_person=False)
        else (),
        table.added_bots,
    )


def _controls(overview: Overview, person: Person | None) -> Controls:
    table, hosts = overview.table, overview.hosts(person)
    seated = person is not None and person.id in table.people
    old_seat = table.seat_of.get(person.id) if person else None
    kept_warm = old_seat is not None and table.seats[old_seat].state == State.LEAVING
    host_seat = table.seat_of.get(table.host or 0)
    may_pause = hosts or (seated and not table.setup.listed)
    welcome = person is not None and not seated and not access.why_not_sit(person, table.barred)
    return Controls(
        hosts=hosts,
        host_name="" if host_seat is None else table.names[host_seat],
        seated=seated,
        can_sit=welcome and (kept_warm or _has_room(overview, for_person=True)),
        can_pause=may_pause and bool(table.started_at) and not (table.paused or overview.racing),
        can_end=_decides(overview, person),
        by_vote=bool(table.club and table.started_at and person and not person.organises),
    )


def _start(overview: Overview, controls: Controls) -> Start:
    table = overview.table
    awaited = [table.names[seat] for p, seat in table.people.items() if p not in table.arrived]
    players = len(table.seats) - len(awaited)
    form_values = ""
    if controls.hosts and not table.club:
        form = SPECS[table.game].setup_form(initial_setup=table.setup)
        form_values = json.dumps({field.name: field.initial for field in form})
    return Start(
        controls,
        tuple(awaited),
        bots_needed=max(0, table.rules.fewest - players),
        has_bots=any(sitter.bot for sitter in table.seats),
        obstacle=table.spec.setup_form.why_unsuited(table.setup, max(players, table.rules.fewest)),
        fingerprint=table.setup.fingerprint,
        form_values=form_values,
    )
