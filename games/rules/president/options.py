"""What a table may choose about President."""

from dataclasses import dataclass, fields
from typing import Self

from games.rules.cards import DECK
from games.rules.fields import Json, check_options, whole_number

USUAL_HAND = 7
SMALLEST_HAND = 3
MOST_ROUNDS = 1000


@dataclass(frozen=True)
class Options:
    hand_size: int | None = None
    rounds: int | None = None
    """The session's length. Without one, it runs until it is ended."""

    @classmethod
    def parse(cls, data: Json, players: int) -> Self:
        data = check_options(data, [field.name for field in fields(cls)])
        hand_size, rounds = data.get("hand_size"), data.get("rounds")
        if hand_size is not None:
            whole_number(hand_size, "hand_size", SMALLEST_HAND, len(DECK) // players)
        if rounds is not None:
            whole_number(rounds, "rounds", 1, MOST_ROUNDS)
        return cls(hand_size, rounds)

    def cards_each(self, players: int) -> int:
        """Latecomers can make the chosen hand too large for the deck; it then shrinks."""
        return min(self.hand_size or USUAL_HAND, len(DECK) // players)
