import pytest

from games.live import door
from games.live.journal.announcing import announcer
from games.models import GameSession
from tests.games.live.conftest import duel, guest, short_game, table, venue  # noqa: F401
from tests.leagues.conftest import cast, four, league, no_pauses  # noqa: F401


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


@pytest.fixture
def one_server(venue, monkeypatch):  # noqa: F811
    """Has pages reach the venue's tables, where each request would otherwise run its own."""
    monkeypatch.setattr(door, "async_to_sync", lambda send: lambda *args: venue.run(send(*args)))
