"""Bots: a seat's view in, a move out. Plain Python, like the rules."""

from games.bots import abroasta, president
from games.bots.plan import Bot

BOTS: dict[str, dict[str, Bot]] = {"president": president.LEVELS, "abroasta": abroasta.LEVELS}
"""For each game, its bots by level."""

STAND_IN = "casual"
"""The level that plays for someone who is away."""
