import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import Player


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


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
