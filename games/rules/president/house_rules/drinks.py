"""House rules that ask for drinks, and change nothing in the card play."""

from collections.abc import Sequence

from games.rules.cards import rank_in_words
from games.rules.events import Pass, Play, Toast
from games.rules.messages import Message
from games.rules.president.house_rules.base import HouseRule
from games.rules.president.tricks import Trick


class Social(HouseRule):
    key = "social"
    name = Message("Socials")

    def __init__(self, rank: str) -> None:
        self.value, card = rank, rank_in_words(rank)
        self.summary = Message("Whenever {card} is played, everyone is asked to drink.", card=card)
        self.gently = Message("Whenever {card} is played, everyone does a forfeit.", card=card)

    def toast(self, turn: Play | Pass, trick: Trick, chairs: Sequence[int]) -> Toast | None:
        if isinstance(turn, Play) and trick.rank == self.value:
            return Toast(turn.seat, self.key, tuple(chairs))
        return None


class PassDrinks(HouseRule):
    key = "pass_drinks"
    name = Message("The price of a pass")
    summary = Message("Whoever passes or is skipped is asked to drink.")
    gently = Message("Whoever passes or is skipped does a forfeit.")

    def toast(self, turn: Play | Pass, trick: Trick, chairs: Sequence[int]) -> Toast | None:
        drinker = turn.seat if isinstance(turn, Pass) else trick.skipped
        return None if drinker is None else Toast(turn.seat, self.key, (drinker,))
