import pytest

from tests.games.live.conftest import guest, table, venue  # noqa: F401
from tests.games.live.kit import LiveTable
from tests.games.views.conftest import committed_for_real, one_server  # noqa: F401
from tests.games.views.site import table_at
from tests.guards.world import browser_of
from tests.leagues.conftest import cast, four, league, no_pauses  # noqa: F401


@pytest.fixture
def press(one_server):  # noqa: F811
    """The player taps Play with anyone. Their page has yet to connect."""
    browsers = {}

    def press(player, game="president"):
        if player not in browsers:
            browsers[player] = browser_of(player)
        return table_at(browsers[player].post(f"/play/{game}/anyone/"))

    return press


@pytest.fixture
def arrive(press, venue, guest):  # noqa: F811
    """A new guest taps it, and their page connects. ``host`` is their tab."""

    def arrive(name, game="president"):
        player = guest(name)
        return LiveTable(venue, press(player, game), [player])

    return arrive
