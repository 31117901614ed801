"""What house rules add to the stats of a round of President."""

from collections.abc import Callable

from games.rules.cards import JOKER
from games.rules.events import Play
from games.rules.president.view import View
from games.rules.record import Played

Measure = Callable[[View, View], int]
"""Of one play, from the table before and after it."""

BY_PLAY: dict[str, tuple[str, Measure]] = {
    "skips": ("equal_skips", lambda before, after: after.trick.skipped is not None),
    "clears": ("four_clears", lambda before, after: after.trick.cleared_by == "four_clears"),
    "revolutions": ("revolution", lambda before, after: after.trick.ranks != before.trick.ranks),
    "drops": ("no_finish_on_two", lambda before, after: before.turn in after.dropped),
    "jokers": ("jokers", lambda before, after: sum(c.rank == JOKER for c in after.trick.top)),
    "eights": ("eight_clears", lambda before, after: after.trick.cleared_by == "eight_clears"),
    "socials": ("social", lambda before, after: after.trick.rank == after.options.social),
}


def count(played: Played, seat: int) -> dict[str, int]:
    """A figure only for each rule that is in force. Only a President can fall."""
    dealt, ended = played.moves[0][1].after.view(None), played.moves[-1][1].after.view(None)
    plays = [
        (before.view(None), after.view(None))
        for _, (event, before, after) in played.moves
        if isinstance(event, Play) and event.seat == seat
    ]
    figures = {
        figure: sum(measure(before, after) for before, after in plays)
        for figure, (rule, measure) in BY_PLAY.items()
        if getattr(dealt.options, rule)
    }
    if dealt.options.downfall and dealt.titled and seat == dealt.order[0]:
        figures["falls"] = int(ended.fallen == seat)
    if dealt.options.social or dealt.options.pass_drinks:
        # As with orders, those that follow a round's last play go to the next round.
        events = [*played.before_deal, *(data for data, _ in played.moves)]
        figures["toasts"] = sum(
            seat in each["targets"] for each in events if each["type"] == "toast"
        )
    return figures
