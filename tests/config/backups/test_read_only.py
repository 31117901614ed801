"""``cardnight backup`` on a data folder that it cannot write to."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.db import connection

from tests.server import MANAGE, clean_environment, require


def bound_by_permissions():
    if os.geteuid() != 0:
        return []
    return [require("setpriv", "util-linux"), "--bounding-set=-dac_override", "--inh-caps=-all"]


@pytest.fixture
def running(transactional_db, make_player, tmp_path):
    """A data folder that is in use, whose last change is only in SQLite's log."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite lives in the data folder.")
    make_player("Ann")
    (data := tmp_path / "running").mkdir()
    (data / "secret-key").write_text("secret")
    with closing(sqlite3.connect(data / "cardnight.sqlite3", isolation_level=None)) as server:
        connection.connection.backup(server)
        server.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        server.execute("UPDATE accounts_player SET display_name = 'Latest'")
        yield data, server


@pytest.mark.parametrize("state", ["running", "stopped", "copied without the log's index"])
def test_the_backup_has_the_latest_change(running, tmp_path, state):
    data, server = running
    if state == "stopped":
        server.close()
    elif state != "running":
        data = shutil.copytree(data, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    files = sorted(data.iterdir())
    for path in (*files, data):
        path.chmod(0o500)
    (out := tmp_path / "out").mkdir()

    command = [*bound_by_permissions(), *MANAGE, "backup", out / "backup.zip"]
    done = subprocess.run(command, env=clean_environment(data), capture_output=True, text=True)
    data.chmod(0o700)

    assert (done.returncode, done.stderr) == (0, "")
    with ZipFile(out / "backup.zip") as backup:
        assert b"Latest" in backup.read("accounts_player.jsonl")
    assert (sorted(data.iterdir()), [*out.iterdir()]) == (files, [out / "backup.zip"])
