"""One trick: what may be played on it, and when it ends."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from games.rules.cards import RANK_NAMES, Cards, cards_in_words
from games.rules.errors import IllegalMove
from games.rules.events import Play
from games.rules.messages import Message

WEAKEST_FIRST = "3456789TJQKA2"
TWO = WEAKEST_FIRST[-1]


class Trick(NamedTuple):
    plays: tuple[Play, ...] = ()
    passed: tuple[int, ...] = ()
    """Who has passed since the last play."""
    trumped: bool = False
    """Whether the last play was of 2s, or of the rank that had their power."""

    # Only house rules change these.
    ranks: str = WEAKEST_FIRST
    takes_equal: bool = False
    cleared: bool = False
    skipped: int | None = None
    locked_out: tuple[int, ...] = ()
    cleared_by: str = ""
    """The key of the first house rule that cleared it."""

    @property
    def top(self) -> Cards:
        return self.plays[-1].cards if self.plays else ()

    @property
    def trump(self) -> str:
        """The rank of which one card beats anything."""
        return self.ranks[-1]

    @property
    def reversed(self) -> bool:
        return self.trump != TWO

    @property
    def needs(self) -> Message:
        """What would beat the last play, in words."""
        top = self.top
        return _needs(top[0].rank, len(top), self.ranks, self.takes_equal)

    @property
    def _answers(self) -> frozenset[tuple[str, int]]:
        top = self.top
        return _answers(top[0].rank, len(top), self.ranks, self.takes_equal)

    def takes(self, rank: str, count: int) -> bool:
        return not self.plays or (rank, count) in self._answers

    def choices(self, hand: Cards) -> Iterator[Cards]:
        """One play for each rank and number that a sorted hand could make, weakest first."""
        answers = self._answers if self.plays else None
        for rank, group in groupby(hand, key=itemgetter(0)):
            cards = tuple(group)
            for count in range(1, len(cards) + 1):
                if answers is None or (rank, count) in answers:
                    yield cards[:count]

    def after_play(self, play: Play) -> "Trick":
        if len({card.rank for card in play.cards}) != 1:
            raise IllegalMove("Play one to four cards of one rank.")
        if not self.takes(play.cards[0].rank, len(play.cards)):
            raise IllegalMove(Message.in_context("as a sentence", "{needs}.", needs=self.needs))
        trumped = play.cards[0].rank == self.trump
        return self._replace(plays=(*self.plays, play), passed=(), trumped=trumped, skipped=None)

    def after_pass(self, seat: int) -> "Trick":
        if not self.plays:
            raise IllegalMove("You lead this trick, so you cannot pass.")
        return self._replace(passed=(*self.passed, seat))

    def clear(self, rule: str) -> "Trick":
        return self._replace(cleared=True, cleared_by=self.cleared_by or rule)

    def still_to_answer(self, holders: Iterable[int]) -> list[int]:
        """Those of the holders who may yet beat the last play. With none, the trick is won."""
        if self.trumped or self.cleared:
            return []
        done = (self.plays[-1].seat, self.skipped, *self.passed, *self.locked_out)
        return [seat for seat in holders if seat not in done]


@cache
def _answers(rank: str, count: int, ranks: str, takes_equal: bool) -> frozenset[tuple[str, int]]:
    """Each rank and number of cards that may be laid on these."""
    higher = ranks[ranks.index(rank) + (not takes_equal) :]
    return frozenset({(each, count) for each in higher} | {(ranks[-1], 1), (ranks[-1], count)})


@cache
def _needs(rank: str, count: int, ranks: str, takes_equal: bool) -> Message:
    trick = Trick(ranks=ranks, takes_equal=takes_equal)
    if rank == trick.trump:
        return Message("Nothing beats that")
    if rank == ranks[-2] and not takes_equal:
        return Message("Needs a {trump}", trump=trick.trump)
    if count == 1:
        return _needs_one(trick, RANK_NAMES[rank])
    return _needs_several(trick, RANK_NAMES[rank], count)


def _needs_one(trick: Trick, rank: str) -> Message:
    match trick.reversed, trick.takes_equal:
        case False, False:
            return Message("Needs one card higher than {rank}", rank=rank)
        case False, True:
            return Message("Needs one card of {rank} or higher", rank=rank)
        case True, False:
            return Message("Needs one card lower than {rank}", rank=rank)
    return Message("Needs one card of {rank} or lower", rank=rank)


def _needs_several(trick: Trick, rank: str, count: int) -> Message:
    values = {"cards": cards_in_words(count), "rank": rank, "trump": trick.trump}
    match trick.reversed, trick.takes_equal:
        case False, False:
            return Message("Needs {cards} higher than {rank}, or a {trump}", **values)
        case False, True:
            return Message("Needs {cards} of {rank} or higher, or a {trump}", **values)
        case True, False:
            return Message("Needs {cards} lower than {rank}, or a {trump}", **values)
    return Message("Needs {cards} of {rank} or lower, or a {trump}", **values)
