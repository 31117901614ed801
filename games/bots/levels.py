"""What the bots' levels are called."""

from games.rules.messages import Message

LEVEL_NAMES = {
    "casual": Message.in_context("a bot’s level", "casual"),
    "steady": Message.in_context("a bot’s level", "steady"),
    "expert": Message.in_context("a bot’s level", "expert"),
}
