"""What one seat's session adds to its player's dashboard."""

from collections import Counter

from games.models import Placing, RoundStats
from games.registry import SPECS
from games.sheets import Sheet, stats_of


def counts_of(sheet: Sheet, seat: int) -> Counter[str]:
    counts, records = Counter[str](), SPECS[sheet.session.game].records
    for number, played in sheet.placings.items():
        if (placing := played.get(seat)) is None:
            continue
        counts["rounds"] += 1
        counts.update(records.count_round(placing, sheet.placings.get(number - 1, {}).get(seat)))
        if stats := _own_stats(placing):
            for name in records.summed_stats:
                if (figure := getattr(stats, name)) is not None:
                    counts[name] += figure
                    counts[f"{name}:rounds"] += 1
            counts["orders_given"] += stats.orders
    return +counts


def feats_of(sheet: Sheet, seat: int) -> dict[str, float]:
    """The seat's best of each kind that it has, signed so that higher is better."""
    placings = sheet.placings_of(seat)
    stats = [own for placing in placings if (own := _own_stats(placing))]
    feats = SPECS[sheet.session.game].records.feats
    attempts = {kind: list(feat.attempts(placings, stats)) for kind, feat in feats.items()}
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
