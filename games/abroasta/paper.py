"""Abroasta on paper: a round is the size of each pile, and who was caught with the 4♣."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.abroasta.pile_checks import check_round, pack_limits
from games.models import PileCount, Placing, Seat
from games.parts.paper import RoundFields
from games.rules.abroasta.options import Options
from games.rules.abroasta.pack import cards_each, decks_for, kings_out, starting_aces
from games.rules.abroasta.state import PENALTY
from games.rules.errors import IllegalMove, Malformed
from games.rules.messages import Message, comma_list
from games.sheets import Sheet

DETAILS = ("pile_count",)


class Total(NamedTuple):
    seat: Seat
    points: int
    won: bool
    lost: bool


class PileFields(NamedTuple):
    """One player's line of the form, as it was typed."""

    seat: Seat
    pile: str
    fours: str


def read_round(sheet: Sheet, seats: Sequence[Seat], entry: RoundFields) -> list[Placing]:
    lines = _lines(seats, entry)
    piles, fours = list(map(_read_pile, lines)), list(map(_read_fours, lines))
    if 0 in piles:
        name = seats[piles.index(0)].name
        raise IllegalMove("{name}’s pile cannot be empty: it has at least its ace.", name=name)
    check_round(piles, fours, Options.parse(sheet.session.options))
    scores = [cards + PENALTY * held for cards, held in zip(piles, fours, strict=True)]
    ranked, placings = sorted(scores), []
    for seat, cards, held, score in zip(seats, piles, fours, scores, strict=True):
        placing = Placing(seat=seat, place=ranked.index(score) + 1, score=score)
        placing.pile_count = PileCount(cards=cards, fours=held)
        placings.append(placing)
    return sorted(placings, key=lambda placing: placing.place)


def entry_for(placings: Sequence[Placing]) -> dict[str, str]:
    counts = {placing.seat.number: placing.pile_count for placing in placings}
    piles = {f"pile-{seat}": str(count.cards) for seat, count in counts.items()}
    return piles | {f"fours-{seat}": str(count.fours) for seat, count in counts.items()}


def entry_context(seats: Sequence[Seat], entry: RoundFields) -> dict[str, Any]:
    return {"lines": _lines(seats, entry)}


def describe(placings: Sequence[Placing]) -> Message:
    by_seat = sorted(placings, key=lambda placing: placing.seat.number)
    return comma_list(
        *(f"{p.seat.name} {p.pile_count.cards}{'♣' * p.pile_count.fours}" for p in by_seat)
    )


def seating(sheet: Sheet) -> list[Seat]:
    return sheet.present


def titles(sheet: Sheet) -> dict[Seat, str]:
    return {}


def limits(sheet: Sheet) -> dict[str, Any]:
    options = Options.parse(sheet.session.options)
    totals = {seat.number: points for seat, points in _points(sheet).items()}
    return pack_limits(len(sheet.present), options) | {"totals": totals, "limit": options.limit}


def is_over(sheet: Sheet) -> bool:
    return max(_points(sheet).values()) >= Options.parse(sheet.session.options).limit


def briefing(sheet: Sheet) -> dict[str, Any]:
    players, options = len(sheet.present), Options.parse(sheet.session.options)
    points = _points(sheet)
    best = min(points.values())
    decided = sheet.session.ended_at is not None and bool(sheet.placings)
    totals = [
        Total(seat, total, decided and total == best, best < total >= options.limit)
        for seat, total in sorted(points.items(), key=lambda pair: pair[1])
    ]
    return {
        "dealer": sheet.present[(len(sheet.placings) - 1) % players],
        "decks": decks_for(players),
        "copies": range(decks_for(players) + 1),
        "kings_out": kings_out(players),
        "hand": Message.plural("{count} card", "{count} cards", cards_each(players)),
        "pack": Message.plural("{count} deck", "{count} decks", decks_for(players)),
        "aces": starting_aces(players),
        "options": options,
        "totals": totals,
    }


def _points(sheet: Sheet) -> dict[Seat, int]:
    return {
        seat: sum(placing.score or 0 for placing in sheet.placings_of(seat.number))
        for seat in sheet.present
    }


def _lines(seats: Sequence[Seat], entry: RoundFields) -> list[PileFields]:
    return [
        PileFields(
            seat, entry.get(f"pile-{seat.number}", ""), entry.get(f"fours-{seat.number}", "0")
        )
        for seat in seats
    ]


def _read_pile(line: PileFields) -> int:
    return _whole_number(
        line.pile,
        Message("{name}’s pile is not counted yet.", name=line.seat.name),
        Message("{name}’s pile must be a whole number of cards.", name=line.seat.name),
    )


def _read_fours(line: PileFields) -> int:
    return _whole_number(
        line.fours,
        Message("{name}’s 4♣ is not counted yet.", name=line.seat.name),
        Message("{name}’s 4♣ must be a whole number of cards.", name=line.seat.name),
    )


def _whole_number(text: str, if_blank: Message, if_unreadable: Message) -> int:
    if not (text := text.strip()):
        raise Malformed(if_blank)
    if not text.isdecimal() or len(text) > 4:
        raise Malformed(if_unreadable)
    return int(text)
