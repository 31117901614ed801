"""A finished round, move by move, with every hand open."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.history.records import play_through
from games.models import Round, Seat
from games.rules.cards import Cards
from games.rules.record import Step


class Moment(NamedTuple):
    """One event, and the table just after it."""

    number: int
    words: str
    by: str
    """Who made the move, if the seat's player did not."""
    clock: str
    step: Step


class Hand(NamedTuple):
    seat: Seat
    title: str
    cards: Cards
    acted: bool


def moments_of(finished: Round, seats: Mapping[int, Seat], family_friendly: bool) -> list[Moment]:
    moves = play_through(finished).moves
    # Names go in last, so that making the words family_friendly cannot touch them.
    slots = [f"{{{number}}}" for number in seats]
    names = [f"\u2068{seat.name}\u2069" for seat in seats.values()]
    moments = []
    for number, (data, step) in enumerate(moves):
        words = step.after.tell(step.event, slots)
        words = words.replace("drink", "forfeit") if family_friendly else words
        seconds = int(data.get("at", 0) - moves[0][0].get("at", 0)) // 1000
        by = {"clock": "the clock", "bot": "a stand-in"}.get(data.get("by", ""), "")
        by = "" if step.event.seat is not None and seats[step.event.seat].bot else by
        clock = f"{seconds // 60}:{seconds % 60:02}"
        moments.append(Moment(number, words.format(*names), by, clock, step))
    return moments


def open_hands(dealt: Moment, now: Moment, seats: Mapping[int, Seat]) -> list[Hand]:
    """In the chairs and under the titles with which the round began."""
    titles = getattr(dealt.step.after.view(None), "titles", {})
    # No view shows every hand, by design, so this reads the state itself.
    state: Any = now.step.after
    return [
        Hand(
            seats[seat],
            titles.get(seat, ""),
            tuple(filter(None, state.hands[seat])),
            seat == now.step.event.seat,
        )
        for seat in dealt.step.after.playing
    ]
