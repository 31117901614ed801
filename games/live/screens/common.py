"""The regions that every table has, whatever its game."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from games.access.people import Person
from games.access.tables import may_pause, may_start, must_vote
from games.live.screens import banners, own_rules
from games.live.screens.regions import Region
from games.live.screens.roster import can_sit, decides, roster_for
from games.live.screens.scene import Overview


class Stage(NamedTuple):
    seats: range


class Heading(NamedTuple):
    game: str
    round: int
    length: int | None
    over: bool
    watchers: int
    more_than: int | None
    purpose: str
    is_open: bool


class Me(NamedTuple):
    person: int | None
    seat: int | None
    started: bool
    over: bool
    rematch: int | None


class Rules(NamedTuple):
    code: str
    lines: tuple[str, ...]


class Controls(NamedTuple):
    hosts: bool
    host_name: str
    seated: bool
    can_sit: bool
    can_pause: bool
    can_end: bool
    by_vote: bool
    purpose: str


class Starting(NamedTuple):
    controls: Controls
    can_start: bool
    awaited: tuple[str, ...]
    """Those whose seats are held."""
    bots_needed: int
    has_bots: bool
    obstacle: str | None
    fingerprint: str
    form_values: str
    """As JSON, if this viewer may change the rules."""
    by_itself: bool


def stage(overview: Overview) -> Region:
    table = overview.table
    if table.started_at is None:
        return Region("stage", "games/regions.html#waiting", Stage(range(0)))
    # Someone who waits for the next game has a seat too, and must not redraw this one.
    seats = len(table.seats) if table.rules.takes_latecomers else table.founders
    return Region("stage", table.spec.template("table.html#stage"), Stage(range(seats)))


def public(overview: Overview) -> Iterator[Region]:
    table = overview.table
    playing = table.started_at is not None and not overview.between_rounds and not table.ended_at
    status = Heading(
        table.rules.name,
        overview.rounds + playing,
        table.setup.options.get("rounds"),
        table.ended_at is not None,
        len(overview.watchers.names),
        overview.watchers.more_than,
        table.purpose,
        table.welcomes_strangers and not table.ended_at,
    )
    yield Region("status", "games/regions.html#status", status)
    players = table.founders or len(table.seats)
    rules = Rules(table.code, tuple(table.spec.setup_form.describe(table.setup, players)))
    yield Region("rules", "games/regions.html#rules", rules)
    if table.started_at is None:
        yield Region("waiting-rules", "games/regions.html#rules", rules)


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
    yield Region("me", "games/regions.html#me", me)
    yield Region("banners", "games/regions.html#banners", banners.for_viewer(overview, person))
    roster, controls = roster_for(overview, person), _controls(overview, person)
    yield Region("roster", "games/roster.html#roster", roster if started else None)
    yield Region("shortcuts", "games/regions.html#shortcuts", None if over else controls)
    yield Region("controls", "games/regions.html#controls", None if over else controls)
    yield own_rules.added(overview, person)
    if not started:
        yield Region("waiting-roster", "games/roster.html#roster", roster)
        yield Region(
            "waiting-controls",
            "games/regions.html#start",
            None if over else _start(overview, person, controls),
        )


def _controls(overview: Overview, person: Person | None) -> Controls:
    table, hosts = overview.table, overview.hosts(person)
    seated = person is not None and person.id in table.people
    host_seat = table.seat_of.get(table.host or 0)
    pauses = may_pause(person, table) and table.can_be_paused
    return Controls(
        hosts=hosts,
        host_name="" if host_seat is None else table.names[host_seat],
        seated=seated,
        can_sit=can_sit(overview, person),
        can_pause=pauses and bool(table.started_at) and not (table.paused or overview.racing),
        can_end=decides(overview, person) and not table.purpose,
        by_vote=must_vote(person, table),
        purpose=table.purpose,
    )


def _start(overview: Overview, person: Person | None, controls: Controls) -> Starting:
    table = overview.table
    awaited = [table.names[seat] for p, seat in table.people.items() if p not in table.arrived]
    players = len(table.seats) - len(awaited)
    form_values = ""
    if controls.hosts and not (table.club or table.is_drop_in):
        form = table.spec.setup_form(initial_setup=table.setup)
        form_values = json.dumps({field.name: field.initial for field in form})
    return Starting(
        controls,
        may_start(person, table),
        tuple(awaited),
        bots_needed=max(0, table.rules.fewest - players),
        has_bots=any(sitter.bot for sitter in table.seats),
        obstacle=table.spec.setup_form.why_unsuited(table.setup, max(players, table.rules.fewest)),
        fingerprint=table.setup.fingerprint,
        form_values=form_values,
        by_itself=table.is_drop_in,
    )
