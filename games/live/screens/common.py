"""The regions that every table has, whatever its game."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from games import access
from games.bots import BOTS
from games.forms import setup_form
from games.live.screens import banners
from games.live.screens.regions import Region
from games.live.screens.scene import Company, Countdown, Nameplate
from games.live.table import Person, State
from games.setup_words import rules_in_force, why_unsuited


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
    obstacle: str
    fingerprint: str
    form_values: str
    """As JSON, if this viewer may change the rules."""


def stage(company: Company) -> Region:
    table = company.table
    if table.started_at is None:
        return Region("stage", "table/waiting", Stage(range(0)))
    return Region("stage", f"{table.game}/stage", Stage(range(len(table.seats))))


def clock(countdown: Countdown) -> Region:
    return Region("clock", _draw_clock, countdown)


def _draw_clock(countdown: Countdown) -> str:
    moment, seats, ends, seconds = countdown
    timer = f'data-seats="{" ".join(map(str, seats))}" data-ends="{ends:.2f}"'
    return f'<i data-moment="{moment}" {timer} data-seconds="{seconds}"></i>'


def public(company: Company) -> Iterator[Region]:
    table = company.table
    playing = table.started_at is not None and not company.between_rounds and not table.ended_at
    status = Status(
        table.rules.name,
        company.rounds + playing,
        table.setup.options.get("rounds"),
        table.ended_at is not None,
        len(company.watchers),
    )
    yield Region("status", "table/status", status)
    rules = Rules(table.game, rules_in_force(table.game, table.setup), table.setup.family_friendly)
    yield Region("rules", "table/rules", rules)
    if table.started_at is None:
        yield Region("waiting-rules", "table/rules", rules)


def private(company: Company, person: Person | None) -> Iterator[Region]:
    table = company.table
    started, over = table.started_at is not None, table.ended_at is not None
    me = Me(
        person.id if person else None,
        table.playing_seat(person),
        started,
        over,
        table.rematch,
    )
    yield Region("me", "table/me", me)
    yield Region("banners", "table/banners", banners.for_viewer(company, person))
    roster, controls = _roster(company, person), _controls(company, person)
    yield Region("roster", "table/roster", roster if started else None)
    yield Region("controls", "table/controls", None if over else controls)
    if not started:
        yield Region("waiting-roster", "table/roster", roster)
        yield Region("waiting-controls", "table/start", None if over else _start(company, controls))


def _decides(company: Company, person: Person | None) -> bool:
    """Whether they may end the session or remove someone, if only by their vote."""
    table = company.table
    votes = table.club and table.started_at and table.playing_seat(person) is not None
    return not table.ended_at and bool(votes or company.hosts(person))


def _has_room(company: Company, *, for_person: bool) -> bool:
    reason = company.table.why_no_room(for_person=for_person, last_round=company.last_round)
    return not company.table.ended_at and not reason


def _roster(company: Company, person: Person | None) -> Roster:
    table, hosts = company.table, company.hosts(person)
    rows = []
    for seat, sitter in enumerate(table.seats):
        if not sitter.present:
            continue
        owner = sitter.person
        is_me = bool(owner and person and owner.id == person.id)
        lost = (
            owner
            and owner.is_guest
            and company.connections[seat] == "away"
            and seat in company.stand_ins
        )
        needed = (
            table.started_at
            and sitter.bot
            and (sitter.fills_in or not table.rules.takes_latecomers)
        )
        rows.append(
            Row(
                company.nameplate(seat),
                level=sitter.bot,
                is_host=bool(owner and owner.id == table.host),
                is_me=is_me,
                joining=sitter.state == State.JOINING,
                held=sitter.state == State.HELD and not table.ended_at,
                who=owner.id if owner else None,
                can_remove=_decides(company, person) and not is_me and not needed,
                claimants=company.claimants if hosts and lost and table.started_at else (),
            )
        )
    adds_bots = person and (person.organises if table.club and table.started_at else hosts)
    return Roster(
        tuple(rows),
        tuple(watcher.name for watcher in company.watchers),
        range(0 if table.started_at else table.rules.fewest - len(rows)),
        tuple(BOTS[table.game]) if adds_bots and _has_room(company, for_person=False) else (),
        table.added_bots,
    )


def _controls(company: Company, person: Person | None) -> Controls:
    table, hosts = company.table, company.hosts(person)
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
        can_sit=welcome and (kept_warm or _has_room(company, for_person=True)),
        can_pause=may_pause and bool(table.started_at) and not (table.paused or company.racing),
        can_end=_decides(company, person),
        by_vote=bool(table.club and table.started_at and person and not person.organises),
    )


def _start(company: Company, controls: Controls) -> Start:
    table = company.table
    awaited = [table.names[seat] for p, seat in table.people.items() if p not in table.arrived]
    players = len(table.seats) - len(awaited)
    form_values = ""
    if controls.hosts and not table.club:
        form = setup_form(table.game)(initial_setup=table.setup)
        form_values = json.dumps({field.name: field.initial for field in form})
    return Start(
        controls,
        tuple(awaited),
        bots_needed=max(0, table.rules.fewest - players),
        has_bots=any(sitter.bot for sitter in table.seats),
        obstacle=why_unsuited(table.setup, max(players, table.rules.fewest)),
        fingerprint=table.setup.fingerprint,
        form_values=form_values,
    )
