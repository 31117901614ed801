"""The Celery worker and beat that ``cardnight serve`` runs as one child process."""

import threading
from contextlib import suppress

from config.server.pulse import Jobs, start_pulsing

THREADS = 3
# Beat waits one period before it first sends a job, and the last worker may have left results.
FIRST_JOBS = ("config.tasks.record_heartbeat", "leagues.tasks.catch_up")


def main() -> None:
    # This comes first, since the imports can outlast the supervisor's patience on a slow machine.
    start_pulsing(jobs := Jobs(THREADS))

    from celery import signals

    from config.celery import app
    from games.bots.pool import Pool

    # The worker keeps its priority, since tables wait while it has SQLite's write lock.
    Pool.niceness = Pool.NICEST
    signals.task_prerun.connect(jobs.begin)
    signals.task_postrun.connect(jobs.end)
    worker = app.WorkController(
        pool="threads", concurrency=THREADS, prefetch_multiplier=16, without_heartbeat=True
    )
    # A thread, where Celery's own -B would fork a process that outlives a killed worker.
    threading.Thread(target=_send_periodic_jobs, name="beat", daemon=True).start()
    jobs.is_ready = True
    worker.start()


def _send_periodic_jobs() -> None:
    from celery.beat import Service
    from kombu.exceptions import OperationalError

    from config.celery import app

    with suppress(OperationalError):
        for name in FIRST_JOBS:
            app.send_task(name)
    Service(app, scheduler_cls=app.conf.beat_scheduler).start()


if __name__ == "__main__":
    main()
