"""Bots: a seat's view in, a move out. Plain Python, like the rules."""

from games.bots import abroasta, president
from games.bots.plan import Bot

BOTS: dict[str, dict[str, Bot]] = {"president": president.LEVELS, "abroasta": abroasta.LEVELS}
"""For each game, its bots by level."""

STAND_IN = "casual"
"""The level that plays for someone who is away."""

# For programs written against release 0.1.0. The site reads these two from each game's spec.
UNDERSTUDIES = {("president", slow): quick for slow, quick in president.UNDERSTUDIES.items()}
"""For each level too slow to think at a live table, the quick one that covers for it."""

ADVISERS = {"president": president.ADVISER}
"""The games that offer hints, and the level that gives them."""
