"""House rules. Each steps in at one or two points of the default game, and knows no other."""

from collections.abc import Sequence
from typing import ClassVar

from games.rules.cards import SUITS
from games.rules.messages import Message
from games.rules.president.exchange import Swap
from games.rules.president.tricks import Trick


class HouseRule:
    """The points at which a rule may step in. At each, the default is to change nothing."""

    key: ClassVar[str]
    """Its option in the game record."""
    name: ClassVar[str]
    summary: ClassVar[str]

    def swaps(self, hierarchy: Sequence[int]) -> Sequence[Swap]:
        return ()

    def before_trick(self, trick: Trick) -> Trick:
        return trick

    def after_play(self, trick: Trick, holders: Sequence[int]) -> Trick:
        """The holders are those who still have cards, from the next in order on."""
        return trick

    def after_pass(self, trick: Trick) -> Trick:
        return trick

    def drops(self, trick: Trick) -> bool:
        """Whether going out on this trick's last play drops the player to the bottom."""
        return False


class Exchange(HouseRule):
    key = "exchange"
    name = Message("Card exchange")
    summary = Message(
        "From round two, last place hands the President their two best cards and gets any two "
        "back. The next pair in swap one."
    )

    def swaps(self, hierarchy: Sequence[int]) -> Sequence[Swap]:
        return Swap(hierarchy[0], hierarchy[-1], 2), Swap(hierarchy[1], hierarchy[-2], 1)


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
        ranks = [card.rank for play in trick.plays for card in play.cards]
        is_four = ranks[-len(SUITS) :] == [ranks[-1]] * len(SUITS)
        return trick.clear(self.key) if is_four else trick


class EqualSkips(HouseRule):
    key = "equal_skips"
    name = Message("Equal cards skip")
    summary = Message("You may match the last play, and then the next player misses their turn.")

    def before_trick(self, trick: Trick) -> Trick:
        return trick._replace(takes_equal=True)

    def after_play(self, trick: Trick, holders: Sequence[int]) -> Trick:
        matched = len(trick.plays) > 1 and trick.plays[-2].cards[0].rank == trick.top[0].rank
        if matched and (waiting := trick.still_to_answer(holders)):
            return trick._replace(skipped=waiting[0])
        return trick


class Revolution(HouseRule):
    key = "revolution"
    name = Message("Revolution")
    summary = Message(
        "Four of a rank in one play turn the ranks upside down, and the 3 acts as the 2."
    )

    def after_play(self, trick: Trick, holders: Sequence[int]) -> Trick:
        return trick._replace(ranks=trick.ranks[::-1]) if len(trick.top) == len(SUITS) else trick


class NoFinishOnTwo(HouseRule):
    key = "no_finish_on_two"
    name = Message("No finishing on a 2")
    summary = Message("Go out on a 2 and you drop to the bottom.")

    def drops(self, trick: Trick) -> bool:
        return trick.trumped


HOUSE_RULES: tuple[HouseRule, ...] = (
    Exchange(),
    PassLocksOut(),
    FourClears(),
    EqualSkips(),
    Revolution(),
    NoFinishOnTwo(),
)
"""In the order in which they step in: a four has cleared the trick before it could skip anyone."""
