import sqlite3
from contextlib import ExitStack, closing

import pytest
from django.db import connection

from config.server.checkpoints import checkpoint


@pytest.fixture
def connect(tmp_path, settings):
    """Connections that are set up as the site's are."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has these checkpoints.")
    with ExitStack() as opened:

        def connect():
            new = sqlite3.connect(tmp_path / "database", timeout=0, isolation_level=None)
            new.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
            return opened.enter_context(closing(new))

        yield connect


@pytest.fixture
def writer(connect, settings):
    writer = connect()
    writer.execute("CREATE TABLE ballast (bytes)")
    writer.execute("INSERT INTO ballast VALUES (zeroblob(?))", [settings.SQLITE_LOG_BYTES])
    return writer


def test_nothing_is_copied_without_the_write_lock(connect, writer, tmp_path):
    before = (tmp_path / "database").read_bytes()
    writer.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        checkpoint(connect(), connect())
    assert (tmp_path / "database").read_bytes() == before


def test_nothing_can_commit_during_a_checkpoint(connect, writer):
    copier, refusals = connect(), []

    def try_to_commit(statement):
        try:
            writer.execute("INSERT INTO ballast VALUES (1)")
        except sqlite3.OperationalError as error:
            refusals.append(str(error))

    copier.set_trace_callback(try_to_commit)
    checkpoint(connect(), copier)
    assert refusals == ["database is locked"]


def test_the_next_commit_cuts_the_log_short(connect, writer, tmp_path, settings):
    log = tmp_path / "database-wal"
    assert log.stat().st_size > settings.SQLITE_LOG_BYTES
    checkpoint(connect(), connect())
    writer.execute("INSERT INTO ballast VALUES (1)")
    assert log.stat().st_size <= settings.SQLITE_LOG_BYTES


def test_a_commit_on_a_mac_reaches_the_disk(connect):
    assert connect().execute("PRAGMA fullfsync").fetchone() == (1,)
