"""Who plays a game's empty seats."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from games.bots.plan import Bot
from games.bots.reason import Reason
from games.rules.game import Move
from games.rules.messages import Message, sentences


class Adviser(NamedTuple):
    level: str
    hint: Callable[[Move], Message]
    explain: Callable[[Any, Move], Reason | None] | None = None
    """From a seat's view and the move that is hinted: why, if that can be shown."""

    def words(self, view: object, move: Move) -> Message:
        reason = self.explain(view, move) if self.explain else None
        return sentences(self.hint(move), reason.words) if reason else self.hint(move)


class Bots(NamedTuple):
    levels: dict[str, Bot]
    """One of them is ``games.bots.STAND_IN``, which plays for anyone who is away."""
    understudies: Mapping[str, str] = MappingProxyType({})
    """For each level too slow to think at a live table, the quick one that covers for it."""
    adviser: Adviser | None = None
    """Who gives hints, and in what words, if the game has them."""
    orders: Bot | None = None
    """A table asks it once a round for an order that one of its bots might give."""
