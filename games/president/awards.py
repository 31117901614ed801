"""The awards at the end of a session of President."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from games.models import Placing
from games.parts.history import Contest
from games.rules.messages import Message
from games.sheets import stats_of


def _longest_reign(placings: Sequence[Placing]) -> int | None:
    runs = groupby(placings, lambda placing: placing.place == 1)
    longest = max((len(list(run)) for reigned, run in runs if reigned), default=0)
    return longest if longest > 1 else None


def _greatest_climb(placings: Sequence[Placing]) -> int | None:
    climbs = [before.place - after.place for before, after in pairwise(placings)]
    return max((climb for climb in climbs if climb > 0), default=None)


def _tricks(placings: Sequence[Placing]) -> int | None:
    return sum(stats.tricks_won or 0 for stats in map(stats_of, placings) if stats) or None


def _twos(placings: Sequence[Placing]) -> int | None:
    return sum(stats.twos or 0 for stats in map(stats_of, placings) if stats) or None


CONTESTS = (
    Contest(
        Message("The longest reign"),
        _longest_reign,
        lambda rounds: Message.plural("{count} round in a row", "{count} rounds in a row", rounds),
    ),
    Contest(
        Message("The great climb"),
        _greatest_climb,
        lambda places: Message.plural(
            "Up {count} place in one round", "Up {count} places in one round", places
        ),
    ),
    Contest(
        Message("The trick taker"),
        _tricks,
        lambda tricks: Message.plural("{count} trick", "{count} tricks", tricks),
    ),
    Contest(
        Message("The heavy hitter"),
        _twos,
        lambda twos: Message.plural("Played {count} two", "Played {count} twos", twos),
    ),
)
