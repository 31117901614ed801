"""Runs one job in a process of its own, which then exits.

Reading a long file takes seconds of the interpreter lock, which live tables need, and hundreds of
megabytes, which Python does not give back. The child imports this before Django is set up.
"""

import faulthandler
import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

import django
from django.db import connection
from django.utils import translation

from games.rules.errors import Refused
from games.words import current_language

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

SECONDS_BEFORE_GIVING_UP = 600


def run_in_child(job: Callable[..., Answer], *arguments: Any) -> Answer:
    """The job has the caller's language, and sees what has been committed to the database.

    Whatever kind of refusal it raises arrives as a plain ``Refused``.
    """
    if multiprocessing.current_process().daemon:
        # A prefork worker's process may not have children, and has no other job to hold up.
        return job(*arguments)
    # A forked child would inherit the server's port, locks and connections.
    spawn = multiprocessing.get_context("spawn")
    surroundings = connection.settings_dict["NAME"], current_language()
    try:
        with ProcessPoolExecutor(1, spawn, _set_up, surroundings) as child:
            return child.submit(_run, job, *arguments).result()
    except (BrokenProcessPool, MemoryError):
        logger.exception("The process that was reading a file stopped.")
        raise Refused(
            "The file could not be read to its end: the server may be short of memory. "
            "Try again, or split it into smaller files."
        ) from None


def _set_up(database: str, language: str) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    faulthandler.dump_traceback_later(SECONDS_BEFORE_GIVING_UP, exit=True)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # All is freed at its exit, and a collection could hold a transaction open for a second.
    gc.disable()
    django.setup()
    connection.settings_dict["NAME"] = database
    translation.activate(language)


def _exit_with_parent() -> None:
    """However the parent ends, SIGKILL included."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(job: Callable[..., Answer], *arguments: Any) -> Answer:
    try:
        return job(*arguments)
    except Refused as refusal:
        # The kinds that take other arguments than their message cannot be unpickled.
        raise Refused(refusal.message) from None
    finally:
        connection.close()
