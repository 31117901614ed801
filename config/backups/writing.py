"""Writes one moment of the database to a file, without holding up a single move."""

import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from config.backups import schema
from config.environment import SetupError
from games.pacing import Pacer

ROWS_AT_ONCE = 2000


def write_backup(path: Path, pacer: Pacer | None = None) -> int:
    """The file appears whole or not at all, for its owner alone. Returns how many rows it has."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as draft:
            rows = _write(draft, pacer)
            draft.flush()
            os.fsync(draft.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    return rows


def _write(file: IO[bytes], pacer: Pacer | None) -> int:
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            raise SetupError(f"there is nothing to back up: no data is in {settings.DATA_DIR}.")
        if schema.unknown(migrations):
            raise SetupError("this database belongs to a newer Card Night. Back it up with that.")
        tables = {
            table: _write_table(archive, model, pacer)
            for table, model in schema.models_at(migrations).items()
        }
        manifest = {
            "format": schema.FORMAT,
            "made_at": timezone.now().isoformat(),
            # Without it every cookie is void, and a cookie is all that a guest has.
            "secret_key": settings.SECRET_KEY,
            "migrations": migrations,
            "tables": tables,
        }
        archive.writestr(schema.MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # ``atomic`` would take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _write_table(archive: ZipFile, model: type[Model], pacer: Pacer | None) -> dict[str, Any]:
    columns = [field.attname for field in schema.columns_of(model)]
    encode, rows = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode, 0
    with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE):
            member.write(f"{encode(row)}\n".encode())
            rows += 1
            if pacer and rows % ROWS_AT_ONCE == 0:
                pacer.rest()
    return {"columns": columns, "rows": rows, "last_id": schema.last_id(model)}


def _as_text(value: object) -> str:
    """As each field's ``to_python`` reads it. Django's own encoder drops the microseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
