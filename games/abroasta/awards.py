"""The awards at the end of a session of Abroasta."""

from collections.abc import Sequence

from games.models import Placing
from games.parts.history import Contest
from games.rules.messages import Message
from games.sheets import stats_of
from games.templatetags.figures import seconds


def _quickest_slap(placings: Sequence[Placing]) -> int | None:
    times = [stats.slap_ms for stats in map(stats_of, placings) if stats and stats.slap_ms]
    return min(times, default=None)


def _races_won(placings: Sequence[Placing]) -> int | None:
    return sum(stats.cards_left == 0 for stats in map(stats_of, placings) if stats) or None


def _lowest_round(placings: Sequence[Placing]) -> int | None:
    return min((each.score for each in placings if each.score is not None), default=None)


CONTESTS = (
    Contest(Message("The quickest slap"), _quickest_slap, seconds, best=min),
    Contest(
        Message("The fastest hands"),
        _races_won,
        lambda races: Message.plural(
            "Out first in {count} race", "Out first in {count} races", races
        ),
    ),
    Contest(
        Message("The lightest round"),
        _lowest_round,
        lambda score: Message.plural("{count} point", "{count} points", score),
        best=min,
    ),
)
