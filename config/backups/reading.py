"""Checks a backup from end to end, and loads it into an empty database."""

import json
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from config.backups import schema
from config.environment import SetupError

ROWS_AT_ONCE = 2000
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError)


class Backup:
    def __init__(self, path: Path) -> None:
        """Reads every row once, so that damage is found before anything is touched."""
        self.path = path
        try:
            with ZipFile(path) as archive:
                self._read_manifest(json.loads(archive.read(schema.MANIFEST)))
                for table, about in self._tables.items():
                    if sum(1 for _ in self._rows(archive, table)) != about["rows"]:
                        raise ValueError("Rows are missing.")
        except (*_DAMAGE, ValidationError) as error:
            raise self.damaged() from error
        except OSError as error:
            raise SetupError(f"cannot read {path}: {error.strerror}.") from error

    def damaged(self) -> SetupError:
        return SetupError(f"{self.path} is damaged, or is not a backup. Nothing was changed.")

    def _read_manifest(self, manifest: dict[str, Any]) -> None:
        self._migrations = [(app, name) for app, name in manifest["migrations"]]
        if manifest["format"] != schema.FORMAT or schema.unknown(self._migrations):
            raise SetupError(f"{self.path} was made by a newer Card Night. Upgrade this one first.")
        self.secret_key, self.made_at = str(manifest["secret_key"]), str(manifest["made_at"])
        self._tables: dict[str, Any] = manifest["tables"]
        self._models = schema.models_at(self._migrations)
        if not self._models or self._models.keys() != self._tables.keys():
            raise ValueError("Tables are missing.")

    def _fields(self, table: str) -> list[Any]:
        fields = {field.attname: field for field in schema.columns_of(self._models[table])}
        return [fields[name] for name in self._tables[table]["columns"]]

    def _rows(self, archive: ZipFile, table: str) -> Iterator[list[Any]]:
        fields, database = self._fields(table), connections["default"]
        with archive.open(f"{table}.jsonl") as member:
            for line in member:
                yield [
                    field.get_db_prep_save(field.to_python(value), database)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]

    def load(self) -> None:
        """Leaves the database at the backup's own migrations."""
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        steps = dict.fromkeys(step for m in self._migrations for step in graph.forwards_plan(m))
        executor.migrate(self._migrations, [(graph.nodes[step], False) for step in steps])
        with transaction.atomic(), ZipFile(self.path) as archive:
            # A migration may have made rows of its own.
            flush = connection.ops.sql_flush(no_style(), [*self._tables], allow_cascade=True)
            connection.ops.execute_sql_flush(flush)
            for table in self._tables:
                self._load_table(archive, table)

    def _load_table(self, archive: ZipFile, table: str) -> None:
        """In SQL, because the ORM would put today's date in each ``auto_now`` column."""
        quote, fields = connection.ops.quote_name, self._fields(table)
        columns = ", ".join(quote(field.column) for field in fields)
        insert = (
            f"INSERT INTO {quote(table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
        )
        rows = self._rows(archive, table)
        with connection.cursor() as cursor:
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                cursor.executemany(insert, batch)
        if last := self._tables[table]["last_id"]:
            schema.set_last_id(self._models[table], last)
