from itertools import count

import pytest
from django.db import connection

from config.backups import writing
from config.tasks import back_up_daily
from games import pacing
from games.history.tasks import count_round_stats
from games.models import RoundStats
from tests.leagues.evenings import simulated


@pytest.fixture
def rests(monkeypatch):
    """Each step takes a tenth of a second of the processor."""
    slept, steps, used = [], count(), [0]

    def process_time():
        used[0] = next(steps) / 10
        return used[0]

    monkeypatch.setattr(pacing, "process_time", process_time)
    monkeypatch.setattr(pacing, "monotonic", lambda: used[0] + sum(slept))
    monkeypatch.setattr(pacing, "sleep", slept.append)
    return slept


def test_a_short_job_never_rests_and_a_long_one_takes_a_fifth_of_the_time(rests):
    pacer = pacing.Pacer()
    pacer.rest()
    pacer.rest()
    assert rests == []
    for _ in range(98):
        pacer.rest()
    assert 10 / (10 + sum(rests)) == pytest.approx(0.2, abs=0.01)


def test_a_backlog_of_rounds_is_counted_with_rests(rests, make_player):
    people = [make_player(name) for name in "NESW"]
    sessions = [simulated(None, "president", people, settle=False).pk for _ in range(3)]
    RoundStats.objects.all().delete()
    count_round_stats(*sessions)
    assert rests
    assert RoundStats.objects.exists()


def test_only_the_daily_backup_rests(
    rests, transactional_db, make_player, settings, tmp_path, monkeypatch
):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(writing, "ROWS_AT_ONCE", 1)
    for name in "NESW":
        make_player(name)
    writing.write_backup(tmp_path / "asked-for.zip")
    assert rests == []
    back_up_daily()
    assert bool(rests) == (connection.vendor == "sqlite")
