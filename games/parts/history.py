"""What a game offers to a session's history."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from games.rules.record import Played


class History(NamedTuple):
    count_stats: Callable[[Played, Collection[int]], dict[int, dict[str, Any]]]
    """From a round and its bots' seats: each seat's figures, named as in ``RoundStats``."""
