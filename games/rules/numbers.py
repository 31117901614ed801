"""A number with decimals as a message, for words that are stored before they are read."""

from games.rules.messages import Message


def decimal_in_words(figures: str) -> str:
    """Takes it as English writes it, such as "−2.5"."""
    whole, point, fraction = figures.partition(".")
    if not point:
        return figures
    # Translators: Only the decimal sign can change: 2.5 or 2,5.
    return Message.in_context("a number", "{whole}.{fraction}", whole=whole, fraction=fraction)
