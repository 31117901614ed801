import pytest

from games.bots import BOTS
from games.registry import SPECS
from games.rules import GAMES
from tests.games.views.conftest import (  # noqa: F401
    cast,
    committed_for_real,
    four,
    league,
    no_pauses,
    one_server,
    venue,
)


@pytest.fixture(autouse=True)
def installed(settings):
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.toy_game"]
    yield
    for known in (SPECS, GAMES, BOTS):
        del known["highcard"]
