import pytest

from accounts.models import Player
from tests.accounts.pages import PASSWORD
from tests.games.live.conftest import guest, short_game, table, venue  # noqa: F401
from tests.leagues.conftest import cast, four, league, no_pauses  # noqa: F401
from tests.mail_server import mail_server  # noqa: F401


@pytest.fixture
def north(client, db):
    """An account, which ``client`` is logged in to."""
    form = {"username": "north", "email": "north@example.org", "password1": PASSWORD}
    assert client.post("/accounts/signup/", form).status_code == 302
    return Player.objects.get(username="north")
