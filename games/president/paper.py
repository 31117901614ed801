"""President on paper: a round is its finishing order."""

from collections.abc import Sequence
from typing import Any

from games.models import Placing, Seat
from games.parts.paper import RoundFields
from games.president.wording import TableRules
from games.rules.errors import IllegalMove
from games.rules.messages import Message, comma_list
from games.rules.president.titles import Title, title_for
from games.sheets import Sheet
from games.tables import Setup

DETAILS = ()


def read_round(sheet: Sheet, seats: Sequence[Seat], entry: RoundFields) -> list[Placing]:
    """``order`` lists seat numbers. Whoever is left over came last, and need not be listed."""
    waiting = {str(seat.number): seat for seat in seats}
    names = {number: seat.name for number, seat in waiting.items()}
    order = []
    for number in entry.get("order", "").split():
        if number not in names:
            raise IllegalMove("Someone in that order is not playing this round.")
        if number not in waiting:
            raise IllegalMove("{name} can only finish once.", name=names[number])
        order.append(waiting.pop(number))
    if len(waiting) > 1:
        missing = tuple(seat.name for seat in waiting.values())
        raise IllegalMove("These players have no place yet: {names}.", names=missing)
    order += waiting.values()
    return [
        Placing(seat=seat, place=place, title=title_for(place, len(order)))
        for place, seat in enumerate(order, 1)
    ]


def entry_for(placings: Sequence[Placing]) -> dict[str, str]:
    return {"order": " ".join(str(placing.seat.number) for placing in placings)}


def entry_context(seats: Sequence[Seat], entry: RoundFields) -> dict[str, Any]:
    return {"players": seats, "order": entry.get("order", "")}


def describe(placings: Sequence[Placing]) -> Message:
    return comma_list(*(placing.seat.name for placing in placings))


def limits(sheet: Sheet) -> dict[str, Any]:
    return {"rounds": _length(sheet)}


def is_over(sheet: Sheet) -> bool:
    length = _length(sheet)
    return length is not None and len(sheet.placings) >= length


def briefing(sheet: Sheet) -> dict[str, Any]:
    order, held = seating(sheet), titles(sheet)
    chairs = [(seat, held.get(seat, "")) for seat in order]
    # Unlike a live table, one with real cards can fetch a second deck for a latecomer.
    rules = TableRules(Setup.of_session(sheet.session), max(sheet.session.founders, len(order)))
    swaps = [swap for rule in rules.in_force for swap in rule.swaps(range(len(order)))]
    return {
        "chairs": chairs,
        "leader": order[0],
        "dealer": order[-1],
        "length": _length(sheet),
        "rules": rules,
        "swaps": [(order[s.upper], order[s.lower], s.size) for s in swaps if held],
        "at_risk": order[0] if held and rules.options.get("downfall") else None,
    }


def titles(sheet: Sheet) -> dict[Seat, str]:
    order = seating(sheet) if sheet.placings else []
    return {seat: title_for(place, len(order)) for place, seat in enumerate(order, 1)}


def seating(sheet: Sheet) -> list[Seat]:
    """The last finishing order. A newcomer is the lowest Normal, unless they left as the lowest."""
    present = sheet.present
    if not sheet.placings:
        return present
    order = [each.seat for each in sheet.placings_in(max(sheet.placings)) if each.seat in present]
    for seat in present:
        if seat not in order:
            placings = sheet.placings_of(seat.number)
            was_lowest = bool(placings) and placings[-1].title == Title.ASSHOLE
            order.insert(len(order) if was_lowest else -1, seat)
    return order


def _length(sheet: Sheet) -> int | None:
    rounds: int | None = sheet.session.options.get("rounds")
    return rounds
