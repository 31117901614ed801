"""The figures in docs/bots.md.

python -m tests.bench.bots [strength] [cost] [review_cost] [calibration] [skill] [reasons]
    [newcomer]
"""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from itertools import groupby
from math import sqrt
from random import Random
from statistics import fmean, linear_regression, stdev
from time import process_time
from unittest.mock import patch

from config.commands import simulate
from games.bots import BOTS
from games.bots.president import by_habit, by_search, expert, must_decide
from games.bots.president.habits import Casual
from games.bots.president.reasons import reason_for
from games.bots.president.review import lesson, review
from games.bots.president.search import choices
from games.bots.simulation import Simulation
from games.rules.president.game import President
from games.rules.president.presets import PRESETS

RULES = {key: preset.options for key, preset in PRESETS.items()} | {
    "jokers, two decks": {"jokers": True, "decks": 2},
    "jokers, two decks, all dealt": {"jokers": True, "decks": 2, "hand_size": "all"},
}
MATCHES = [("steady", "casual"), ("expert", "steady"), ("expert", "casual")]
SESSIONS = {
    ("classic", 4): (2000, 1000, 2000),
    ("classic", 6): (2000, 1000, 500),
    ("classic", 16): (2000, 900),
    ("full-deck", 4): (500, 200, 100),
    ("full-deck", 6): (500, 200, 100),
    ("full-deck", 16): (800, 150),
    ("party", 4): (2000, 1000, 500),
    ("party", 6): (2000, 1000, 500),
    ("party", 16): (2000, 400),
    ("daifugo", 4): (500, 100),
    ("daifugo", 16): (300, 400),
    ("jokers, two decks", 4): (2000, 600),
    ("jokers, two decks", 16): (2000, 900),
    ("jokers, two decks, all dealt", 4): (1000, 400),
}
"""For some rules and a number of players, how many sessions each of the matches has."""


def played(levels, seed, rules="classic", rounds=1):
    options = {**RULES[rules], "rounds": rounds}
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


def mean_place(bot, against, rules, players, sessions):
    """As ``cardnight simulate`` prints it for the first seat."""
    options, bots = RULES[rules], ",".join([bot] + [against] * (players - 1))
    line = f"president --bots {bots} --sessions {sessions} --seed 1"
    line += f" --rounds {3 if options.get('exchange') else 1}"
    line += "".join(f" --rule {name}={str(value).lower()}" for name, value in options.items())
    with redirect_stdout(StringIO()) as printed:
        simulate.main(line.split())
    _, _, mean, low, _, high = printed.getvalue().splitlines()[2].split()
    return f"{float(mean):.2f} ± {(float(high) - float(low)) / 2:.2f} ({sessions:,})"


def strength():
    for (rules, players), counts in SESSIONS.items():
        cells = [
            mean_place(*match, rules, players, sessions)
            for match, sessions in zip(MATCHES, counts, strict=False)
        ]
        cells += [""] * (len(MATCHES) - len(cells))
        print(f"| {rules} | {players} | {(players + 1) / 2} | {' | '.join(cells)} |", flush=True)


def milliseconds(job, *arguments):
    start = process_time()
    job(*arguments)
    return (process_time() - start) * 1000


def decision_costs(rules, players):
    seeds = range(2 if players <= 6 else 1)
    records = [played(["steady"] * players, seed, rules, 2) for seed in seeds]
    games = [step.after for record in records for step in record.steps()]
    views = [game.view(wait.seat) for game in games for wait in game.waits()]
    choosing = [view for view in views if must_decide(view) and len(choices(view)) > 1]
    return [milliseconds(expert, view, Random(0)) for view in choosing]


def cost():
    for rules in RULES:
        costs = [decision_costs(rules, players) for players in (4, 6, 12, 16)]
        cells = [f"{fmean(each):.0f}, {max(each):.0f}" for each in costs]
        print(f"| {rules} | {' | '.join(cells)} |", flush=True)


def review_cost():
    """With a person in every seat."""
    for rules, players in [("classic", 4), ("daifugo", 16), ("jokers, two decks, all dealt", 4)]:
        game, events, _ = last_round(played(["steady"] * players, 0, rules, 2))
        own = [{**event, "by": None} for event in events]
        seconds = milliseconds(review, game, own, Random(0)) / 1000
        print(f"{rules}, {players} players: {seconds:.1f} s")


def calibrated(rules):
    """Each hand's expected place and its real one, the best first."""
    rounds, sessions = (1, 600) if rules == "classic" else (2, 200)
    pairs = []
    for seed in range(sessions):
        levels = Random(f"levels {seed}").choices(["casual", "steady"], k=4)
        pairs += expected_and_actual(played(levels, seed, rules, rounds), f"review {seed}")
    return sorted(pairs)


def calibration(every=RULES):
    for rules in every:
        pairs = calibrated(rules)
        line = linear_regression(*zip(*pairs, strict=True))
        print(f"{rules}: {len(pairs)} hands, slope {line.slope:.3f}")
        for band, group in groupby(pairs, key=lambda pair: int(pair[0] * 2) / 2):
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


def careless_turns(rules, seed):
    """Of a second round: each view with a choice, and a casual or random move."""
    chance = Random(seed)
    game = President.start(4 + seed % 3, {**RULES[rules], "rounds": 2})
    game = game.apply(game.opening_deal(chance))
    while not game.over:
        seat = game.waits()[0].seat
        view, move = game.view(seat), chance.choice(moves := game.legal_moves(seat))
        if must_decide(view) and chance.random() < 0.75:
            move = by_habit(Casual, view)
        if game.rounds and len(moves) > 1:
            yield view, move
        game = game.apply(game.event_for(seat, move, chance))


def reasons():
    """How many of the expert's lessons and hints get a reason, and the slowest in milliseconds."""
    for rules, rounds in {"classic": 30, "full-deck": 9, "party": 24, "daifugo": 9}.items():
        turns = [turn for seed in range(rounds) for turn in careless_turns(rules, seed)]
        chance = Random(0)
        found = [(view, lesson(view, made, chance), made) for view, made in turns]
        lessons = [(view, each.better, made) for view, each, made in found if each]
        hints = [(view, by_search(view, chance)) for view, _ in turns]
        slowest = max(milliseconds(reason_for, *each) for each in lessons + hints)
        shares = [[bool(reason_for(*each)) for each in kind] for kind in (lessons, hints)]
        cells = [f"{fmean(share):.0%} of {len(share)}" for share in shares]
        print(f"| `{rules}` | {' | '.join(cells)} | {slowest:.0f} |", flush=True)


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
    for measure in (strength, cost, review_cost, calibration, skill, reasons, newcomer):
        if measure.__name__ in sys.argv or len(sys.argv) == 1:
            measure()
