"""The tables as they stood at some set of migrations, which need not be this version's."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

FORMAT = 1
MANIFEST = "manifest.json"
Migration = tuple[str, str]

_NOT_WORTH_KEEPING = {"games_lease"}


def models_at(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """By table name."""
    state = MigrationLoader(None).project_state(list(migrations))
    models = {m._meta.db_table: m for m in state.apps.get_models(include_auto_created=True)}
    return {
        table: model
        for table, model in sorted(models.items())
        if table not in _NOT_WORTH_KEEPING and model._meta.managed and not model._meta.proxy
    }


def unknown(migrations: Iterable[Migration]) -> list[Migration]:
    return sorted(set(migrations) - set(MigrationLoader(None).graph.nodes))


def columns_of(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def last_id(model: type[Model]) -> int | None:
    """The highest ever given out. A cookie may still name a guest who has been cleared."""
    if (field := model._meta.auto_field) is None:
        return None
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, field.column])
        last: int | None = cursor.fetchone()[0]
    return last or None  # SQLite writes 0 for an empty table that a migration rebuilt.


def set_last_id(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, model._meta.pk.column, last])
