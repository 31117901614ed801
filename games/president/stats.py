"""The stats of a round of President."""

from collections import Counter, defaultdict
from collections.abc import Collection
from statistics import median_low
from typing import Any

from games.history.timing import between, is_own
from games.president import rule_stats
from games.rules.events import Pass, Play, Sweep
from games.rules.president.tricks import TWO
from games.rules.record import Played

ORDERS = ("drink", "refill")


def count(played: Played, bots: Collection[int]) -> dict[int, dict[str, Any]]:
    previous, dealt = played.moves[0]
    table = dealt.after.view(None)
    tricks, passes, twos = Counter[int](), Counter[int](), Counter[int]()
    times = defaultdict(list)
    on_top = None
    for data, step in played.moves[1:]:
        match step.event:
            case Play(seat, cards):
                twos[seat] += sum(card.rank == TWO for card in cards)
                on_top = seat
            case Pass(seat):
                passes[seat] += 1
        # No sweep follows a round's last play, which takes its trick all the same.
        if on_top is not None and (isinstance(step.event, Sweep) or step.ends_round):
            tricks[on_top] += 1
        if isinstance(step.event, Play | Pass) and is_own(data, bots):
            times[step.event.seat].append(between(previous, data))
        if step.after.moment != step.before.moment:
            previous = data
    orders = _orders(played)
    return {
        seat: {
            "title_before": table.titles.get(seat, ""),
            "tricks_won": tricks[seat],
            "passes": passes[seat],
            "twos": twos[seat],
            "move_ms": median_low(times[seat]) if times[seat] else None,
            "orders_given": Counter(str(target) for giver, target in orders if giver == seat),
            "orders_received": sum(target == seat for _, target in orders),
            **rule_stats.count(played, seat),
        }
        for seat in table.order
    }


def _orders(played: Played) -> list[tuple[int, int]]:
    """Those given before the deal used this round's titles. One's own drink is no order."""
    events = [*played.before_deal, *(data for data, _ in played.moves)]
    pairs = [(event["seat"], event["target"]) for event in events if event["type"] in ORDERS]
    return [(giver, target) for giver, target in pairs if giver != target]
