"""One trick: what may be played on it, and when it ends."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, takewhile
from operator import itemgetter
from typing import NamedTuple

from games.rules.cards import JOKER, Cards, rank_of
from games.rules.errors import IllegalMove
from games.rules.events import Play
from games.rules.messages import Message
from games.rules.president.needs import NOTHING, needs

WEAKEST_FIRST = "3456789TJQKA2"
TWO = WEAKEST_FIRST[-1]


class Trick(NamedTuple):
    plays: tuple[Play, ...] = ()
    passed: tuple[int, ...] = ()
    """Who has passed since the last play."""
    trumped: bool = False
    """Whether the last play was of 2s, of the rank that stood in their place, or of jokers."""

    # Only house rules change these.
    ranks: str = WEAKEST_FIRST
    takes_equal: bool = False
    cleared: bool = False
    skipped: int | None = None
    locked_out: tuple[int, ...] = ()
    cleared_by: str = ""
    """The key of the first house rule that cleared it."""
    plain: bool = False
    """Whether the top rank is without its powers."""
    jokers: bool = False
    decks: int = 1

    @property
    def top(self) -> Cards:
        return self.plays[-1].cards if self.plays else ()

    @property
    def rank(self) -> str:
        """Of the last play."""
        return rank_of(self.plays[-1].cards)

    @property
    def run(self) -> int:
        """How many cards of one rank lie together on top."""
        rank = self.rank
        together = takewhile(lambda play: rank_of(play.cards) == rank, reversed(self.plays))
        return sum(len(play.cards) for play in together)

    @property
    def trump(self) -> str:
        """The top rank. Unless it is plain, one card of it beats anything."""
        return self.ranks[-1]

    @property
    def reversed(self) -> bool:
        return self.trump != TWO

    @property
    def is_won_outright(self) -> bool:
        return self.cleared or (self.trumped and (not self.plain or self.rank == JOKER))

    @property
    def needs(self) -> Message:
        """What would beat the last play, in words."""
        rank, count = self.rank, len(self.top)
        # After a revolution by four 3s, a 3 would beat them if the pack had a fifth.
        is_last = rank == self.trump and count == 4 * self.decks and not self.jokers
        if is_last or self.is_won_outright:
            return NOTHING
        return needs(rank, count, self.ranks, self.takes_equal, self._unbeatable)

    @property
    def _unbeatable(self) -> str:
        """The ranks of which one card beats anything."""
        return ("" if self.plain else self.ranks[-1]) + (JOKER if self.jokers else "")

    @property
    def _answers(self) -> frozenset[tuple[str, int]]:
        top = self.plays[-1].cards
        return _answers(rank_of(top), len(top), self.ranks, self.takes_equal, self._unbeatable)

    def takes(self, rank: str, count: int) -> bool:
        return not self.plays or (rank, count) in self._answers

    def choices(self, hand: Cards) -> Iterator[Cards]:
        """One play for each rank and number that a sorted hand could make, weakest first.

        Each uses no more jokers than it must.
        """
        answers = self._answers if self.plays else None
        jokers = tuple(card for card in hand if card[0] == JOKER) if self.jokers else ()
        for rank, group in groupby(hand, key=itemgetter(0)):
            cards = jokers if rank == JOKER else (*group, *jokers)
            for count in range(1, len(cards) + 1):
                if answers is None or (rank, count) in answers:
                    yield cards[:count]

    def after_play(self, play: Play) -> "Trick":
        if not play.cards or len({card[0] for card in play.cards} - {JOKER}) > 1:
            if self.jokers or self.decks > 1:
                raise IllegalMove("Play cards of one rank.")
            raise IllegalMove("Play one to four cards of one rank.")
        rank = rank_of(play.cards)
        if not self.takes(rank, len(play.cards)):
            raise IllegalMove(Message.in_context("as a sentence", "{needs}.", needs=self.needs))
        trumped = rank in (self.trump, JOKER)
        return self._replace(plays=(*self.plays, play), passed=(), trumped=trumped, skipped=None)

    def after_pass(self, seat: int) -> "Trick":
        if not self.plays:
            raise IllegalMove("You lead this trick, so you cannot pass.")
        return self._replace(passed=(*self.passed, seat))

    def clear(self, rule: str) -> "Trick":
        return self._replace(cleared=True, cleared_by=self.cleared_by or rule)

    def still_to_answer(self, holders: Iterable[int]) -> list[int]:
        """Those of the holders who may yet beat the last play. With none, the trick is won."""
        if self.is_won_outright:
            return []
        done = (self.plays[-1].seat, self.skipped, *self.passed, *self.locked_out)
        return [seat for seat in holders if seat not in done]


@cache
def _answers(
    rank: str, count: int, ranks: str, takes_equal: bool, unbeatable: str
) -> frozenset[tuple[str, int]]:
    """Each rank and number of cards that may be laid on these."""
    if rank == JOKER:
        return frozenset()
    higher = ranks[ranks.index(rank) + (not takes_equal) :]
    powers = {(each, number) for each in unbeatable for number in (1, count)}
    return frozenset({(each, count) for each in higher} | powers)
