"""Each thing that can go wrong on a server, how it is now, and what to do about it."""

import os
import platform
from datetime import timedelta
from functools import lru_cache
from importlib.metadata import version as installed_version
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from config.backups import keeping
from config.status import backlog, errors, mail, notes
from config.status.findings import Finding, Level, ago
from games import disk
from games.models import GameSession
from games.rules.messages import Message, comma_list, sentences
from games.tasks import ABANDONED_AFTER, forgotten_tables
from leagues.recaps.pictures.store import can_draw

GOOD, WARNING, BAD = Level.GOOD, Level.WARNING, Level.BAD

LITTLE_SPACE = 1024**3
BACKUP_IS_OLD_AFTER = timedelta(days=2)
TIME_FOR_A_SWEEP = timedelta(minutes=30)
"""Ample for a job that runs every ten minutes."""
ERRORS_ARE_BAD_FOR, ERRORS_ARE_SHOWN_FOR = timedelta(minutes=10), timedelta(days=7)
MOST_ERRORS_SHOWN = 10


def version() -> Finding:
    installed, heartbeat = installed_version("cardnight"), notes.last_heartbeat()
    running = heartbeat.version if heartbeat and heartbeat.is_fresh else notes.VERSION
    summary = Message(
        "Card Night {version}, on Python {python}.",
        version=running,
        python=platform.python_version(),
    )
    if installed == running:
        return Finding(GOOD, summary)
    advice = Message("{version} is installed. Restart the server to run it.", version=installed)
    return Finding(WARNING, summary, advice)


def database() -> Finding:
    file = Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None
    set_up = Message("Start “cardnight serve”, which brings it up to date.")
    if file and not file.exists():
        advice = Message("Check CARDNIGHT_DATA_DIR. On a new site, start “cardnight serve”.")
        return Finding(BAD, Message("There is no database at {file}.", file=str(file)), advice)
    try:
        applied = set(MigrationRecorder(connection).applied_migrations())
    except DatabaseError as error:
        return unreadable_database(error)
    if _known_migrations() - applied:
        return Finding(BAD, Message("The database is not set up for this version."), set_up)
    if file is None:
        return Finding(GOOD, Message("PostgreSQL answers."))
    if notes.lock_is_stuck():
        summary = Message("Something holds SQLite’s write lock, so nothing can be saved.")
        advice = Message("Close any other program that has {file} open.", file=str(file))
        return Finding(BAD, summary, advice)
    size = filesizeformat(file.stat().st_size)
    return Finding(GOOD, Message("SQLite answers, and its file holds {size}.", size=size))


def unreadable_database(error: Exception) -> Finding:
    reason = next(iter(str(error).splitlines()), "")
    summary = Message("The database cannot be read: {reason}", reason=reason)
    if connection.vendor != "sqlite":
        return Finding(BAD, summary, Message("Check that PostgreSQL runs, and DATABASE_URL."))
    advice = Message(
        "Check the disk and the data folder’s permissions. If the file is damaged, stop the "
        "server and use “cardnight restore” on the latest backup."
    )
    return Finding(BAD, summary, advice)


@lru_cache(maxsize=1)
def _known_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).graph.nodes)


def worker() -> Finding:
    if reason := settings.REDIS_URL and _redis_failure():
        summary = Message("Redis does not answer, so no job can be queued: {reason}", reason=reason)
        return Finding(BAD, summary, Message("Check that Redis runs, and REDIS_URL."))
    if (heartbeat := notes.last_heartbeat()) is None:
        summary = Message("No worker is running.")
    else:
        summary = Message("It was last at work {when}.", when=ago(heartbeat.at))
        if heartbeat.is_fresh:
            return Finding(GOOD, summary)
    advice = Message(
        "Start “cardnight serve”. If it is running, it replaces its worker within a minute. "
        "If that does not help, its log says why."
    )
    return Finding(BAD, summary, advice)


def _redis_failure() -> str:
    # It is an optional extra.
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, **settings.CACHES["status"]["OPTIONS"]) as redis:
            redis.ping()
    except RedisError as error:
        return str(error)
    return ""


def stalled_work() -> Finding:
    if not (heads := backlog.stalled()):
        return Finding(GOOD, Message("Nothing is stalled."))
    advice = Message(
        "The worker keeps trying, and the recent errors say what stops it. Once that is mended, "
        "it catches up by itself. “cardnight rebuild” works out all figures afresh."
    )
    return Finding(BAD, sentences(*map(_describe_stalled, heads)), advice)


def _describe_stalled(head: backlog.Head) -> Message:
    match head.kind:
        case "result":
            return Message("The result of session {number} is stalled.", number=head.pk)
        case "ledger":
            return Message("The standings of ledger {number} are stalled.", number=head.pk)
        case "import":
            return Message("Import {number} is stalled.", number=head.pk)
    return Message("Reviews are stalled.")


def work_owed() -> Finding:
    counts, stalled = backlog.count(), stalled_work()
    kinds = (
        Message.plural("{count} result", "{count} results", counts.results),
        Message.plural("{count} set of standings", "{count} sets of standings", counts.ledgers),
        Message.plural("{count} import", "{count} imports", counts.imports),
        Message.plural("{count} review", "{count} reviews", counts.reviews),
    )
    if not (owed := [kind for kind, count in zip(kinds, counts, strict=True) if count]):
        return Finding(GOOD, Message("Nothing is waiting."))
    summary = Message("Waiting for the worker: {work}.", work=comma_list(*owed))
    if stalled.level is GOOD:
        return Finding(GOOD, summary)
    return Finding(stalled.level, sentences(summary, stalled.summary), stalled.advice)


