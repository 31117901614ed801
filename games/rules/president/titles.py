"""The hierarchy: who holds which title, and who may give whom an order."""

from collections.abc import Sequence
from enum import StrEnum

from games.rules.messages import Message


class Title(StrEnum):
    PRESIDENT = "president"
    VICE_PRESIDENT = "vice_president"
    NORMAL = "normal"
    ASSHOLE = "asshole"

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS = {
    Title.PRESIDENT: Message.in_context("title", "President"),
    Title.VICE_PRESIDENT: Message.in_context("title", "Vice President"),
    Title.NORMAL: Message.in_context("title", "Normal"),
    Title.ASSHOLE: Message.in_context("title", "Asshole"),
}
FAMILY_FRIENDLY_LAST = Message.in_context("title", "Scum")
_MAY_ORDER = {
    Title.PRESIDENT: {Title.VICE_PRESIDENT, Title.NORMAL, Title.ASSHOLE},
    Title.VICE_PRESIDENT: {Title.NORMAL, Title.ASSHOLE},
    Title.NORMAL: {Title.NORMAL, Title.ASSHOLE},
}


def title_for(place: int, players: int) -> Title:
    """The title that a place, counted from 1, earns."""
    if place == players:
        return Title.ASSHOLE
    return {1: Title.PRESIDENT, 2: Title.VICE_PRESIDENT}.get(place, Title.NORMAL)


def titles_in(order: Sequence[int]) -> dict[int, Title]:
    return {seat: title_for(place, len(order)) for place, seat in enumerate(order, 1)}


def may_order_drink(giver: Title | None, target: Title | None) -> bool:
    """Whether one player may order a drink for another. Without titles, nobody may."""
    return giver is not None and target in _MAY_ORDER.get(giver, ())
