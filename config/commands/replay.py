"""``cardnight replay``: checks game records against the rules, without a database."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from games.rules.errors import Malformed, Refused
from games.rules.record import LARGEST_BYTES, BadEvent, Record, Step


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "cardnight replay", description="Check game records, and tell them in words."
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
    options = parser.parse_args(arguments)
    report = _print_verdict if options.json else _print_story
    verdicts = [report(path) for path in options.files]
    return 0 if all(verdicts) else 1


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return Record.parse(file.read(LARGEST_BYTES + 1))
    except OSError as error:
        raise Malformed("The file cannot be read: {reason}.", reason=error.strerror) from error


def _print_verdict(path: Path) -> bool:
    verdict: dict[str, Any]
    try:
        verdict = {"ok": True, **_read(path).outcome()}
    except BadEvent as fault:
        verdict = {"ok": False, "event": fault.index, "reason": str(fault)}
    except Refused as refusal:
        verdict = {"ok": False, "reason": str(refusal)}
    print(json.dumps(verdict))
    return bool(verdict["ok"])


def _print_story(path: Path) -> bool:
    try:
        record = _read(path)
        _say(f"{path}: {record.start().name}, with {', '.join(record.players)}")
        for step in record.steps():
            for line in _lines(step, record):
                _say(f"  {line}")
    except BadEvent as fault:
        _say(f"{path}: event {fault.index} is refused. {fault}")
    except Refused as refusal:
        _say(f"{path}: {refusal}")
    else:
        _say(f"{path}: ok")
        return True
    return False


def _lines(step: Step, record: Record) -> Iterator[str]:
    names, game = record.players, step.after
    yield game.tell(step.event, names)
    if step.ends_round:
        yield f"Round {game.rounds} is over:"
        for finish in game.finishes():
            earned = finish.title.replace("_", " ").title() or f"{finish.score} points"
            yield f"  {finish.place}. {names[finish.seat]}, {earned}"
    if game.over and (winners := game.summary().get("winners")):
        yield f"The session is won by {' and '.join(names[seat] for seat in winners)}."


def _say(line: str) -> None:
    """Names come from the file, and must neither steer the terminal nor fail to print on it."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in line)
    encoding = sys.stdout.encoding or "utf-8"
    print(printable.encode(encoding, "replace").decode(encoding))
