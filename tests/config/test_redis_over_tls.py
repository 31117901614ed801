"""The broker, the cache and the channel layer each check a ``rediss://`` certificate."""

import asyncio
import runpy
import subprocess

import pytest
from celery import Celery
from channels_redis.utils import create_pool
from django.core.cache.backends.redis import RedisCache
from kombu.exceptions import OperationalError
from redis import RedisError
from redis.asyncio import Redis as AsyncRedis

import config.settings
from config.server import broker
from tests.server import require
from tests.services import Redis


class RedisOverTLS(Redis):
    """Its certificate is signed by itself, and names 127.0.0.1 alone."""

    def command(self):
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
        make = [require("openssl", "openssl"), *request.split(), *files.split()]
        subprocess.run(make, cwd=self.folder, check=True, capture_output=True)
        tls = "--tls-cert-file certificate.pem --tls-key-file key.pem --tls-auth-clients no"
        return [*super().command(), "--port", "0", "--tls-port", str(self.port), *tls.split()]


@pytest.fixture(scope="module")
def redis():
    with RedisOverTLS() as redis:
        yield redis


@pytest.fixture
def settings_for(monkeypatch):
    def settings_for(url):
        monkeypatch.setenv("REDIS_URL", url)
        monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/unused")
        return runpy.run_path(config.settings.__file__)

    return settings_for


def celery_with(settings):
    app = Celery(set_as_current=False, fixups=[])
    app.config_from_object(settings, namespace="CELERY")
    return app


def use_broker(settings):
    with celery_with(settings) as app, app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)


def use_cache(settings):
    cache = settings["CACHES"]["default"]
    RedisCache(cache["LOCATION"], cache).get("anything")


def use_channel_layer(settings):
    async def ping():
        [host] = settings["CHANNEL_LAYERS"]["default"]["CONFIG"]["hosts"]
        async with AsyncRedis.from_pool(create_pool(host)) as client:
            await client.ping()

    asyncio.run(ping())


@pytest.mark.parametrize("use", [use_broker, use_cache, use_channel_layer])
def test_only_a_trusted_certificate_for_that_host_will_do(redis, settings_for, use):
    trusting = f"?ssl_ca_certs={redis.folder}/certificate.pem"
    use(settings_for(f"rediss://127.0.0.1:{redis.port}/0{trusting}"))
    for url in (f"127.0.0.1:{redis.port}/0", f"localhost:{redis.port}/0{trusting}"):
        with pytest.raises((OperationalError, RedisError), match="CERTIFICATE_VERIFY_FAILED"):
            use(settings_for(f"rediss://{url}"))


def test_waiting_jobs_are_counted_only_if_redis_answers(redis, settings_for):
    url = f"rediss://127.0.0.1:{redis.port}/0"
    with celery_with(settings_for(f"{url}?ssl_ca_certs={redis.folder}/certificate.pem")) as app:
        app.send_task("job")
        assert broker.count_waiting(app) == 1
    with celery_with(settings_for(url)) as app:
        assert broker.count_waiting(app) == 0
