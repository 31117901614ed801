"""The figures in docs/bots.md that ``cardnight simulate`` does not print.

python -m tests.bench.bots [cost] [calibration] [skill] [newcomer]
"""

import sys
from dataclasses import replace
from itertools import groupby
from math import sqrt
from random import Random
from statistics import fmean, linear_regression, stdev
from time import process_time
from unittest.mock import patch

from games.bots import BOTS
from games.bots.president import expert, must_decide
from games.bots.president.review import review
from games.bots.president.search import choices
from games.bots.simulation import Simulation
from games.rules.president.presets import PRESETS


def played(levels, seed, preset="classic", rounds=1):
    options = {**PRESETS[preset].options, "rounds": rounds}
    return Simulation("president", levels, options, Random(seed)).run()


def last_round(record):
    """The game before the last deal, the events from there on, and the finishing order."""
    steps = list(record.steps())
    first = max(index for index, event in enumerate(record.events) if event["type"] == "deal")
    return steps[first].before, record.events[first:], steps[-1].after.order


def expected_and_actual(record, seed):
    game, events, order = last_round(record)
    verdicts = review(game, events, Random(seed))
    return [(verdicts[seat].expected, order.index(seat) + 1) for seat in sorted(order)]


def interval(samples):
    return f"{fmean(samples):+.3f} ± {1.96 * stdev(samples) / sqrt(len(samples)):.3f}"


def cost():
    for preset in PRESETS:
        for players in (4, 6, 12):
            records = [played(["steady"] * players, seed, preset, 2) for seed in range(2)]
            games = [step.after for record in records for step in record.steps()]
            views = [game.view(wait.seat) for game in games for wait in game.waits()]
            seconds = []
            for view in views:
                if must_decide(view) and len(choices(view)) > 1:
                    start = process_time()
                    expert(view, Random(0))
                    seconds.append(process_time() - start)
            print(
                f"{preset}, {players} players: {len(seconds)} choices,"
                f" mean {fmean(seconds) * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms"
            )


def calibration():
    for preset, rounds, sessions in [("classic", 1, 600), ("party", 2, 200), ("full-deck", 2, 200)]:
        pairs = []
        for seed in range(sessions):
            levels = Random(f"levels {seed}").choices(["casual", "steady"], k=4)
            pairs += expected_and_actual(played(levels, seed, preset, rounds), f"review {seed}")
        line = linear_regression(*zip(*pairs, strict=True))
        print(f"{preset}: {len(pairs)} hands, slope {line.slope:.3f}")
        for band, group in groupby(sorted(pairs), key=lambda pair: int(pair[0] * 2) / 2):
            expected, actual = zip(*group, strict=True)
            print(f"  from {band}: {len(actual)} hands, {fmean(expected):.2f}, {interval(actual)}")


def skill():
    gains = {"expert": [], "casual": []}
    levels = ["expert", "casual", "steady", "steady"]
    for seed in range(400):
        pairs = expected_and_actual(played(levels, seed), f"review {seed}")
        for level, (expected, actual) in zip(gains, pairs, strict=False):
            gains[level].append(expected - actual)
    for level, samples in gains.items():
        print(f"{level}: {interval(samples)} places better than expected")


def newcomer():
    """A model of a beginner on a phone: no judgement, and about three seconds a card."""
    bots = BOTS["abroasta"]
    beginner = replace(bots["casual"], reaction=(1.5, 3.5), scan=0.12, slap=(1.2, 2.4))
    with patch.dict(bots, beginner=beginner):
        for level in ("casual", "steady"):
            sessions = [
                Simulation("abroasta", ["beginner", level], {}, Random(seed)).run()
                for seed in range(200)
            ]
            wins = sum(0 in record.outcome()["winners"] for record in sessions)
            print(f"against {level}: {wins} wins in {len(sessions)} sessions")


if __name__ == "__main__":
    for measure in (cost, calibration, skill, newcomer):
        if measure.__name__ in sys.argv or len(sys.argv) == 1:
            measure()
