import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from config.server import broker


@pytest.fixture
def file(tmp_path):
    return tmp_path / "broker.sqlite3"


@pytest.fixture
def app(file):
    with Celery(broker=f"sqlite:///{file}", set_as_current=False, fixups=[]) as app:
        app.conf.broker_transport = "config.server.broker:Transport"
        broker.start_empty(app, file)
        yield app


def deliver(app):
    with app.connection_for_read() as connection:
        queue = app.amqp.queues["celery"].bind(connection.default_channel)
        return [each.headers["task"] for each in iter(lambda: queue.get(no_ack=True), None)]


def test_the_file_stops_growing(app, file):
    sizes = []
    for _ in range(4):
        for _ in range(10):
            app.send_task("job", ["x" * 10_000])
        assert len(deliver(app)) == 10
        broker.delete_delivered(app)
        sizes.append(file.stat().st_size)
    assert sizes[-1] < 1.2 * sizes[0]


def test_a_waiting_job_is_kept(app):
    app.send_task("first")
    app.send_task("second")
    broker.delete_delivered(app)
    assert sorted(deliver(app)) == ["first", "second"]


def test_the_worker_looks_for_jobs_four_times_a_second(app):
    with app.connection_for_read() as connection:
        assert connection.transport.polling_interval == 0.25


def overwrite_all_but_the_first_page(file):
    whole = file.read_bytes()
    file.write_bytes(whole[:4096] + b"?" * (len(whole) - 4096))


@pytest.mark.parametrize(
    "harm",
    [Path.unlink, lambda file: file.write_bytes(b"?" * 9000), overwrite_all_but_the_first_page],
)
def test_a_process_that_published_to_a_lost_file_reaches_the_new_one(app, file, harm):
    app.send_task("before")
    assert not broker.is_damaged(file)
    harm(file)
    assert broker.is_damaged(file)
    with pytest.raises(OperationalError):
        app.send_task("meanwhile", retry_policy={"max_retries": 1, "interval_start": 0})

    broker.discard(file)
    # Under another name, the file is as new to this process as it is to a new worker.
    with Celery(broker=f"sqlite:////{file}", set_as_current=False, fixups=[]) as new_worker:
        new_worker.conf.broker_transport = app.conf.broker_transport
        assert deliver(new_worker) == []
        app.send_task("after")
        assert deliver(new_worker) == ["after"]


def test_a_file_that_is_being_written_is_not_taken_for_damaged(app, file):
    with closing(sqlite3.connect(file)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert not broker.is_damaged(file)
