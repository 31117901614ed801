import pytest
from celery import Celery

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
