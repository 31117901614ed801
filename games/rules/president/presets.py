"""Ready-made sets of house rules."""

from typing import NamedTuple

from games.rules.fields import Json


class Preset(NamedTuple):
    name: str
    summary: str
    options: Json


PRESETS = {
    "classic": Preset("Classic", "Short hands and no house rules.", {}),
    "full-deck": Preset(
        "Full deck with exchange",
        "Every card is dealt, and the losers hand over their best.",
        {"hand_size": "all", "exchange": True},
    ),
    "party": Preset(
        "Party",
        "Match a play to skip someone, and complete a four to clear.",
        {"equal_skips": True, "four_clears": True},
    ),
}
