"""What house rules add to the stats of a round of President."""

from collections.abc import Callable

from games.rules.events import Play
from games.rules.president.view import View
from games.rules.record import Played

Test = Callable[[View, View], bool]
"""Of the table before and after a play."""

FIGURES: dict[str, tuple[str, Test]] = {
    "skips": ("equal_skips", lambda before, after: after.trick.skipped is not None),
    "clears": ("four_clears", lambda before, after: after.trick.cleared_by == "four_clears"),
    "revolutions": ("revolution", lambda before, after: after.trick.ranks != before.trick.ranks),
    "drops": ("no_finish_on_two", lambda before, after: after.dropped != before.dropped),
}


def count(played: Played, seat: int) -> dict[str, int]:
    """A figure only for each rule that is in force."""
    options = played.moves[0][1].after.view(None).options
    plays = [
        (before.view(None), after.view(None))
        for _, (event, before, after) in played.moves
        if isinstance(event, Play) and event.seat == seat
    ]
    return {
        figure: sum(test(before, after) for before, after in plays)
        for figure, (rule, test) in FIGURES.items()
        if getattr(options, rule)
    }
