import json
from statistics import fmean

import pytest

from config.commands import replay
from config.commands.simulate import main
from config.environment import SetupError

FOUR = "casual,casual,casual,casual"


@pytest.fixture
def simulate(capsys):
    def simulate(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    return simulate


@pytest.mark.parametrize("game", ["president", "abroasta"])
def test_each_seat_gets_a_mean_place_inside_its_interval(simulate, game):
    printed = simulate(f"{game} --bots {FOUR} --sessions 5 --seed 1")
    rows = [line.split() for line in printed.splitlines()[2:6]]
    assert fmean(float(row[2]) for row in rows) == pytest.approx(2.5, abs=0.001)
    assert all(float(row[3]) < float(row[2]) < float(row[5]) for row in rows)


@pytest.mark.parametrize("game", ["president --rounds 3", "abroasta"])
def test_a_seed_gives_the_same_records_and_they_replay(simulate, tmp_path, game):
    def records(folder, seed):
        simulate(f"{game} --bots {FOUR} --sessions 2 --seed {seed} --out {tmp_path / folder}")
        return [path.read_text() for path in sorted((tmp_path / folder).iterdir())]

    first = records("first", 1)
    assert len(set(first)) == 2
    assert first == records("again", 1) != records("other", 2)
    assert replay.main([str(path) for path in (tmp_path / "first").iterdir()]) == 0


def test_rules_change_the_preset(simulate, tmp_path):
    changes = ["jokers", "decks=2", "four_clears=false", "social=7", "hand_size=all"]
    rules = " ".join(f"--rule {change}" for change in changes)
    simulate(f"president --bots {FOUR} --sessions 1 --preset party {rules} --out {tmp_path}")
    (path,) = tmp_path.iterdir()
    record = json.loads(path.read_text())
    assert record["options"] == {
        "equal_skips": True,
        "four_clears": False,
        "jokers": True,
        "decks": 2,
        "social": "7",
        "hand_size": "all",
        "rounds": 1,
    }
    assert [len(hand) for hand in record["events"][0]["hands"]] == [27] * 4
    assert replay.main([str(path)]) == 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("president --bots casual,casual", "4 to 16 players"),
        ("president --bots casual,casual,casual,wizard", "no bot is called 'wizard'"),
        (f"president --bots {FOUR} --sessions 0", "1 or more"),
        (f"abroasta --bots {FOUR} --rounds 2", "are for President"),
        (f"abroasta --bots {FOUR} --rule jokers", "are for President"),
        (f"president --bots {FOUR} --rule joker", "no rule is called 'joker'; the rules are decks"),
        (f"president --bots {FOUR} --rule rounds=2", "no rule is called 'rounds'"),
        (f"president --bots {FOUR} --rule jokers=maybe", "“jokers” must be true or false"),
        (f"president --bots {FOUR} --rule decks", "“decks” must be a whole number"),
        (f"president --bots {FOUR} --rule decks=3", "from 1 to 2"),
        (f"president --bots {FOUR} --rule first_lead=", '"last_chair"'),
        (f"president --bots {','.join([FOUR] * 4)} --rule decks=1", "at most 12 players"),
        (f"snap --bots {FOUR}", "invalid choice"),
    ],
)
def test_a_bad_command_line_says_what_is_wrong(capsys, line, reason):
    with pytest.raises(SystemExit):
        main(line.split())
    assert reason in capsys.readouterr().err


def test_a_folder_that_cannot_be_written_is_one_clear_error(simulate, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="cannot write"):
        simulate(f"president --bots {FOUR} --sessions 1 --out {tmp_path / 'file'}")
