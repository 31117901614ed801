"""The Celery worker and beat that ``cardnight serve`` runs as one child process."""

import os
import subprocess
import sys
import threading

SECONDS_BETWEEN_RESTARTS = 2


class SupervisedWorker:
    """Starts the child, and starts it again if it dies."""

    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._child = self._spawn()
        self._supervisor = threading.Thread(target=self._supervise, name="supervisor", daemon=True)
        self._supervisor.start()

    def _spawn(self) -> subprocess.Popen[bytes]:
        # Its own group keeps Ctrl-C for us. In a session of its own, Linux would ignore its nice.
        # -P keeps a stray ./config off its import path.
        command = [sys.executable, "-P", "-m", __name__]
        return subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)

    def _supervise(self) -> None:
        while True:
            self._child.wait()
            if self._stopping.wait(SECONDS_BETWEEN_RESTARTS):
                return
            print("The Celery worker stopped. Starting it again.", file=sys.stderr)
            self._child = self._spawn()
            if self._stopping.is_set():
                # stop() came meanwhile, and may have killed only the last one.
                self._child.kill()

    def stop(self) -> None:
        """Tasks are idempotent and the database says which are owed, so none is waited for."""
        self._stopping.set()
        self._child.kill()
        self._supervisor.join()


def _exit_with_parent() -> None:
    """The pipe closes however the parent ends, SIGKILL included."""
    sys.stdin.buffer.read()
    os._exit(0)


def main() -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(15)

    from celery.beat import Service

    from config.celery import app

    worker = app.WorkController(
        pool="threads", concurrency=3, prefetch_multiplier=16, without_heartbeat=True
    )
    # A thread, where Celery's own -B would fork a process that outlives a killed worker.
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    worker.start()


if __name__ == "__main__":
    main()
