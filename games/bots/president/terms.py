"""What a table's rules make of each rank, in the form that packed hands need."""

from dataclasses import dataclass
from functools import cache

from games.bots.president.packed import MARK_OF, TWO, WILD
from games.rules.president.options import SEATS, Options
from games.rules.president.tricks import WEAKEST_FIRST

EIGHT = WEAKEST_FIRST.index("8")


@dataclass(frozen=True, slots=True)
class Terms:
    trump: int
    """From this rank up, one card beats anything and wins the trick."""
    ordinary: tuple[int, ...]
    """For each rank, the marks from it up to the trumps."""
    shy: bool
    """Whether going out on 2s or jokers is punished."""
    risky: int
    """The mark of the 2s, where they are ordinary and yet punished."""
    eights: int
    """The mark of the 8s, where they clear."""
    lowest_back: bool
    crowded: bool
    """Whether so many play that nearly every lead is beaten."""


def terms_of(options: Options, players: int, upturned: bool = False) -> Terms:
    plain, shy = options.plain_twos, options.no_finish_on_two
    eights = options.eight_clears * MARK_OF[TWO - EIGHT if upturned else EIGHT]
    return _terms(plain, shy, eights, options.return_lowest, players > SEATS[1])


@cache
def _terms(plain: bool, shy: bool, eights: int, lowest_back: bool, crowded: bool) -> Terms:
    trump, risky = (WILD, shy * MARK_OF[TWO]) if plain else (TWO, 0)
    ordinary = tuple(sum(MARK_OF[rank:trump]) for rank in range(WILD + 1))
    return Terms(trump, ordinary, shy, risky, eights, lowest_back, crowded)
