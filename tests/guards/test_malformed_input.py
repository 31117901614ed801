"""Seeded: a failure here comes back on every run."""

import json
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.commands import replay
from games.bots.simulation import Simulation
from games.live.socket.frames import REQUESTS

SEEDED = {"derandomize": True, "deadline": None, "suppress_health_check": list(HealthCheck)}
WORDS = ["play", "pass", "lay", "slap", "deal", "drink", "AS", "3S", "0.0", "\0", "\ud800", "👏"]
scalars = st.one_of(
    st.none(), st.booleans(), st.integers(-2, 5), st.integers(), st.floats(), st.sampled_from(WORDS)
)
junk = st.recursive(
    scalars | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=5,
)
FIELDS = "move moment cards pile target slot level seat name to text emoji nonce"


def test_no_frame_breaks_a_table_or_moves_for_someone_out_of_turn(
    venue, short_game, socket, visit, caplog
):
    live = short_game()
    east = socket(visit(live.tabs[1].player), live.session)
    before = live.room.table, live.room.progress, live.events
    names = sorted(set(REQUESTS) - {"leave", "pause"} | {"pong"})
    likely = {"do": "move", "move": "play", "moment": live.host.moment}
    commands = st.builds(
        lambda name, keys: json.dumps(likely | {"do": name} | keys),
        st.just("move") | st.sampled_from(names),
        st.dictionaries(st.sampled_from(FIELDS.split()), junk, max_size=4),
    )
    heard = len(live.host.frames)

    @settings(max_examples=300, **SEEDED)
    @given(commands | junk.map(json.dumps) | st.text(min_size=1) | st.binary(min_size=1))
    def throw(frame):
        # Just enough for the limit on commands, and too little for any clock.
        venue.time.now += 0.04
        east.send_frame(frame)

    throw()
    assert east.is_open()
    assert (live.room.table, live.room.progress, live.events) == before
    assert all(frame.encode() for frame in live.host.frames[heard:])
    assert not caplog.records


def paths_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths_in(value[key], (*path, key))


def with_value(whole, path, value):
    if not path:
        return value
    copy = whole.copy()
    copy[path[0]] = with_value(whole[path[0]], path[1:], value)
    return copy


def test_replay_explains_or_accepts_any_damaged_record(tmp_path, capsys):
    file, records = tmp_path / "record.json", []
    for game, options in (
        ("president", {"rounds": 2, "hand_size": 3}),
        ("abroasta", {"limit": 10}),
    ):
        record = json.loads(Simulation(game, ["casual"] * 4, options, Random(1)).run().dumps())
        record["events"] = record["events"][:40]
        records.append((record, [path for path in paths_in(record) if "hands" not in path[:-2]]))
    outcomes = set()

    @settings(max_examples=300, **SEEDED)
    @given(st.data())
    def throw(data):
        record, paths = records[data.draw(st.integers(0, 1))]
        damaged = with_value(record, data.draw(st.sampled_from(paths)), data.draw(junk))
        file.write_text(text := json.dumps(damaged))
        outcomes.add(replay.main([str(file)]))
        assert any(capsys.readouterr())
        assert file.read_text() == text

    throw()
    assert {0} < outcomes <= {0, 1, 2}
