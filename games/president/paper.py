"""President on paper: a round is its finishing order."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from games.models import Seat
from games.rules.errors import IllegalMove
from games.rules.president.titles import Title, title_for
from games.scorekeeper.sheet import Mark, Sheet


class Chair(NamedTuple):
    seat: Seat
    title: str


def read_round(sheet: Sheet, seats: Sequence[Seat], entry: Mapping[str, Any]) -> list[Mark]:
    """``order`` lists seat numbers. Whoever is left over came last, and need not be listed."""
    waiting = {str(seat.number): seat for seat in seats}
    names = {number: seat.name for number, seat in waiting.items()}
    order = []
    for number in entry.get("order", "").split():
        if number not in names:
            raise IllegalMove("Someone in that order is not playing this round.")
        if number not in waiting:
            raise IllegalMove(f"{names[number]} can only finish once.")
        order.append(waiting.pop(number))
    if len(waiting) > 1:
        missing = ", ".join(seat.name for seat in waiting.values())
        raise IllegalMove(f"These players have no place yet: {missing}.")
    order += waiting.values()
    return [Mark(seat, place, title_for(place, len(order))) for place, seat in enumerate(order, 1)]


def entry_for(marks: Sequence[Mark]) -> dict[str, str]:
    return {"order": " ".join(str(mark.seat.number) for mark in marks)}


def in_words(marks: Sequence[Mark]) -> str:
    return ", ".join(mark.seat.name for mark in marks)


def limits(sheet: Sheet) -> dict[str, Any]:
    return {"rounds": sheet.session.options.get("rounds")}


def is_over(sheet: Sheet) -> bool:
    length = sheet.session.options.get("rounds")
    return length is not None and len(sheet.rounds) >= length


def briefing(sheet: Sheet) -> dict[str, Any]:
    order = seating(sheet)
    chairs = [
        Chair(seat, title_for(place, len(order)) if sheet.rounds else "")
        for place, seat in enumerate(order, 1)
    ]
    return {"chairs": chairs, "order": order, "leader": order[0], "dealer": order[-1]}


def seating(sheet: Sheet) -> list[Seat]:
    """The last finishing order. A newcomer is the lowest Normal, unless they left as the lowest."""
    if not sheet.rounds:
        return sheet.present
    order = [mark.seat for mark in sheet.rounds[-1] if mark.seat in sheet.present]
    for seat in sheet.present:
        if seat not in order:
            marks = sheet.marks_of(seat)
            was_lowest = bool(marks) and marks[-1].title == Title.ASSHOLE
            order.insert(len(order) if was_lowest else -1, seat)
    return order
