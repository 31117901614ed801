"""House rules about playing a trick."""

from collections.abc import Sequence

from games.rules.cards import rank_of
from games.rules.messages import Message
from games.rules.president.house_rules.base import HouseRule
from games.rules.president.tricks import Trick

FOUR = 4


class PlainTwos(HouseRule):
    key = "plain_twos"
    name = Message("Plain 2s")
    summary = Message(
        "The 2 is just the highest card. It takes two to beat a pair, and the trick goes on."
    )

    def before_trick(self, trick: Trick) -> Trick:
        return trick._replace(plain=True)


class PassLocksOut(HouseRule):
    key = "pass_locks_out"
    name = Message("A pass locks you out")
    summary = Message("Once you pass, you wait for the next trick.")

    def after_pass(self, trick: Trick) -> Trick:
        return trick._replace(locked_out=(*trick.locked_out, trick.passed[-1]))


class FourClears(HouseRule):
    key = "four_clears"
    name = Message("Four clears")
    summary = Message(
        "Four of a rank on top of the trick win it at once, even from several players."
    )

    def after_play(self, trick: Trick, holders: Sequence[int]) -> Trick:
        return trick.clear(self.key) if trick.run >= FOUR else trick


class EightClears(HouseRule):
    key = "eight_clears"
    name = Message("An 8 clears")
    summary = Message("8s win the trick at once, wherever they can be played.")

    def after_play(self, trick: Trick, holders: Sequence[int]) -> Trick:
        return trick.clear(self.key) if trick.rank == "8" else trick


class EqualPlays(HouseRule):
    key = "equal_plays"
    name = Message("Equal cards play")
    summary = Message("You may match the last play, and nobody misses a turn.")
    covered_by = "equal_skips"

    def before_trick(self, trick: Trick) -> Trick:
        return trick._replace(takes_equal=True)


class EqualSkips(HouseRule):
    key = "equal_skips"
    name = Message("Equal cards skip")
    summary = Message("You may match the last play, and then the next player misses their turn.")

    def before_trick(self, trick: Trick) -> Trick:
        return trick._replace(takes_equal=True)

    def after_play(self, trick: Trick, holders: Sequence[int]) -> Trick:
        matched = len(trick.plays) > 1 and rank_of(trick.plays[-2].cards) == trick.rank
        if matched and (waiting := trick.still_to_answer(holders)):
            return trick._replace(skipped=waiting[0])
        return trick


class Revolution(HouseRule):
    key = "revolution"
    name = Message("Revolution")
    summary = Message(
        "Four or more of a rank in one play turn the ranks upside down, and the 3 acts as the 2."
    )

    def after_play(self, trick: Trick, holders: Sequence[int]) -> Trick:
        return trick._replace(ranks=trick.ranks[::-1]) if len(trick.top) >= FOUR else trick
