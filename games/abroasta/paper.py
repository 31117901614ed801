"""Abroasta on paper: a round is the size of each pile, and who was caught with the 4♣."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from games.models import Seat
from games.rules.abroasta.options import Options
from games.rules.abroasta.pack import KING, cards_each, decks_for, kings_out, starting_aces
from games.rules.abroasta.state import FOUR_OF_CLUBS, PENALTY
from games.rules.cards import DECK, RANK_NAMES, RANKS, SUITS
from games.rules.errors import IllegalMove, Malformed
from games.scorekeeper.sheet import Mark, Sheet


class Total(NamedTuple):
    seat: Seat
    points: int
    won: bool
    lost: bool


def read_round(sheet: Sheet, seats: Sequence[Seat], entry: Mapping[str, Any]) -> list[Mark]:
    piles = {
        seat: _count(entry.get(f"pile-{seat.number}", ""), f"{seat.name}’s pile") for seat in seats
    }
    fours = {
        seat: _count(entry.get(f"fours-{seat.number}", "0"), f"{seat.name}’s 4♣") for seat in seats
    }
    for seat in seats:
        if not piles[seat]:
            raise IllegalMove(f"{seat.name}’s pile cannot be empty: it has at least its ace.")
    check_round(list(piles.values()), list(fours.values()), Options.parse(sheet.session.options))
    scores = {seat: piles[seat] + PENALTY * fours[seat] for seat in seats}
    ranked = sorted(scores.values())
    return [
        Mark(seat, ranked.index(scores[seat]) + 1, "", scores[seat], piles[seat], fours[seat])
        for seat in sorted(seats, key=scores.__getitem__)
    ]


def check_round(piles: Sequence[int], fours: Sequence[int], options: Options) -> None:
    """Every pile runs up from an ace, so its size alone says which ranks are in it."""
    players, decks, laid = len(piles), decks_for(len(piles)), sum(piles)
    if laid > (dealt := len(DECK) * decks - kings_out(players)):
        raise IllegalMove(f"The piles add up to {laid} cards, but only {dealt} were dealt.")
    if laid < (hand := cards_each(players)):
        raise IllegalMove(f"The piles add up to {laid} cards, but whoever went out laid {hand}.")
    used = Counter(RANKS[height % len(RANKS)] for pile in piles for height in range(pile))
    for rank in RANKS:
        if used[rank] > (stock := _stock(rank, players)):
            raise IllegalMove(
                f"Piles of those sizes need {used[rank]} {RANK_NAMES[rank]}s, "
                f"but the pack has {stock}. Count the biggest again."
            )
    if sum(fours) > decks:
        raise IllegalMove(f"The 4♣ is counted {sum(fours)} times, but the pack has only {decks}.")
    if options.four_of_clubs == "hand":
        _check_fours_in_hand(fours, used[FOUR_OF_CLUBS.rank], decks)
    elif sum(fours) < decks:
        raise IllegalMove("Every 4♣ ends in somebody’s hand or pile. Who has it?")


def _stock(rank: str, players: int) -> int:
    return len(SUITS) * decks_for(players) - (kings_out(players) if rank == KING else 0)


def _check_fours_in_hand(fours: Sequence[int], fours_laid: int, decks: int) -> None:
    if all(fours):
        raise IllegalMove("Whoever went out holds no cards, so not everyone can hold a 4♣.")
    if fours_laid + sum(fours) > len(SUITS) * decks:
        raise IllegalMove("Piles of those sizes leave too few 4s for that 4♣ to be in a hand.")
    if fours_laid + sum(fours) < decks:
        raise IllegalMove("The piles are too small to hold every 4♣. Who still has one?")


def entry_for(marks: Sequence[Mark]) -> dict[str, str]:
    piles = {f"pile-{mark.seat.number}": str(mark.cards) for mark in marks}
    return piles | {f"fours-{mark.seat.number}": str(mark.fours) for mark in marks}


def in_words(marks: Sequence[Mark]) -> str:
    by_seat = sorted(marks, key=lambda mark: mark.seat.number)
    return ", ".join(f"{mark.seat.name} {mark.cards}{'♣' * (mark.fours or 0)}" for mark in by_seat)


def limits(sheet: Sheet) -> dict[str, Any]:
    options = Options.parse(sheet.session.options)
    totals = {seat.number: points for seat, points in _points(sheet).items()}
    return pack_limits(len(sheet.present), options) | {"totals": totals, "limit": options.limit}


def pack_limits(players: int, options: Options) -> dict[str, Any]:
    return {
        "hand": cards_each(players),
        "ranks": [{"name": RANK_NAMES[rank], "stock": _stock(rank, players)} for rank in RANKS],
        "fours": {
            "height": RANKS.index(FOUR_OF_CLUBS.rank),
            "copies": decks_for(players),
            "onlyInHand": options.four_of_clubs == "hand",
            "penalty": PENALTY,
        },
    }


def is_over(sheet: Sheet) -> bool:
    return max(_points(sheet).values()) >= Options.parse(sheet.session.options).limit


def briefing(sheet: Sheet) -> dict[str, Any]:
    players, options = len(sheet.present), Options.parse(sheet.session.options)
    points = _points(sheet)
    best = min(points.values())
    decided = sheet.session.ended_at is not None and bool(sheet.rounds)
    totals = [
        Total(seat, total, decided and total == best, best < total >= options.limit)
        for seat, total in sorted(points.items(), key=lambda pair: pair[1])
    ]
    return {
        "order": sheet.present,
        "dealer": sheet.present[(len(sheet.rounds) - 1) % players],
        "decks": decks_for(players),
        "copies": range(decks_for(players) + 1),
        "kings_out": kings_out(players),
        "cards_each": cards_each(players),
        "aces": starting_aces(players),
        "options": options,
        "totals": totals,
    }


def _points(sheet: Sheet) -> dict[Seat, int]:
    return {seat: sum(mark.score or 0 for mark in sheet.marks_of(seat)) for seat in sheet.present}


def _count(text: str, what: str) -> int:
    if not (text := text.strip()):
        raise Malformed(f"{what} is not counted yet.")
    if not text.isdecimal() or len(text) > 4:
        raise Malformed(f"{what} must be a whole number of cards.")
    return int(text)
