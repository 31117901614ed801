"""A score sheet as it stands: read once, and then asked about."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from games.models import GameSession, Placing, Seat


class Mark(NamedTuple):
    """What is written down for one seat in one round."""

    seat: Seat
    place: int
    title: str = ""
    score: int | None = None
    cards: int | None = None
    fours: int | None = None


@dataclass(frozen=True)
class Sheet:
    session: GameSession
    seats: list[Seat]
    """Everyone who has sat down, in the order in which they did."""
    rounds: list[list[Mark]]
    """Each of them best first."""

    @classmethod
    def read(cls, session: GameSession) -> Self:
        seats = {seat.pk: seat for seat in session.seats.select_related("player")}
        placings = Placing.objects.filter(round__session=session).order_by("place", "seat__number")
        rounds: dict[int, list[Mark]] = {}
        for number, seat, *figures in placings.values_list(
            "round__number",
            "seat",
            "place",
            "title",
            "score",
            "pile_count__cards",
            "pile_count__fours",
        ):
            rounds.setdefault(number, []).append(Mark(seats[seat], *figures))  # type: ignore[arg-type]
        return cls(session, list(seats.values()), [rounds[number] for number in sorted(rounds)])

    @cached_property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.state == Seat.State.SEATED]

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def grid(self) -> list[tuple[Seat, list[Mark | None]]]:
        """A line for each seat, with its mark in each round."""
        by_seat = [{mark.seat: mark for mark in marks} for marks in self.rounds]
        return [(seat, [marks.get(seat) for marks in by_seat]) for seat in self.seats]

    def marks_of(self, seat: Seat) -> list[Mark]:
        return [mark for marks in self.rounds for mark in marks if mark.seat == seat]

    def players_of(self, number: int) -> list[Seat]:
        """Who played a past round, or who is playing the next one."""
        if number > len(self.rounds):
            return self.present
        return sorted((mark.seat for mark in self.rounds[number - 1]), key=lambda seat: seat.number)
