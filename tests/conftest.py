from datetime import timedelta

import pytest
from django.core.cache import caches
from django.test import Client
from django.utils import timezone, translation

from accounts.models import Player
from tests.pseudo_language import pseudo_catalogues, pseudo_language  # noqa: F401


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def empty_caches():
    """Of the rate limits, and of drawings whose keys recur from test to test."""
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread that made it."""
    yield
    translation.deactivate()


@pytest.fixture
def make_player(db):
    """Makes an account with no password, which ``visit`` can log in as."""
    return lambda name: Player.objects.create(username=name.lower(), display_name=name)


@pytest.fixture
def visit():
    """A browser of its own, logged in as the given player."""

    def visit(player=None):
        client = Client()
        if player is not None:
            client.force_login(player)
        return client

    return visit


@pytest.fixture
def move_clock(monkeypatch):
    """Moves Django's clock on, by a ``timedelta``'s arguments."""
    real, ahead = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: sum(ahead, real()))
    return lambda **length: ahead.append(timedelta(**length))
