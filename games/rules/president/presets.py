"""Ready-made sets of house rules."""

from typing import NamedTuple

from games.rules.fields import Json
from games.rules.messages import Message
from games.rules.president.options import WHOLE_DECK, rules_in_force

GO_WITH_ANY = ("decks", "social", "pass_drinks", "own_rules")
"""These belong to the company more than to the card play, so no preset changes them."""


class Preset(NamedTuple):
    name: str
    summary: str
    options: Json


PRESETS = {
    "classic": Preset(Message("Classic"), Message("The usual game."), {}),
    "full-deck": Preset(
        Message("Full deck with exchange"),
        Message("The losers hand over their best cards."),
        {"hand_size": WHOLE_DECK, "exchange": True},
    ),
    "party": Preset(
        Message("Party"),
        Message("Match a play to skip someone, and complete a four to clear."),
        {"equal_skips": True, "four_clears": True},
    ),
    "daifugo": Preset(
        Message("Daifugō"),
        Message("As in Japan, with jokers, revolutions, 8s that clear and a President who falls."),
        {
            "hand_size": WHOLE_DECK,
            "jokers": True,
            "plain_twos": True,
            "exchange": True,
            "pass_locks_out": True,
            "eight_clears": True,
            "revolution": True,
            "no_finish_on_two": True,
            "downfall": True,
            "first_lead": "last_chair",
        },
    ),
}


def preset_of(options: Json) -> str | None:
    """The preset that these options amount to, if any. A number of cards goes with any."""
    chosen = {
        rule.key: rule.value for rule in rules_in_force(options) if rule.key not in GO_WITH_ANY
    }
    if options.get("hand_size") == WHOLE_DECK:
        chosen["hand_size"] = WHOLE_DECK
    return next((key for key, preset in PRESETS.items() if preset.options == chosen), None)
