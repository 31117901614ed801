"""A real Celery worker that is killed inside its second batch of tallies."""

import os
import signal
import sys
from itertools import count

import django
from django.conf import settings

from config.celery import app


def main(database):
    settings.DATABASES["default"]["NAME"] = database
    django.setup()
    from leagues import models, tasks
    from leagues.ledger import tallying

    tallying.LINES_AT_A_TIME = 7
    rows, batches = models.Tally.objects, count(1)
    write = rows.bulk_create

    def write_and_die(batch):
        write(batch)
        if next(batches) == 2:
            os.kill(os.getpid(), signal.SIGKILL)

    rows.bulk_create = write_and_die
    tasks.catch_up.delay()
    app.worker_main(["worker", "--pool=threads"])


if __name__ == "__main__":
    main(*sys.argv[1:])
