"""Runs the checks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db import Error as DatabaseError

from config.status import checks
from config.status.findings import Finding, Level
from games.rules.messages import Message


class Check(NamedTuple):
    key: str
    title: Message
    run: Callable[[], Finding]
    reads_database: bool = False


CHECKS = (
    Check("version", Message("Version"), checks.version),
    Check("database", Message("Database"), checks.database),
    Check("worker", Message("Worker"), checks.worker),
    Check("work", Message("Work owed"), checks.work_owed, reads_database=True),
    Check("backup", Message("Last backup"), checks.last_backup),
    Check("disk", Message("Free disk"), checks.free_disk),
    Check("mail", Message("Mail"), checks.mail_server),
    Check("fonts", Message("Fonts"), checks.picture_fonts),
    Check("tables", Message("Open tables"), checks.open_tables, reads_database=True),
    Check("errors", Message("Recent errors"), checks.recent_errors),
)
# All that can be bad, without the counting that only a reader needs.
_FOR_MONITORS = (
    checks.database,
    checks.worker,
    checks.stalled_work,
    checks.last_backup,
    checks.free_disk,
    checks.mail_server,
    checks.recent_errors,
)
_UNKNOWN = Finding(Level.WARNING, Message("Not known."), Message("Mend the database first."))


def full_report() -> Iterator[tuple[Check, Finding]]:
    has_database = True
    for check in CHECKS:
        if check.reads_database and not has_database:
            yield check, _UNKNOWN
            continue
        finding = _run(check.run)
        has_database &= check.key != "database" or finding.level is not Level.BAD
        yield check, finding


def is_well() -> bool:
    return all(_run(check).level is not Level.BAD for check in _FOR_MONITORS)


def _run(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except DatabaseError as error:
        return checks.unreadable_database(error)
    except OSError as error:
        summary = Message("This could not be checked: {reason}", reason=str(error))
        return Finding(Level.BAD, summary, Message("Check the data folder’s permissions."))
