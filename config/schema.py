"""Brings the database up to date, for the commands that may be the first to use it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from config.backups.keeping import keep_backup
from config.environment import SetupError

_MIGRATION_LOCK = int.from_bytes(b"cardnite")


def migrate_if_needed() -> None:
    # A command may be run beside the first ``serve``. Even connecting writes to a new SQLite file.
    with FileLock(settings.DATA_DIR / "migration.lock"):
        _migrate_if_needed()


def _migrate_if_needed() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise SetupError("the database does not answer. Check DATABASE_URL.") from error
    with _one_at_a_time():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if executor.loader.applied_migrations and connection.vendor == "sqlite":
            print(f"Backed up to {keep_backup('upgrade')}", flush=True)
        print("Setting up the database ...", flush=True)
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several machines may start at once."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
