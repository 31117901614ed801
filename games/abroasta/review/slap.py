"""The cheaper pile that a person could have slapped."""

from typing import NamedTuple

from games.abroasta.review.timeline import LINE_MS, Timeline
from games.abroasta.thickness import edges_of, thickness_of
from games.rules.abroasta.piles import Pile
from games.rules.abroasta.state import FOUR_OF_CLUBS, PENALTY

TO_SLAP_MS = 1500 + LINE_MS
EDGES_APART = 2
"""Piles that are drawn with fewer between them cannot be told apart in a hurry."""


class Better(NamedTuple):
    taken: Pile
    pile: Pile
    points: int
    move: int
    """The last after which it was free, up to the person's own slap."""
    went_to: int | None
    """Whoever took it before that slap."""
    for_the_four: bool
    """Whether what showed was the 4♣ on top of the pile taken, and not the piles' sizes."""


def better_pile(timeline: Timeline, seat: int, *, sizes_shown: bool) -> Better | None:
    """The one that saves the most, of those that could be seen to be better and reached in time."""
    slap, first_slap = timeline.moves_of(seat)[-1], timeline.last_lay + 1
    beat, attended = timeline.beats[slap], timeline.attended(seat)
    if beat.by is not None and slap - 1 not in attended:
        return None
    taken = next(pile for pile in beat.after.middle.piles if pile.slapped_by == seat)
    fours_count = beat.after.options.four_of_clubs == "hand_or_pile"
    found = []
    for pile in timeline.beats[-1].after.middle.piles:
        assert pile.slapped_by is not None
        gone = timeline.moves_of(pile.slapped_by)[-1]
        # Someone who was beaten to a pile was not dawdling, and no event says which it was.
        dawdled = (
            timeline.is_timed
            and not beat.lost
            and attended.issuperset(range(first_slap, gone))
            and timeline.between(first_slap, gone) >= TO_SLAP_MS
        )
        if gone > slap or (gone < slap and dawdled):
            points, for_the_four = _saving(taken, pile, fours_count, sizes_shown)
            went_to = pile.slapped_by if gone < slap else None
            found.append(Better(taken, pile, points, min(gone, slap) - 1, went_to, for_the_four))
    cheaper = (each for each in found if each.points > 0)
    return max(cheaper, key=lambda each: (each.points, each.move), default=None)


def _saving(taken: Pile, other: Pile, fours_count: bool, sizes_shown: bool) -> tuple[int, bool]:
    """A buried 4♣ is never held against a player, but they may have been right to shun one."""
    cards = len(taken.cards) - len(other.cards)
    mine, theirs = edges_of(len(taken.cards)), edges_of(len(other.cards))
    if fours_count:
        fours, other_fours = (pile.cards.count(FOUR_OF_CLUBS) for pile in (taken, other))
        if other_fours > fours:
            return 0, False
        no_thicker = sizes_shown or len(theirs) <= len(mine)
        if taken.cards[-1] == FOUR_OF_CLUBS and not other_fours and no_thicker:
            return cards + PENALTY, True
    stands_out = len(mine) - len(theirs) >= EDGES_APART
    could_tell = sizes_shown or (stands_out and thickness_of(mine) != thickness_of(theirs))
    return (cards if could_tell else 0), False
