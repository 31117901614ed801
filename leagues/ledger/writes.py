"""How a long job writes without holding up the live tables, which share SQLite's one write lock.

A commit that finds the lock taken tries again after 1, 3, 8, 18, 33 and 53 ms, and then ever more
seldom. So a job holds it for a few milliseconds at a time, and leaves it free for much longer.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic, sleep
from typing import Any, Self

from django.db import connection, transaction
from django.db.models import AutoField, Model

SHORTEST_PAUSE, LONGEST_PAUSE = 0.02, 1.0
TIMES_AS_LONG_FREE = 4
MOST_PARAMETERS = 999
"""In one statement, on the oldest SQLite that Django supports."""


@contextmanager
def short_write(*, more_follow: bool) -> Iterator[None]:
    """A transaction, with a rest on either side if it is one of many.

    On a busy machine, a thread that has just rested is seldom interrupted with the lock in hand.
    """
    if more_follow:
        sleep(SHORTEST_PAUSE)
    with transaction.atomic():
        began = monotonic()
        yield
    if more_follow:
        pause = min(TIMES_AS_LONG_FREE * (monotonic() - began), LONGEST_PAUSE)
        sleep(max(pause - SHORTEST_PAUSE, 0))


class Insert:
    """Like ``bulk_create``, but made ready before the transaction in which it is run.

    Turning instances into a statement's parameters takes several times as long as running it.
    """

    def __init__(
        self, model: type[Model], rows: Iterable[Model], *, update_fields: Sequence[str] = ()
    ) -> None:
        """With ``update_fields``, a row whose primary key is taken sets these in the old one."""
        quote = connection.ops.quote_name
        fields = [each for each in model._meta.concrete_fields if not isinstance(each, AutoField)]
        self._table, self._key = quote(model._meta.db_table), quote(str(model._meta.pk.column))
        self._columns = {each.name: quote(str(each.column)) for each in fields}
        self._updated = [self._columns[name] for name in update_fields]
        self._rows = [
            [each.get_db_prep_save(each.pre_save(row, True), connection) for each in fields]
            for row in rows
        ]

    def fill_in(self, field: str, keys: Iterable[int]) -> Self:
        """Gives each row a foreign key that was not known before."""
        column = list(self._columns).index(field)
        for row, key in zip(self._rows, keys, strict=True):
            row[column] = key
        return self

    def run(self) -> None:
        changes = ", ".join(f"{name} = excluded.{name}" for name in self._updated)
        self._execute(f"ON CONFLICT ({self._key}) DO UPDATE SET {changes}" if changes else "")

    def run_for_keys(self) -> list[int]:
        """The new rows' keys, in their order."""
        return sorted(key for (key,) in self._execute(f"RETURNING {self._key}"))

    def _execute(self, ending: str) -> list[Any]:
        start = f"INSERT INTO {self._table} ({', '.join(self._columns.values())}) VALUES"
        marks = f"({', '.join(['%s'] * len(self._columns))})"
        step = MOST_PARAMETERS // len(self._columns)
        returned: list[Any] = []
        with connection.cursor() as cursor:
            for first in range(0, len(self._rows), step):
                rows = self._rows[first : first + step]
                values = [value for row in rows for value in row]
                cursor.execute(f"{start} {', '.join([marks] * len(rows))} {ending}", values)
                returned += cursor.fetchall() if cursor.description else []
        return returned
