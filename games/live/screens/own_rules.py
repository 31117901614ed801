"""The rules that players have added during the session, and what a viewer may do about them."""

from typing import NamedTuple

from games.access.people import Person
from games.access.tables import may_strike_rule, why_not_talk
from games.live.screens.regions import Region
from games.live.screens.scene import Overview


class Added(NamedTuple):
    seat: int
    name: str
    text: str
    can_strike: bool


class AddedRules(NamedTuple):
    rules: tuple[Added, ...]
    can_add: bool


def can_add(overview: Overview, person: Person | None) -> bool:
    if person is None or overview.lawgiver is None or why_not_talk(person, overview.table):
        return False
    return overview.table.playing_seat(person) == overview.lawgiver


def added(overview: Overview, person: Person | None) -> Region:
    table = overview.table
    is_open = table.ended_at is None
    rules = tuple(
        Added(
            each.seat,
            table.names[each.seat],
            each.text,
            is_open and may_strike_rule(person, table, each.seat),
        )
        for each in overview.decrees
    )
    value = AddedRules(rules, can_add(overview, person))
    return Region("added-rules", "games/own_rules.html#added", value if any(value) else None)
