"""What a viewer must be told over the top of the game."""

from collections.abc import Iterator
from typing import NamedTuple

from games.access.people import Person
from games.live.screens.scene import Overview
from games.live.state.table import State


class Banner(NamedTuple):
    text: str
    button: str = ""
    do: str = ""
    seat: int | None = None
    name: str = ""


def for_viewer(overview: Overview, person: Person | None) -> tuple[Banner, ...]:
    table = overview.table
    if table.ended_at:
        return () if table.started_at else (Banner("This table was closed."),)
    seat = table.people.get(person.id) if person else None
    banners = [*_orders(overview, seat), *_motions(overview, person)]
    if seat in overview.stand_ins:
        banners.append(Banner("A bot is playing for you.", "I’m back", "return"))
    elif seat is not None and table.seats[seat].state == State.JOINING:
        banners.append(Banner("You will be dealt in after this round."))
    if table.paused:
        may = overview.hosts(person) or (seat is not None and not table.setup.listed)
        banners.append(Banner("Hold on: the table is paused.", "Carry on" * may, "resume"))
    elif table.started_at and not table.attended:
        banners.append(Banner("The table is waiting for its players to come back."))
    return tuple(banners)


def _orders(overview: Overview, seat: int | None) -> Iterator[Banner]:
    """One at a time, the oldest first."""
    table = overview.table
    for order in overview.orders:
        if order.target == seat:
            giver, thing = table.names[order.giver], "drink"
            which = "acknowledge", order.giver, order.type
            if order.type == "refill":
                yield Banner(f"{giver} sends you to fetch a refill.", "On my way", *which)
            else:
                answer = "Cheers!" if thing == "drink" else "Done!"
                yield Banner(f"{giver} orders you a {thing}.", answer, *which)
            return


def _motions(overview: Overview, person: Person | None) -> Iterator[Banner]:
    table = overview.table
    if person is None or table.playing_seat(person) is None:
        return
    for seat, votes in overview.motions:
        name = "" if seat is None else table.names[seat]
        question = f"Remove {name}?" if name else "End the session early?"
        text = f"{question} {len(votes)} of the {len(table.people) // 2 + 1} votes needed."
        if person.id in votes:
            yield Banner(text, "Take back my vote", "withdraw")
        elif seat != table.playing_seat(person):
            yield Banner(text, "Agree", "remove" if name else "end", seat, name)
