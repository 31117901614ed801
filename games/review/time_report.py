"""Where the time went in a race, as its replay page shows it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from accounts.models import Player
from games.history.records import play_through
from games.history.replay import Moment
from games.models import Round, Seat
from games.parts.history import Loss, Sitting
from games.registry import SPECS
from games.rules.messages import Message


class Reviewed(NamedTuple):
    seat: Seat
    is_reader: bool
    losses: list[tuple[Loss, Moment]]
    remarks: Sequence[Message]


class TimeReport(NamedTuple):
    people: list[Reviewed]
    """The reader first, and then in seat order."""
    small_print: Sequence[Message]


def time_report_on(
    finished: Round, seats: Mapping[int, Seat], moments: Sequence[Moment], reader: Player | None
) -> TimeReport | None:
    session = finished.session
    review_time = SPECS[session.game].history.review_time
    people = [number for number in moments[0].step.after.playing if not seats[number].bot]
    if review_time is None or not people:
        return None
    names = [f"\u2068{seat.name}\u2069" for seat in seats.values()]
    review = review_time(play_through(finished), Sitting(names, people, session.show_pile_sizes))
    reviewed = [
        Reviewed(
            seats[number],
            reader is not None and seats[number].player == reader,
            [(loss, moments[loss.move]) for loss in losses],
            remarks,
        )
        for number, (losses, remarks) in review.accounts.items()
    ]
    return TimeReport(sorted(reviewed, key=lambda each: not each.is_reader), review.small_print)
