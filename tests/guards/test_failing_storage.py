import pytest
from django.db import connection

from games.live import commands
from games.live.handlers import dispatch
from games.live.journal import committing


def on_the_journals_connection(sql):
    def run():
        with connection.cursor() as cursor:
            cursor.execute(sql)

    committing._writer.submit(run).result()


def test_a_full_disk_refuses_the_move_and_loses_nothing(short_game, caplog):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be told how big its disk is.")
    live = short_game()
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE ballast (bytes)")
        cursor.execute(
            "CREATE TRIGGER fill AFTER INSERT ON games_event "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(20000000)); END"
        )
        on_the_journals_connection("PRAGMA max_page_count = 1")
        try:
            assert "disk is full, so that could not be saved" in live.host.move("play", "3S")
        finally:
            cursor.execute("DROP TRIGGER fill")
            cursor.execute("DROP TABLE ballast")
    assert "disk is full" in caplog.text
    assert "3S" not in caplog.text
    assert (live.host.hand, len(live.events)) == (["3S", "9S", "9H"], 1)
    assert live.host.move("play", "3S") is None
    assert len(live.events) == 2


def test_one_tables_exception_touches_no_other(short_game, monkeypatch, caplog):
    broken, other = short_game(), short_game()
    monkeypatch.setitem(dispatch.HANDLERS, commands.Hurry, lambda room, command: 1 / 0)
    broken.host.send(do="hurry")
    assert {tab.goodbye for tab in broken.tabs} == {4000}
    assert f"Table {broken.session.pk} stopped (players: [{broken.host.player.pk}])" in caplog.text
    assert {tab.goodbye for tab in other.tabs} == {None}
    assert other.host.move("play", "3S") is None
    broken.host.open()
    assert broken.host.move("play", "3S") is None
