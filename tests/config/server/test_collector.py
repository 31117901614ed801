import gc
import sys
import weakref

import pytest

from config.server import collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def connections():
    return []


@pytest.fixture
def games():
    return []


@pytest.fixture
def ticking(connections, games):
    gc.collect(1)
    gc.disable()
    yield collector.Collector(connections, lambda: bool(games))
    gc.enable()


def weigh(ticking):
    for _ in range(collector.TICKS_BETWEEN_WEIGHINGS):
        ticking.tick()


def old_garbage(ticking):
    knot = Knot()
    weigh(ticking)
    return weakref.ref(knot)


def test_a_flood_of_new_cycles_goes_at_the_next_tick_and_a_few_after_a_while(ticking):
    weigh(ticking)
    ticking._step()
    ticking._between_steps, knot = 20, weakref.ref(Knot())
    ticking.tick()
    assert knot()
    for _ in range(2 * collector.MOST_NEW_OBJECTS):
        Knot()
    ticking.tick()
    assert knot() is None
    knot = weakref.ref(Knot())
    weigh(ticking)
    assert knot() is None


def test_steps_are_spaced_so_that_each_stays_short(ticking, monkeypatch):
    """Here each tick leaves 2 ms of work, as several hundred tables would."""
    spent, owed, steps = 0, 0, []

    def collect(generation):
        nonlocal spent, owed
        steps.append(owed)
        spent, owed = spent + owed, 0

    monkeypatch.setattr(gc, "collect", collect)
    paced = collector.Collector([], lambda: True, lambda: spent)
    for _ in range(200):
        owed += 0.002
        paced.tick()
    assert max(steps) < 0.013
    assert len(steps) < 60


def test_a_tick_lists_no_objects_since_that_would_break_a_tuple_being_built(ticking, monkeypatch):
    monkeypatch.setattr(gc, "get_objects", lambda *generation: pytest.fail("It holds on to them."))
    knot = weakref.ref(Knot())
    weigh(ticking)
    assert knot() is None


def test_an_old_cycle_waits_for_growth_that_connections_do_not_explain(ticking, connections):
    knot = old_garbage(ticking)
    ballast = [object() for _ in range(sys.getallocatedblocks() // 2)]
    connections += ballast[:: collector.BLOCKS_PER_CONNECTION]
    weigh(ticking)
    assert knot()
    connections.clear()
    weigh(ticking)
    assert knot() is None


def test_an_old_cycle_waits_until_no_game_is_in_play(ticking, games, monkeypatch):
    knot = old_garbage(ticking)
    games.append("in play")
    blocks = sys.getallocatedblocks()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 2 * blocks)
    weigh(ticking)
    assert knot()
    games.clear()
    weigh(ticking)
    assert knot() is None


def test_play_is_stopped_rather_than_let_memory_run_out(ticking, games, monkeypatch, caplog):
    games.append("in play")
    knot, blocks = old_garbage(ticking), sys.getallocatedblocks()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 5 * blocks)
    weigh(ticking)
    assert knot() is None
    assert "play stops to free it" in caplog.text
