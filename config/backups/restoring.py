"""Puts a backup in the database's place: all of it or, if anything fails, none."""

import os
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction

from accounts.models import Player
from config.backups import keeping
from config.backups.reading import Backup
from config.environment import SetupError

_SQLITE_FILES = ("", "-wal", "-shm")


def holds_data() -> bool:
    try:
        has_tables = Player._meta.db_table in connection.introspection.table_names()
        return has_tables and Player.objects.exists()
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        # A damaged file may yet be rescued by someone.
        return True


def restore(backup: Backup) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgresql
    try:
        kept = replace(backup, holds_data())
    except (IntegrityError, DataError) as error:
        raise backup.damaged() from error
    if not os.environ.get("CARDNIGHT_SECRET_KEY"):
        _replace_secret_key(backup.secret_key, kept)
    call_command("migrate", interactive=False, verbosity=0)
    return kept


def _replace_secret_key(secret: str, kept: Path | None) -> None:
    key = settings.DATA_DIR / "secret-key"
    draft = key.with_suffix(".new")
    draft.touch(0o600)
    draft.write_text(secret)
    if kept and secret != settings.SECRET_KEY:
        key.replace(kept.with_suffix(".secret-key"))
    draft.replace(key)


def _replace_sqlite(backup: Backup, keep: bool) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    draft = live.with_suffix(".restoring")
    connection.close()
    _move(draft, None)
    connection.settings_dict["NAME"] = draft
    try:
        backup.load()
        connection.close()
        kept = keeping.new_path("replaced", "sqlite3") if keep else None
        _move(live, kept)
        _move(draft, live)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live
        _move(draft, None)
    return kept


def _move(database: Path, to: Path | None) -> None:
    for ending in _SQLITE_FILES:
        if (file := Path(f"{database}{ending}")).exists():
            file.replace(f"{to}{ending}") if to else file.unlink()


def _replace_postgresql(backup: Backup, keep: bool) -> Path | None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = 'cardnight' AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone()[0]:
            raise SetupError("Card Night is using this database. Stop its servers and workers.")
    kept = keeping.keep_backup("replaced") if keep else None
    with transaction.atomic(), connection.cursor() as cursor:
        ours = connection.introspection.django_table_names(only_existing=True)
        for table in [*ours, "django_migrations"]:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
        backup.load()
    return kept
