"""Child processes for long thinking, so that it holds up no table and no other job.

``ProcessPoolExecutor`` would start children on the caller's thread, break for good when one dies,
and leave them running when the parent is killed. A bare pipe has none of these faults: a child
whose parent has gone reads the end of it, and exits.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Answer = TypeVar("Answer")


class Pool:
    """Each of its threads starts a child when it is first needed, and waits on that child."""

    NICEST = 19
    niceness = 5
    """How far this process's children give way. They hold no lock, so nobody waits behind them."""

    def __init__(self, children: int, backlog: int = 0) -> None:
        self._threads = ThreadPoolExecutor(children, thread_name_prefix="thinking")
        self._room = threading.BoundedSemaphore(children + backlog)
        self._own = threading.local()

    def offer(self, job: Callable[..., Answer], *arguments: Any) -> Future[Answer] | None:
        """Never waits. With no room for the job, the answer is none."""
        if not self._room.acquire(blocking=False):
            return None
        return self._threads.submit(self._ask, job, arguments)

    def wait_for(self, job: Callable[..., Answer], *arguments: Any) -> Answer:
        """For a Celery job, whose thread would slow the worker's others if it did this itself.

        A prefork worker's process has no other jobs, and may not have children.
        """
        offered = None if multiprocessing.current_process().daemon else self.offer(job, *arguments)
        return offered.result() if offered else job(*arguments)

    def _ask(self, job: Callable[..., Answer], arguments: tuple[Any, ...]) -> Answer:
        try:
            pipe = getattr(self._own, "pipe", None) or _start_child(self.niceness)
            # A pipe is kept only if it has answered, so the job after a death gets a new child.
            self._own.pipe = None
            pipe.send((job, arguments))
            answer: Answer = pipe.recv()
            self._own.pipe = pipe
            return answer
        finally:
            self._room.release()


def _start_child(niceness: int) -> Connection:
    # A forked child would inherit the server's port and locks, and the other end of its own pipe.
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    with theirs:
        spawn.Process(target=_serve, args=[theirs, niceness], daemon=True).start()
    return ours


def _serve(pipe: Connection, niceness: int) -> None:
    """A job that fails prints its traceback and ends this child, which its asker then sees."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, ConnectionError):
        while True:
            job, arguments = pipe.recv()
            pipe.send(job(*arguments))
