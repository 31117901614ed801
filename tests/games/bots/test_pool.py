import os
import subprocess
import sys

import pytest

from games.bots.pool import Pool

PARENT = """
import os, signal
from games.bots.pool import Pool
print(Pool(1).offer(os.getpid).result(), flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_jobs_run_in_one_other_process():
    pool = Pool(1)
    assert pool.offer(os.getpid).result() == pool.offer(os.getpid).result() != os.getpid()


def test_a_busy_pool_declines_at_once_and_takes_work_again_later(tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    pool = Pool(1)
    slow = pool.offer(gate.read_text)
    assert pool.offer(os.getpid) is None
    gate.write_text("open")
    assert slow.result() == "open"
    assert pool.offer(abs, -1).result() == 1


def test_a_child_that_dies_costs_one_job():
    pool = Pool(1)
    with pytest.raises(EOFError):
        pool.offer(os._exit, 1).result()
    assert pool.offer(abs, -1).result() == 1


def test_a_child_exits_quietly_with_a_killed_parent():
    # The child shares the parent's output, so this returns only once both have gone.
    parent = subprocess.run([sys.executable, "-c", PARENT], capture_output=True, timeout=60)
    assert int(parent.stdout) > 0
    assert parent.stderr == b""
