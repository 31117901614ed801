"""What a table may choose about President."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Final, Literal, Self

from games.rules.cards import DECK, Cards
from games.rules.errors import Malformed
from games.rules.fields import Json, check_options, whole_number
from games.rules.messages import Message
from games.rules.president.house_rules import EVERY_RULE, HOUSE_RULES, HouseRule
from games.rules.president.own_rules import parse_own_rules

USUAL_HAND = 7
SMALLEST_HAND = 3
WHOLE_DECK: Final = "all"
USUAL_ROUNDS = 5
MOST_ROUNDS = 1000
SEATS = {1: 12, 2: 16}
"""The most that play with each number of decks."""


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
    decks: int = 1
    jokers: bool = False
    plain_twos: bool = False
    equal_plays: bool = False
    eight_clears: bool = False
    downfall: bool = False
    first_lead: str = "president"
    return_lowest: bool = False
    social: str | None = None
    pass_drinks: bool = False
    own_rules: tuple[str, ...] = ()
    duplicate: bool = False
    """Each round stands alone: nobody has a title in it, and the chairs follow from its number."""

    @classmethod
    def parse(cls, data: Json, players: int) -> Self:
        """For a session whose first deal is to so many. That settles ``decks``, if it is open."""
        data = check_options(data, [field.name for field in fields(cls)])
        decks, own_rules = decks_for(data, players), parse_own_rules(data.get("own_rules", ()))
        options = cls(**{**data, "decks": decks, "own_rules": own_rules})
        if players > SEATS[1] and decks == 1:
            raise Malformed(too_many(decks))
        for key in (*(rule.key for rule in HOUSE_RULES), "duplicate"):
            if not isinstance(getattr(options, key), bool):
                raise Malformed("“{name}” must be true or false.", name=key)
        options._check_choice("first_lead")
        options._check_choice("social")
        if options.hand_size not in (None, WHOLE_DECK):
            share = len(options.pack) // players
            whole_number(options.hand_size, "hand_size", SMALLEST_HAND, share)
        if options.rounds is not None:
            whole_number(options.rounds, "rounds", 1, MOST_ROUNDS)
        return options

    def _check_choice(self, key: str) -> None:
        choices = [getattr(Options, key), *(rule.value for rule in EVERY_RULE if rule.key == key)]
        if getattr(self, key) not in choices:
            listed = tuple(map(json.dumps, choices))
            raise Malformed("“{name}” must be one of {choices}.", name=key, choices=listed)

    @cached_property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """Those that are on, and make a difference beside the others."""
        return rules_in_force(vars(self))

    def has_titles(self, rounds: int) -> bool:
        """Whether the round that follows so many is played under a hierarchy."""
        return rounds > 0 and not self.duplicate

    @property
    def pack(self) -> Cards:
        return pack_under(self.house_rules)

    def cards_each(self, players: int) -> int:
        """Latecomers can make the chosen hand too large for the pack; it then shrinks."""
        share = len(self.pack) // players
        return share if self.hand_size == WHOLE_DECK else min(self.hand_size or USUAL_HAND, share)

    def hand_sizes(self, players: int) -> list[int]:
        """By chair, from the first on. What is left of a whole pack goes to the early chairs."""
        spare = len(self.pack) % players if self.hand_size == WHOLE_DECK else 0
        return [self.cards_each(players) + (chair < spare) for chair in range(players)]


def decks_for(options: Json, players: int) -> int:
    """As chosen, or else as few as go round."""
    if options.get("decks") is None:
        return 1 if players <= SEATS[1] else 2
    return whole_number(options["decks"], "decks", min(SEATS), max(SEATS))


def too_many(decks: int) -> Message:
    if decks == 1:
        return Message.plural(
            "With one deck, President takes at most {count} player.",
            "With one deck, President takes at most {count} players.",
            SEATS[decks],
        )
    return Message.plural(
        "President takes at most {count} player.",
        "President takes at most {count} players.",
        SEATS[decks],
    )


def pack_under(rules: Iterable[HouseRule]) -> Cards:
    cards = DECK
    for rule in rules:
        cards = rule.to_pack(cards)
    return cards


def rules_in_force(options: Json) -> tuple[HouseRule, ...]:
    return tuple(rule for rule in EVERY_RULE if rule.is_in_force(options))