def last_backup() -> Finding:
    now, made = timezone.now(), keeping.last_made()
    if made is None:
        summary = Message("Card Night knows of no backup.")
    else:
        summary = Message("The last one was made {when}.", when=ago(made))
        if now - made < BACKUP_IS_OLD_AFTER:
            return Finding(GOOD, summary)
    if connection.vendor != "sqlite":
        advice = Message("Schedule “cardnight backup FILE”, unless you use pg_dump.")
        return Finding(WARNING, summary, advice)
    # A laptop that has been shut for a week has had no chance to make one.
    heartbeat = notes.last_heartbeat()
    if heartbeat and heartbeat.is_fresh and now - heartbeat.unbroken_since > TIME_FOR_A_SWEEP:
        advice = Message(
            "The daily backup is overdue. Look at the free disk and the recent errors, and make "
            "one now with “cardnight backup FILE”."
        )
        return Finding(BAD, summary, advice)
    advice = Message(
        "The server makes one after it has run for ten minutes. “cardnight backup FILE” makes "
        "one now."
    )
    return Finding(WARNING, summary, advice)


def free_disk() -> Finding:
    folder = str(settings.DATA_DIR)
    if not os.access(folder, os.W_OK):
        summary = Message("Card Night cannot write to {folder}.", folder=folder)
        return Finding(BAD, summary, Message("Check its permissions, and how its disk is mounted."))
    free = disk.free_bytes(settings.DATA_DIR)
    summary = Message(
        "The disk that holds {folder} has {size} free.", size=filesizeformat(free), folder=folder
    )
    if free >= LITTLE_SPACE:
        return Finding(GOOD, summary)
    advice = Message(
        "Free some space, since nothing can be saved once the disk is full. Old files in the "
        "data folder’s “backups” can be moved elsewhere."
    )
    return Finding(BAD if free < disk.NEARLY_FULL_BELOW_BYTES else WARNING, summary, advice)


def mail_server() -> Finding:
    if not settings.MAIL_IS_SET_UP:
        advice = Message("To mail password resets and notices, set CARDNIGHT_SMTP_URL.")
        return Finding(GOOD, Message("Mail is off."), advice)
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    route = Message("Mail goes through {server}.", server=server)
    if (trial := mail.last_trial()) is None:
        return Finding(GOOD, route, Message("Send a test message to see that it works."))
    if trial.failure is None:
        taken = Message("It took a test message {when}.", when=ago(trial.at))
        return Finding(GOOD, sentences(route, taken))
    failed = Message("A test message failed {when}.", when=ago(trial.at))
    advice = Message("Check CARDNIGHT_SMTP_URL and CARDNIGHT_MAIL_FROM, then send another.")
    return Finding(BAD, sentences(route, failed, trial.failure), advice)


def picture_fonts() -> Finding:
    if not (lacking := [name for code, name in settings.LANGUAGES if not can_draw(code)]):
        return Finding(GOOD, Message("Recap pictures can be drawn in every language."))
    summary = Message(
        "No font is installed for {languages}, so those recap pictures are in English.",
        languages=comma_list(*lacking),
    )
    advice = Message(
        "Install one, and restart the server. On Debian or Ubuntu, the package for Japanese is "
        "fonts-ipafont-gothic."
    )
    # As with mail, a site can do without.
    return Finding(GOOD, summary, advice)


def open_tables() -> Finding:
    now, tables = timezone.now(), GameSession.objects.open()
    if not (count := tables.count()):
        return Finding(GOOD, Message("No table is open."))
    in_use = tables.attended_lately().count()
    summary = sentences(
        Message.plural("{count} table is open.", "{count} tables are open.", count),
        Message.plural(
            "{count} has had players lately.", "{count} have had players lately.", in_use
        ),
    )
    if forgotten_tables(now - ABANDONED_AFTER - TIME_FOR_A_SWEEP).exists():
        advice = Message(
            "Some have been empty for over 12 hours. A running server ends those within ten "
            "minutes. If it does not, look at the worker and the recent errors."
        )
        return Finding(WARNING, summary, advice)
    return Finding(GOOD, summary, Message("After a restart, each carries on from its last move."))


def recent_errors() -> Finding:
    now = timezone.now()
    if not (entries := errors.recent(settings.ERRORS_FILE, now - ERRORS_ARE_SHOWN_FOR)):
        return Finding(GOOD, Message("There were none in the last week."))
    shown = entries[:MOST_ERRORS_SHOWN]
    if (last := next((entry for entry in entries if entry.is_error), None)) is None:
        summary = Message("The worker was replaced {when}.", when=ago(entries[0].at))
        advice = Message("If that keeps happening, check the machine’s memory and its disk.")
        return Finding(WARNING, summary, advice, shown)
    advice = Message(
        "Mend any other check that is bad. If the error stays, report it with its traceback. "
        "It stops counting as bad after ten minutes."
    )
    summary = Message("The last error was {when}.", when=ago(last.at))
    return Finding(BAD if now - last.at < ERRORS_ARE_BAD_FOR else WARNING, summary, advice, shown)
