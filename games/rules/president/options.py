"""What a table may choose about President."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Final, Literal, Self

from games.rules.cards import DECK
from games.rules.errors import Malformed
from games.rules.fields import Json, check_options, whole_number
from games.rules.president.house_rules import HOUSE_RULES, HouseRule

USUAL_HAND = 7
SMALLEST_HAND = 3
WHOLE_DECK: Final = "all"
USUAL_ROUNDS = 5
MOST_ROUNDS = 1000


@dataclass(frozen=True)
class Options:
    hand_size: int | Literal["all"] | None = None
    rounds: int | None = None
    """The session's length. Without one, it runs until it is ended."""
    exchange: bool = False
    pass_locks_out: bool = False
    four_clears: bool = False
    equal_skips: bool = False
    revolution: bool = False
    no_finish_on_two: bool = False

    @classmethod
    def parse(cls, data: Json, players: int) -> Self:
        options = cls(**check_options(data, [field.name for field in fields(cls)]))
        if options.hand_size not in (None, WHOLE_DECK):
            whole_number(options.hand_size, "hand_size", SMALLEST_HAND, len(DECK) // players)
        if options.rounds is not None:
            whole_number(options.rounds, "rounds", 1, MOST_ROUNDS)
        for rule in HOUSE_RULES:
            if not isinstance(getattr(options, rule.key), bool):
                raise Malformed("“{name}” must be true or false.", name=rule.key)
        return options

    @cached_property
    def house_rules(self) -> tuple[HouseRule, ...]:
        return tuple(rule for rule in HOUSE_RULES if getattr(self, rule.key))

    def cards_each(self, players: int) -> int:
        """Latecomers can make the chosen hand too large for the deck; it then shrinks."""
        wanted = len(DECK) if self.hand_size == WHOLE_DECK else self.hand_size or USUAL_HAND
        return min(wanted, len(DECK) // players)

    def hand_sizes(self, players: int) -> list[int]:
        """By chair, from the leader on. What is left of a whole deck goes to the early chairs."""
        spare = len(DECK) % players if self.hand_size == WHOLE_DECK else 0
        return [self.cards_each(players) + (chair < spare) for chair in range(players)]
