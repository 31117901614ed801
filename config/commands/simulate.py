"""``cardnight simulate``: bots against each other at full speed, without a database."""

import argparse
import secrets
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from tqdm import tqdm

from config.environment import SetupError
from games.bots import BOTS
from games.bots.simulation import Simulation
from games.rules import GAMES
from games.rules.errors import Refused
from games.rules.president.house_rules import EVERY_RULE
from games.rules.president.presets import PRESETS
from games.rules.record import Record

RULES = sorted({"hand_size", *(rule.key for rule in EVERY_RULE)})


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    levels = [level.strip() for level in options.bots.split(",")]
    known = BOTS[options.game]
    if unknown := [level for level in levels if level not in known]:
        parser.error(f"no bot is called {unknown[0]!r}; the levels are {', '.join(known)}")
    if options.game != "president" and (options.rounds or options.preset or options.rule):
        parser.error("--rounds, --preset and --rule are for President")
    rules = {}
    if options.game == "president":
        preset = PRESETS[options.preset or "classic"].options
        rules = {**preset, **dict(options.rule), "rounds": options.rounds or 1}
    try:
        GAMES[options.game].start(len(levels), rules)
    except Refused as refusal:
        parser.error(str(refusal))

    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    places = []
    for number in tqdm(range(1, options.sessions + 1), unit="session", disable=None, leave=False):
        record = Simulation(options.game, levels, rules, Random(f"{seed} {number}")).run()
        places.append(_places(record))
        if options.out:
            _write(record, options.out / f"{options.game}-{number:05}.json")
    plural = "s" * (options.sessions > 1)
    print(f"{GAMES[options.game].name}: {options.sessions:,} session{plural}, seed {seed}")
    print("seat  bot     mean place  95% interval")
    for seat, samples in enumerate(zip(*places, strict=True)):
        print(f"{seat + 1:4}  {levels[seat]:8}{fmean(samples):10.3f}  {_interval(samples)}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("cardnight simulate", description="Play bots against bots.")
    parser.add_argument("game", choices=GAMES, type=str.lower)
    parser.add_argument("--bots", required=True, metavar="LEVEL,...", help="a level for each seat")
    parser.add_argument("--sessions", type=_count, default=100, metavar="N", help="default: 100")
    parser.add_argument("--rounds", type=_count, metavar="N", help="of President (default: 1)")
    parser.add_argument("--preset", choices=PRESETS, help="its house rules (default: classic)")
    parser.add_argument(
        "--rule",
        type=_rule,
        action="append",
        default=[],
        metavar="NAME[=VALUE]",
        help="a change to the preset, such as jokers, decks=2 or exchange=false; may be repeated",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same games")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write each session's record here")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number of 1 or more")
    return int(text)


def _rule(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if name not in RULES:
        raise argparse.ArgumentTypeError(
            f"no rule is called {name!r}; the rules are {', '.join(RULES)}"
        )
    if not equals:
        return name, True
    # A social's value is a rank, which is text even when it is a 7.
    if value.isdecimal() and name != "social":
        return name, int(value)
    return name, {"true": True, "false": False}.get(value, value)


def _places(record: Record) -> list[float]:
    """Each seat's place: by final total where there is one, or else its mean over the rounds."""
    outcome, seats = record.outcome(), range(len(record.players))
    if totals := outcome.get("totals"):
        # Equal totals share the places that they cover, so the table's mean is that of chance.
        return [sorted(totals).index(total) + (totals.count(total) + 1) / 2 for total in totals]
    orders = [played["order"] for played in outcome["rounds"]]
    return [fmean(order.index(seat) + 1 for order in orders) for seat in seats]


def _interval(samples: Sequence[float]) -> str:
    """Sessions are the samples, because the rounds of one session depend on each other."""
    if len(samples) < 2:
        return "needs two sessions"
    mean, margin = fmean(samples), 1.96 * stdev(samples) / sqrt(len(samples))
    return f"{mean - margin:.3f} to {mean + margin:.3f}"


def _write(record: Record, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(record.dumps(), encoding="utf-8")
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from error
