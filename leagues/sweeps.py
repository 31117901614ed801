"""Keeps one league's trouble from holding up a periodic job for all the others."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError
from django.db.models import Model

logger = logging.getLogger(__name__)


@contextmanager
def passing_over_failure(row: Model) -> Iterator[None]:
    """The row stays as it was, for the next sweep to try again."""
    try:
        yield
    except OperationalError:
        # The database is busy or away, which is no fault of this row.
        raise
    except Exception:
        logger.exception("A sweep passed over %s %s.", row._meta.verbose_name, row.pk)
