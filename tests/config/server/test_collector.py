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
def ticking(connections):
    gc.disable()
    yield collector.Collector(connections)
    gc.enable()


def old_garbage(ticking):
    knot = Knot()
    ticking.tick()
    return weakref.ref(knot)


def test_a_new_cycle_goes_at_the_next_tick(ticking):
    knot = weakref.ref(Knot())
    assert knot()
    ticking.tick()
    assert knot() is None


def test_an_old_cycle_waits_for_growth_that_connections_do_not_explain(ticking, connections):
    knot = old_garbage(ticking)
    ballast = [object() for _ in range(sys.getallocatedblocks())]
    connections += ballast[:: collector.BLOCKS_PER_CONNECTION]
    for _ in range(collector.TICKS_BETWEEN_WEIGHINGS):
        ticking.tick()
    assert knot()
    connections.clear()
    for _ in range(collector.TICKS_BETWEEN_WEIGHINGS):
        ticking.tick()
    assert knot() is None


def test_an_old_cycle_goes_within_the_hour_even_so(ticking):
    knot = old_garbage(ticking)
    for _ in range(round(3600 / collector.SECONDS_BETWEEN_TICKS)):
        ticking.tick()
    assert knot() is None
