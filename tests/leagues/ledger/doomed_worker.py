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
    from leagues import tasks
    from leagues.ledger import tallying

    tallying.LINES_AT_A_TIME = 7
    batches = count(1)

    class Doomed(tallying.Insert):
        def run(self):
            super().run()
            if next(batches) == 2:
                os.kill(os.getpid(), signal.SIGKILL)

    tallying.Insert = Doomed
    tasks.catch_up.delay()
    app.worker_main(["worker", "--pool=threads"])


if __name__ == "__main__":
    main(*sys.argv[1:])
