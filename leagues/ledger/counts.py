"""What one seat's session adds to its player's dashboard."""

from collections import Counter
from itertools import groupby

from games.models import Placing, RoundStats
from games.rules.president.titles import Title
from games.sheets import Sheet, stats_of

SUMMED = (
    "tricks_won",
    "passes",
    "twos",
    "skips",
    "clears",
    "revolutions",
    "drops",
    "cards_laid",
    "cards_left",
    "race_ms",
    "pile",
    "move_ms",
    "slap_ms",
    "slaps_lost",
    "fours",
    "orders_received",
)
"""Each is counted beside ``NAME:rounds``, the rounds that had the figure at all."""


def counts_of(sheet: Sheet, seat: int) -> Counter[str]:
    counts = Counter[str]()
    for number, played in sheet.placings.items():
        if (placing := played.get(seat)) is None:
            continue
        counts["rounds"] += 1
        if placing.title:
            counts[f"title:{placing.title}"] += 1
            if before := sheet.placings.get(number - 1, {}).get(seat):
                counts[f"move:{before.title}:{placing.title}"] += 1
        if stats := _own_stats(placing):
            for name in SUMMED:
                if (figure := getattr(stats, name)) is not None:
                    counts[name] += figure
                    counts[f"{name}:rounds"] += 1
            counts["orders_given"] += stats.orders
    return +counts


def feats_of(sheet: Sheet, seat: int) -> dict[str, float]:
    """The seat's best of each kind that it has, signed so that higher is better."""
    placings = sheet.placings_of(seat)
    stats = [own for placing in placings if (own := _own_stats(placing))]
    runs = groupby(placing.title for placing in placings)
    attempts: dict[str, list[float]] = {
        "reign": [len(list(run)) for title, run in runs if title == Title.PRESIDENT],
        "tricks": [each.tricks_won for each in stats if each.tricks_won],
        "pace": [each.pace for each in stats if each.pace],
        "slap": [-each.slap_ms for each in stats if each.slap_ms],
        "round": [-placing.score for placing in placings if placing.score is not None],
    }
    return {kind: max(tries) for kind, tries in attempts.items() if tries}


def orders_of(sheet: Sheet) -> tuple[Counter[tuple[int, int]], Counter[tuple[int, int]]]:
    """For each giver and target: the orders, and those that paid back an earlier round's."""
    orders, paybacks, debts = (Counter[tuple[int, int]]() for _ in range(3))
    for played in sheet.placings.values():
        given = {
            (giver, int(target)): count
            for giver, placing in played.items()
            if (stats := _own_stats(placing))
            for target, count in stats.orders_given.items()
        }
        repaid = Counter({pair: min(count, debts[pair]) for pair, count in given.items()})
        debts -= repaid
        for (giver, target), count in given.items():
            debts[target, giver] += count - repaid[giver, target]
        orders.update(given)
        paybacks += repaid
    return orders, paybacks


def _own_stats(placing: Placing) -> RoundStats | None:
    return None if placing.stood_in else stats_of(placing)
