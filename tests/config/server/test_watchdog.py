"""When a worker is replaced. A look stands for a second."""

import threading
from queue import SimpleQueue

import pytest

from config.server import pulse
from config.server.pulse import Jobs, Pulse
from config.server.watchdog import Fault, Watchdog

AN_HOUR = 3600


def first_fault(watchdog, *pulses, locked=False):
    for looks in range(1, AN_HOUR + 1):
        if fault := watchdog.look(pulses, locked=locked):
            return fault, looks
    return None


@pytest.fixture
def watchdog():
    return Watchdog(has_jobs_to_take=lambda: True)


@pytest.mark.parametrize(
    ("pulses", "expected"),
    [
        ([], (Fault.FROZEN, 12)),
        ([Pulse.STUCK], (Fault.STUCK, 30)),
        ([Pulse.IDLE], (Fault.DEAF, 30)),
        ([Pulse.WORKING], None),
        ([Pulse.STARTING], None),
    ],
)
def test_only_a_worker_that_gets_nowhere_is_replaced(watchdog, pulses, expected):
    assert first_fault(watchdog, *pulses) == expected


def test_an_idle_worker_is_not_blamed_while_redis_has_nothing_for_it():
    assert first_fault(Watchdog(has_jobs_to_take=lambda: False), Pulse.IDLE) is None


def test_a_stuck_write_lock_costs_one_worker_and_is_then_reported(watchdog):
    assert first_fault(watchdog, Pulse.WORKING, locked=True) == (Fault.LOCKED, 30)
    assert first_fault(watchdog, Pulse.WORKING, locked=True) is None
    assert watchdog.lock_is_stuck
    watchdog.look([Pulse.WORKING])
    assert not watchdog.lock_is_stuck
    assert first_fault(watchdog, Pulse.WORKING, locked=True) == (Fault.LOCKED, 30)


def test_patience_grows_while_replacing_does_not_help_and_then_comes_back(watchdog):
    assert [first_fault(watchdog, Pulse.STUCK)[1] for _ in range(5)] == [30, 30, 30, 60, 120]
    assert first_fault(watchdog, Pulse.WORKING) is None
    assert first_fault(watchdog, Pulse.STUCK)[1] == 30


@pytest.fixture
def start_job():
    """Each job waits at one line, until it is told to move on to another."""
    gates = []

    def start_job(jobs):
        reached, gate = SimpleQueue(), SimpleQueue()

        def job():
            jobs.begin()
            gate.get(reached.put(1) or True)
            gate.get(reached.put(2) or True)

        gates.append(gate)
        threading.Thread(target=job).start()
        reached.get()
        return lambda: (gate.put("go on"), reached.get())

    yield start_job
    for gate in gates * 2:
        gate.put("finish")


def test_a_long_job_is_told_from_a_stuck_one(start_job):
    cpu_seconds = [0]
    jobs = Jobs(threads=2, cpu_clock=lambda: sum(cpu_seconds))
    assert jobs.pulse() is Pulse.STARTING
    jobs.is_ready = True
    move_on = start_job(jobs)
    assert [jobs.pulse(), jobs.pulse()] == [Pulse.WORKING, Pulse.IDLE]
    start_job(jobs)
    assert [jobs.pulse(), jobs.pulse()] == [Pulse.WORKING, Pulse.STUCK]
    cpu_seconds.append(0.5)
    assert [jobs.pulse(), jobs.pulse()] == [Pulse.WORKING, Pulse.STUCK]
    move_on()
    assert [jobs.pulse(), jobs.pulse()] == [Pulse.WORKING, Pulse.STUCK]


def test_one_job_stuck_for_good_is_not_hidden_by_the_others(start_job):
    jobs, pulses = Jobs(threads=3), []
    start_job(jobs)
    for _ in range(pulse.MOST_PULSES_ON_ONE_LINE + 1):
        jobs.begin()
        jobs.end()
        pulses.append(jobs.pulse())
    assert pulses[-2:] == [Pulse.WORKING, Pulse.STUCK]
