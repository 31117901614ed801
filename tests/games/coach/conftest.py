from tests.games.views.conftest import committed_for_real, guest, table, venue  # noqa: F401
