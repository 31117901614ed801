"""What a check has to say."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.utils import timezone

from config.status.errors import Entry
from games.rules.messages import Message


class Level(StrEnum):
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"
    """Fails the monitors' route and ``cardnight doctor``."""

    @property
    def label(self) -> Message:
        return {
            Level.GOOD: Message.in_context("result of a check", "Good"),
            Level.WARNING: Message.in_context("result of a check", "Warning"),
            Level.BAD: Message.in_context("result of a check", "Bad"),
        }[self]


@dataclass(frozen=True)
class Finding:
    level: Level
    summary: Message
    advice: Message | None = None
    entries: Sequence[Entry] = ()


def ago(moment: datetime) -> Message:
    seconds = max(0, int((timezone.now() - moment).total_seconds()))
    if seconds < 120:
        return Message.plural("{count} second ago", "{count} seconds ago", seconds)
    if (minutes := seconds // 60) < 120:
        return Message.plural("{count} minute ago", "{count} minutes ago", minutes)
    if (hours := minutes // 60) < 48:
        return Message.plural("{count} hour ago", "{count} hours ago", hours)
    return Message.plural("{count} day ago", "{count} days ago", hours // 24)
