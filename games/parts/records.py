"""What a game offers to a league's records and to a player's page.

A league adds up each player's *counts*, which are numbers by name. For every game these hold
``rounds``; the game adds its own. It also keeps their *feats*: the best of each kind in a session.
Both are stored, so ``cardnight rebuild`` must follow any change to how they are worked out.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from accounts.models import Player
from games.models import Placing, RoundStats
from games.rules.messages import Message


class FeatKind(NamedTuple):
    name: Message
    attempts: Callable[[Sequence[Placing], Sequence[RoundStats]], Iterable[float]]
    """From a seat's rounds, and the stats of those in which no stand-in moved.

    Higher is better, so a time or a penalty is negated.
    """
    describe: Callable[[float], str]
    """Gives an attempt, without its sign, with its unit. A notice stores it, so it is a message."""


class RecordHeld(NamedTuple):
    name: str
    value: str
    holders: list[Player]
    day: date | None = None
    session_id: int | None = None


class Mean(NamedTuple):
    value: float
    rounds: int


class PlayerFigures(NamedTuple):
    """What one player has done in one game, within the page's filter."""

    player: Player
    counts: Counter[str]
    best: Callable[[str], RecordHeld | None]
    """Their best feat of a kind."""
    latest_sessions: Callable[[int], list[int]]
    """The keys of at most so many, the latest first."""

    def means(self, *stats: str) -> dict[str, Mean | None]:
        """A round's average of each of these ``summed_stats``, if it was ever measured."""
        rounds = {name: self.counts[f"{name}:rounds"] for name in stats}
        return {name: Mean(self.counts[name] / n, n) if n else None for name, n in rounds.items()}


class Panel(NamedTuple):
    """Its template is given ``figures``, ``family_friendly`` and the filter's ``query``."""

    template: str
    figures: Any
    column: Literal["wide", "main", "side"] = "main"
    """On a player's page."""


class Records(NamedTuple):
    """With none of these, a game still has standings, ratings, rivals and most wins."""

    summed_stats: tuple[str, ...] = ()
    """Fields of ``RoundStats``. Each is counted beside ``NAME:rounds``, the rounds that had it."""
    count_round: Callable[[Placing, Placing | None], Iterable[str]] = lambda placing, before: ()
    """The counts that a round adds one to, given the seat's round before it too."""
    feats: Mapping[str, FeatKind] = MappingProxyType({})
    """By a key of at most 12 characters, which no other game uses."""
    most: Callable[[bool], Mapping[str, Message]] = lambda family_friendly: {}
    """The counts of which someone holds the record, with each record's name."""
    player_panels: Callable[[PlayerFigures], list[Panel]] = lambda figures: []
    hierarchy_panel: Callable[[Mapping[Player, Counter[str]]], Panel | None] | None = None
    """For a league's hierarchy page, from everyone's counts."""
    how_to_order: Message | None = None
    """If players give each other orders: a sentence for a league that has seen none."""
    last_place: Callable[[bool], Message] = lambda family_friendly: Message("Wooden spoon")
    """What a recap calls whoever came last."""
