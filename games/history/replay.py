"""A finished round, move by move, with every hand open."""

from collections.abc import Mapping
from typing import NamedTuple

from games.history.records import play_through
from games.models import Round, Seat
from games.rules.record import Step


class Moment(NamedTuple):
    """One event, and the table just after it."""

    number: int
    told: str
    by: str
    """``"clock"`` or ``"bot"``, if one of those moved for the seat's player."""
    clock: str
    step: Step


def moments_of(finished: Round, seats: Mapping[int, Seat], family_friendly: bool) -> list[Moment]:
    moves = play_through(finished).moves
    # The marks keep a name in a right-to-left script from reordering the sentence round it.
    names = [f"\u2068{seat.name}\u2069" for seat in seats.values()]
    moments = []
    for number, (data, step) in enumerate(moves):
        seconds = int(data.get("at", 0) - moves[0][0].get("at", 0)) // 1000
        is_a_bots = step.event.seat is not None and seats[step.event.seat].bot
        by = "" if is_a_bots else data.get("by", "")
        clock = f"{seconds // 60}:{seconds % 60:02}"
        tell = step.after.tell_gently if family_friendly else step.after.tell
        moments.append(Moment(number, tell(step.event, names), by, clock, step))
    return moments
