"""Taking, keeping and proving the right to run a table. Only PostgreSQL's clock is consulted."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from typing import Any, TypeVar

from django.db import DatabaseError, connection, transaction
from django.db.models.functions import Now

from games.live.journal import storing
from games.live.state.change import Change
from games.models import GameSession, Lease
from games.refusals import Unavailable
from games.rules.errors import Refused

TERM = timedelta(seconds=5)

# Not the journal's thread, where a slow commit would let every lease run out.
_thread = ThreadPoolExecutor(1, "leases")
_T = TypeVar("_T")


def in_background(job: Callable[..., _T], *arguments: Any) -> Future[_T]:
    """Jobs run in the order given, so a release cannot overtake the next claim."""
    return _thread.submit(_do, job, *arguments)


async def ask(job: Callable[..., _T], *arguments: Any) -> _T:
    return await asyncio.wrap_future(in_background(job, *arguments))


def _do(job: Callable[..., _T], *arguments: Any) -> _T:
    try:
        return job(*arguments)
    except DatabaseError:
        connection.close()
        # After a restart all pooled connections are dead, and each would cost someone a wait.
        if pool := getattr(connection, "pool", None):
            pool.check()
        raise


def claim(session_id: int, holder: str) -> Lease:
    """The table's lease: a new one for this holder, unless another's is still running."""
    if not GameSession.objects.filter(pk=session_id, source=GameSession.Source.LIVE).exists():
        raise Refused("There is no such table.")
    leases = Lease.objects.filter(session=session_id)
    with transaction.atomic():
        _limit_stalls()
        # A frozen holder may be in mid-commit. Its lock is not waited for: the caller asks again.
        spent = leases.filter(expires_at__lt=Now()) | leases.filter(holder=holder)
        for lease in spent.select_for_update(skip_locked=True):
            lease.delete()
        fresh = {"holder": holder, "expires_at": Now() + TERM}
        lease, is_new = Lease.objects.get_or_create(session_id=session_id, defaults=fresh)
    if lease.holder == holder and not is_new:
        lease.holder = ""
    return lease


def renew(epochs: Collection[int]) -> set[int]:
    """Returns those that have not been taken over."""
    leases = Lease.objects.filter(pk__in=epochs)
    leases.update(expires_at=Now() + TERM)
    return set(leases.values_list("pk", flat=True))


def is_running(epoch: int) -> bool:
    return Lease.objects.filter(pk=epoch, expires_at__gte=Now()).exists()


def release(epoch: int) -> None:
    Lease.objects.filter(pk=epoch).delete()


def store(changes: Sequence[Change], epochs: Collection[int]) -> None:
    """Stores the changes only if all these leases stand, and keeps them standing meanwhile."""
    with transaction.atomic(), connection.cursor() as cursor:
        _limit_stalls()
        # This lock holds off a takeover, but not a renewal. The ORM has no word for it.
        cursor.execute(
            f"SELECT id FROM {Lease._meta.db_table} WHERE id = ANY(%s) FOR KEY SHARE",
            [list(epochs)],
        )
        if cursor.rowcount != len(epochs):
            raise Unavailable("Another server has taken this table over.")
        storing.store(changes)


def _limit_stalls() -> None:
    """If this process freezes in the transaction, PostgreSQL ends it and frees its locks."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '4s'")
