import json
import os
import sqlite3
import subprocess
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.db import connection

from accounts.models import Player
from config.backups import writing
from config.backups.reading import Backup
from config.backups.writing import write_backup
from config.environment import SetupError
from config.tasks import back_up_daily
from games.pacing import Pacer
from tests.bench.players import seat_table
from tests.bench.regulars import Regular
from tests.server import MANAGE, Server, clean_environment
from tests.services import PostgreSQL


def cardnight(data, *arguments, **environment):
    command = [*MANAGE, *map(str, arguments)]
    environment = clean_environment(data, **environment)
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def contents(path):
    with ZipFile(path) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        rows = {
            table: [*map(json.loads, archive.read(f"{table}.jsonl").splitlines())]
            for table in manifest["tables"]
        }
    return manifest["secret_key"], manifest["tables"], rows


async def test_a_backup_made_in_mid_game_comes_back_in_either_database(tmp_path):
    file, again = tmp_path / "first.zip", tmp_path / "again.zip"
    with Server(tmp_path / "old") as server:
        code, [guest] = await seat_table(server.port, "president", 1)
        player = Regular(guest, code, [server.port])
        await player.until(lambda: player.is_live)
        await player.send(do="start")
        await player.until(lambda: player.screen.hand)
        hand = player.screen.hand
        assert "Saved" in server.run("backup", file)
        assert file.stat().st_mode & 0o077 == 0
        refused = cardnight(server.data, "restore", file, "--overwrite")
        assert "another cardnight serve is using" in refused.stderr
        await player.leave()

    assert "add --overwrite" in cardnight(server.data, "restore", file).stderr
    assert "What it replaced" in cardnight(server.data, "restore", file, "--overwrite").stdout
    assert "add --overwrite" in cardnight(server.data, "backup", file).stderr
    server.run("backup", again)
    assert contents(again) == contents(file)

    with PostgreSQL() as postgresql:
        moved = Server(tmp_path / "new", DATABASE_URL=postgresql.new_database())
        moved.run("restore", file)
        assert "What it replaced" in moved.run("restore", file, "--overwrite")
        moved.run("backup", again, "--overwrite")
        assert contents(again) == contents(file)
        with moved:
            player = Regular(guest, code, [moved.port])
            await player.until(lambda: player.is_live)
            assert player.screen.hand == hand
            await player.leave()
            assert await seat_table(moved.port, "abroasta", 2)


@pytest.fixture
def backup(transactional_db, make_player, tmp_path):
    make_player("Ann")
    write_backup(tmp_path / "good.zip")
    return tmp_path / "good.zip"


def rewritten(path, change):
    with ZipFile(path) as old, ZipFile(path.with_name("changed.zip"), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return path.with_name("changed.zip")


def test_damage_of_any_kind_is_found_before_anything_is_touched(backup):
    whole = backup.read_bytes()
    Backup(backup)
    at = whole.index(b"accounts_player.jsonl") + 60
    flipped = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
    without_players = rewritten(backup, lambda name, data: b"" if "player." in name else data)
    for damaged in (b"", b"hello", whole[:-200], flipped, without_players.read_bytes()):
        backup.write_bytes(damaged)
        with pytest.raises(SetupError, match="is damaged"):
            Backup(backup)


def test_a_backup_from_a_newer_version_is_refused(backup):
    newer = rewritten(backup, lambda name, data: data.replace(b"_leases", b"_not_written_yet"))
    with pytest.raises(SetupError, match="newer Card Night"):
        Backup(newer)


def test_an_upgrade_is_backed_up_first_and_that_backup_restores(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    assert cardnight(old, "migrate", "games", "0002").returncode == 0
    assert "Backed up to" in cardnight(old, "rebuild").stdout
    [file] = (old / "backups").glob("upgrade-*.zip")
    assert "games_scoresheet" not in contents(file)[1]
    assert cardnight(new, "restore", file).returncode == 0
    assert cardnight(new, "migrate", "--check").returncode == 0


def test_one_backup_is_made_each_day_and_a_week_of_them_kept(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    for day in range(1, 8):
        (old := tmp_path / "backups" / f"daily-2020010{day}-000000.zip").touch()
        os.utime(old, (0, 0))
    back_up_daily()
    back_up_daily()
    kept = sorted(path.name for path in (tmp_path / "backups").iterdir())
    assert len(kept) == 7
    oldest = "daily-20200102" if connection.vendor == "sqlite" else "daily-20200101"
    assert kept[0].startswith(oldest)


@pytest.fixture
def while_resting(transactional_db, make_player, settings, tmp_path, monkeypatch):
    """Makes the daily backup of one player, and calls a function at each of its rests."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has a daily backup.")
    settings.DATA_DIR = tmp_path
    make_player("Ann")
    monkeypatch.setattr(writing, "ROWS_AT_ONCE", 1)

    def while_resting(function):
        monkeypatch.setattr(Pacer, "rest", lambda pacer: function())
        back_up_daily()

    return while_resting


def test_the_daily_backup_has_one_moment_and_keeps_no_checkpoint_waiting(while_resting, tmp_path):
    database, left_in_the_log = connection.settings_dict["NAME"], []

    def write_and_checkpoint():
        with closing(sqlite3.connect(database, isolation_level=None)) as other:
            other.execute("UPDATE accounts_player SET display_name = 'Changed since'")
            _, logged, copied = other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        left_in_the_log.append(logged - copied)

    write_backup(tmp_path / "before.zip")
    while_resting(write_and_checkpoint)
    assert set(left_in_the_log) == {0}
    [daily] = (tmp_path / "backups").iterdir()
    assert contents(daily) == contents(tmp_path / "before.zip")
    assert Player.objects.get().display_name == "Changed since"


def test_a_daily_backup_that_fails_leaves_nothing_behind(while_resting, tmp_path):
    def fill_the_disk():
        raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        while_resting(fill_the_disk)
    assert list((tmp_path / "backups").iterdir()) == []
    assert Player.objects.count() == 1
