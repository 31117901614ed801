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


def test_new_cycles_go_once_there_are_enough_to_be_worth_it_or_after_a_while(ticking):
    knot = weakref.ref(Knot())
    ticking.tick()
    assert knot()
    for _ in range(collector.MOST_NEW_OBJECTS):
        Knot()
    ticking.tick()
    assert knot() is None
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
