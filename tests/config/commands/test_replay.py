import copy
import json
import subprocess
import sys
from random import Random

import pytest

from config.commands.replay import main
from games.rules.record import LARGEST_BYTES
from tests.games.rules.scripts import random_session

HANDS = [["3S", "3D", "3H"], ["7S", "8S", "9S"], ["4S", "4D", "4H"], ["AS", "AD", "AH"]]
RECORD = {
    "format": 1,
    "game": "president",
    "players": ["North", "East", "South", "West"],
    "options": {"hand_size": 3},
    "events": [
        {"type": "deal", "seat": 3, "hands": HANDS},
        {"type": "play", "seat": 0, "cards": HANDS[0], "at": 900, "mood": "smug"},
        {"type": "pass", "seat": 1, "by": "clock"},
        {"type": "play", "seat": 2, "cards": HANDS[2]},
        {"type": "play", "seat": 3, "cards": HANDS[3]},
    ],
}
JUNK = [None, True, -1, 0, 3, 10**30, 1.5, "", "2C", "all", "\ud800", [], [[]], ["3S"], {}, {"": 0}]


@pytest.fixture
def replay(tmp_path, capsys):
    """Runs the command on records or raw bytes, and gives its status and output."""

    def replay(*records, flags=("--json",)):
        paths = [tmp_path / f"{number}.json" for number in range(len(records))]
        for path, record in zip(paths, records, strict=True):
            path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        status = main([*flags, *map(str, paths)])
        printed = capsys.readouterr().out
        return status, [json.loads(line) for line in printed.splitlines()] if flags else printed

    return replay


def with_events(*events, **changes):
    return RECORD | {"events": [*RECORD["events"], *events]} | changes


def test_a_good_record_gives_its_finished_rounds(replay):
    assert replay(RECORD) == (0, [{"ok": True, "rounds": [{"order": [0, 2, 3, 1]}], "over": False}])


def test_the_game_is_told_in_words(replay):
    _, story = replay(RECORD, flags=())
    assert "North plays three 3s and is out." in story
    assert "2. South, Vice President" in story


def test_an_abroasta_record_gives_scores_totals_and_winners(replay):
    record, steps = random_session("abroasta", 3, {"limit": 10}, 1)
    _, [verdict] = replay(record.dumps().encode())
    assert verdict["totals"] == verdict["rounds"][0]["scores"] == list(steps[-1].after.totals)
    assert (verdict["winners"], verdict["losers"]) == ([1, 2], [0])


def test_each_file_gets_a_line_and_a_bad_one_names_its_first_bad_event(replay):
    status, verdicts = replay(with_events({"type": "sweep", "seat": 3}, {"type": "?"}), RECORD)
    assert status == 1
    assert [(line["ok"], line.get("event")) for line in verdicts] == [(False, 5), (True, None)]


def test_latecomers_join_leave_and_end(replay):
    moves = [{"type": kind, "seat": seat} for kind, seat in [("join", 4), ("leave", 0), ("end", 2)]]
    _, [late, nameless] = replay(
        with_events(*moves, players=[*RECORD["players"], "Centre"], latecomers=1),
        with_events(*moves),
    )
    assert (late["ok"], late["over"], nameless["event"]) == (True, True, 5)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not JSON"),
        (b"\xff\xfe\x00", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"9" * 5000, "not JSON"),
        (b"[]", "not a game record"),
        (b" " * (LARGEST_BYTES + 1), "at most 20 MB"),
        (RECORD | {"format": 2}, "newer"),
        (RECORD | {"game": "snap"}, "president or abroasta"),
        (RECORD | {"players": ["North"]}, "4 to 16 players"),
        (RECORD | {"options": {"trumps": 2}}, "no option called"),
    ],
    ids=range(10),
)
def test_what_is_not_a_record_is_refused_with_the_reason(replay, content, reason):
    status, [verdict] = replay(content)
    assert (status, verdict.keys()) == (1, {"ok", "reason"})
    assert reason in verdict["reason"]


def test_a_missing_file_is_reported(tmp_path, capsys):
    assert main([str(tmp_path / "gone.json")]) == 1
    assert "cannot be read" in capsys.readouterr().out


def test_names_cannot_steer_the_terminal(replay):
    _, story = replay(RECORD | {"players": ["\x1b[2J", "\ud800", "South", "West"]}, flags=())
    assert story.endswith(": ok\n")
    assert "\x1b" not in story


def spoil(record, chance):
    """Replaces, drops or repeats one value, at any depth."""
    node = record = copy.deepcopy(record)
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], list | dict) and chance.random() < 0.85):
            break
        node = node[key]
    if chance.random() < 0.8:
        node[key] = chance.choice(JUNK)
    elif isinstance(node, list) and chance.random() < 0.5:
        node.insert(key, node[key])
    else:
        del node[key]
    return record


@pytest.mark.parametrize(
    ("key", "options"),
    [("president", {"hand_size": 3, "rounds": 2, "exchange": True}), ("abroasta", {"limit": 10})],
)
def test_no_spoilt_record_gives_a_traceback(replay, key, options):
    record, chance = json.loads(random_session(key, 4, options, 0)[0].dumps()), Random(0)
    spoilt = [spoil(record, chance) for _ in range(300)]
    _, verdicts = replay(*spoilt)
    assert sum(not verdict["ok"] and bool(verdict["reason"]) for verdict in verdicts) > 250
    assert replay(*spoilt, flags=())[1].count(": ok\n") == sum(line["ok"] for line in verdicts)


def test_the_rules_the_bots_and_both_commands_load_no_django():
    imports = "import sys, config.commands.replay, config.commands.simulate"
    subprocess.run(
        [sys.executable, "-c", f"{imports}; sys.exit('django' in sys.modules)"], check=True
    )
