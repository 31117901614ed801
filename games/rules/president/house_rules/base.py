"""What a house rule is, and the points of the default game at which it may step in."""

from collections.abc import Sequence
from typing import ClassVar

from games.rules.cards import Cards
from games.rules.events import Pass, Play, Toast
from games.rules.fields import Json
from games.rules.president.exchange import Hands, Swap
from games.rules.president.tricks import Trick


class HouseRule:
    """At each point, the default is to change nothing. Chairs run from the first to the last."""

    key: ClassVar[str]
    """Its option in the game record."""
    value: object = True
    """What that option is when the rule is on."""
    name: str
    summary: str
    gently: str = ""
    """The summary for a family-friendly table, if that differs."""
    needs: ClassVar[str] = ""
    """An option without which it does nothing."""
    covered_by: ClassVar[str] = ""
    """An option beside which it adds nothing."""

    def is_in_force(self, options: Json) -> bool:
        if options.get(self.key) != self.value or options.get(self.covered_by):
            return False
        return not self.needs or bool(options.get(self.needs))

    def to_pack(self, cards: Cards) -> Cards:
        return cards

    def swaps(self, hierarchy: Sequence[int]) -> Sequence[Swap]:
        return ()

    def before_swap(self, swap: Swap) -> Swap:
        return swap

    def first_leader(self, leader: int, chairs: Sequence[int], hands: Hands) -> int:
        return leader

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

    def topples(self, hierarchy: Sequence[int]) -> int | None:
        """Who must give up their cards and drop to the bottom, once someone is first out."""
        return None

    def toast(self, turn: Play | Pass, trick: Trick, chairs: Sequence[int]) -> Toast | None:
        """The drinks that this turn calls for. The trick is as the turn left it."""
        return None
