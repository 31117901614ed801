from tests.games.live.conftest import guest, table, venue  # noqa: F401
