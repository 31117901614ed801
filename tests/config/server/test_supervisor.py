"""The supervisor with real processes. The test takes its looks for it, so nothing waits."""

import os
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from config.server import processes, supervisor, watchdog
from config.server.supervisor import Supervisor
from config.server.write_lock import write_lock
from games.bots.pool import Pool

# It gives the write lock to a child, which says so on a socket that closes only when it ends.
WORKER = """
import subprocess, sys
from config.server import pulse
pulse.SECONDS_BETWEEN_PULSES = 0.01
pulse.start_pulsing(pulse.Jobs(1))
subprocess.run([sys.executable, "-c", *sys.argv[1:]])
"""
CHILD = """
import os, socket, sqlite3, sys
database = sqlite3.connect(sys.argv[1], timeout=30)
database.execute("BEGIN IMMEDIATE")
line = socket.create_connection(("127.0.0.1", int(sys.argv[2])))
line.sendall(b"%d" % os.getppid())
line.recv(1)
"""


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    return tmp_path / "database"


@pytest.fixture
def next_worker(database, settings, tmp_path, monkeypatch):
    """Waits for a worker's child to have the lock. Gives the worker's id and the child's socket."""
    settings.BROKER_FILE, lines = tmp_path / "broker", []
    monkeypatch.chdir(Path(__file__).parents[3])

    def next_worker():
        lines.append(line := listener.accept()[0])
        line.settimeout(30)
        return int(line.recv(20)), line

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        arguments = [CHILD, str(database), str(listener.getsockname()[1])]
        monkeypatch.setattr(supervisor, "COMMAND", [sys.executable, "-c", WORKER, *arguments])
        yield next_worker
    for line in lines:
        line.close()


@pytest.fixture
def watching(database, next_worker):
    yield (watching := Supervisor(database))
    watching.stop()


def look_until_logged(watching, caplog, most):
    for _ in range(most):
        if not caplog.text:
            watching.look()


def test_a_worker_frozen_in_mid_write_is_replaced_with_its_child(
    watching, next_worker, database, caplog
):
    worker, child = next_worker()
    os.kill(worker, signal.SIGSTOP)
    os.waitid(os.P_PID, worker, os.WSTOPPED | os.WNOWAIT)
    look_until_logged(watching, caplog, most=watchdog.LOCKED_LOOKS)
    assert "The worker is frozen." in caplog.text
    assert child.recv(1) == b""
    with closing(sqlite3.connect(database)) as connection, write_lock(connection):
        pass
    watching.look()
    assert next_worker()[0] != worker


def test_a_healthy_worker_goes_too_if_its_child_keeps_the_lock(
    watching, next_worker, caplog, monkeypatch
):
    monkeypatch.setattr(watchdog, "SILENT_LOOKS", 1000)
    _, child = next_worker()
    look_until_logged(watching, caplog, most=watchdog.LOCKED_LOOKS + 1)
    assert "write lock is stuck" in caplog.text
    assert child.recv(1) == b""


def test_a_killed_worker_leaves_no_child(watching, next_worker, caplog):
    worker, child = next_worker()
    os.kill(worker, signal.SIGKILL)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    watching.look()
    assert "The worker stopped." in caplog.text
    assert child.recv(1) == b""


def test_a_worker_that_cannot_start_is_tried_less_and_less_often(monkeypatch):
    started_at, looks = [], 0

    class Stillborn:
        has_worked, has_stopped, kill = False, lambda self: True, lambda self: None

        def __init__(self):
            started_at.append(looks)

    monkeypatch.setattr(supervisor, "WorkerProcess", Stillborn)
    watching = Supervisor(None)
    while (looks := looks + 1) < 200:
        watching.look()
    gaps = [later - earlier for earlier, later in pairwise(started_at)]
    assert (gaps[:4], gaps[-1]) == ([2, 2, 7, 12], 32)


def test_a_damaged_queue_is_discarded_for_a_new_worker(watching, next_worker, settings, caplog):
    worker, _ = next_worker()
    settings.BROKER_FILE.write_bytes(b"damage" * 1000)
    watching._worker.has_worked = True
    watching.look()
    watching.look()
    assert "queue is missing or damaged" in caplog.text
    assert not settings.BROKER_FILE.exists()
    assert next_worker()[0] != worker


def test_a_worker_and_its_child_end_with_their_server(next_worker):
    with processes.start_in_own_group(supervisor.COMMAND) as worker:
        _, child = next_worker()
        worker.stdout.close()
        assert child.recv(1) == b""


def test_the_workers_thinking_children_can_be_given_the_lowest_priority(monkeypatch):
    monkeypatch.setattr(Pool, "niceness", Pool.NICEST)
    assert Pool(1).offer(os.nice, 0).result() == 19


def test_a_macs_limit_on_open_files_is_raised_as_far_as_its_kernel_lets(monkeypatch):
    limits = [(256, resource.RLIM_INFINITY)]

    def setrlimit(kind, wanted):
        if wanted[0] > 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    processes.raise_open_file_limit()
    assert limits[-1] == (10_240, resource.RLIM_INFINITY)


def test_on_windows_the_worker_shares_no_input_and_gets_no_unix_options(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
        windows.setattr(subprocess, "Popen", lambda command, **options: options)
        options = processes.start_in_own_group(["worker"])
    assert options == {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "creationflags": 512}
