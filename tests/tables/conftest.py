import pytest

from games.live.announcer import announcer
from games.models import GameSession


@pytest.fixture(autouse=True)
def committed_for_real(transactional_db):
    """Views reach the journal, whose thread sees only what is committed."""
    yield
    announcer.wait_for_announcements()


@pytest.fixture
def session(client):
    """A President waiting room, opened by ``client`` as the guest North."""
    client.post("/tables/new/", {"name": "North", "game": "president"})
    return GameSession.objects.get()
