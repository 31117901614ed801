"""Works out afresh whatever the database says is out of date."""

import logging
from collections.abc import Iterator

from django.db import OperationalError
from django.db.models import Q, QuerySet

from leagues.ledger.filing import file_outdated
from leagues.ledger.standings import publish_next
from leagues.ledger.tallying import tally_some
from leagues.models import Ledger, Result

logger = logging.getLogger(__name__)

BEHIND = Q(tallies_from__isnull=False) | Q(standings_from__isnull=False)


def settle(results: QuerySet[Result], ledgers: QuerySet[Ledger]) -> None:
    for _ in file_outdated(results):
        pass
    for ledger in ledgers.filter(BEHIND):
        for _ in bring_up_to_date(ledger):
            pass


def settle_everything() -> None:
    settle(Result.objects.all(), Ledger.objects.all())


def bring_up_to_date(ledger: Ledger, failed: set[int] | None = None) -> Iterator[int]:
    """Yields how many lines each step added up. Whoever changes the ledger takes the job over.

    A ledger that raises stays behind, for the next sweep, and its key is added to ``failed``.
    """
    try:
        yield from _steps(ledger)
    except OperationalError:
        raise
    except Exception:
        logger.exception("Ledger %s could not be added up.", ledger.pk)
        if failed is not None:
            failed.add(ledger.pk)


def _steps(ledger: Ledger) -> Iterator[int]:
    while now := Ledger.objects.filter(pk=ledger.pk).first():
        if now.tallies_from and (lines := tally_some(now, now.tallies_from)) is not None:
            yield lines
        elif (
            now.tallies_from or not now.standings_from or not publish_next(now, now.standings_from)
        ):
            return
