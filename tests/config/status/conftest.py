import logging

import pytest
from django.core.cache import caches

from config.status import notes, views
from config.status.errors import RecentErrorsHandler
from games import disk
from tests.mail_server import mail_server  # noqa: F401


@pytest.fixture
def set_free_space(monkeypatch):
    return lambda size: monkeypatch.setattr(disk, "free_bytes", lambda folder: size)


@pytest.fixture(autouse=True)
def healthy_site(settings, tmp_path, monkeypatch, set_free_space):
    """It has a worker, room on its disk, and none of the errors that other tests have logged."""
    settings.DATA_DIR, settings.ERRORS_FILE = tmp_path, tmp_path / "errors.jsonl"
    [handler] = [each for each in logging.root.handlers if isinstance(each, RecentErrorsHandler)]
    monkeypatch.setattr(handler, "file", settings.ERRORS_FILE)
    set_free_space(50 * 1024**3)
    caches["status"].clear()
    notes.record_heartbeat()
    views._is_well.cache_clear()


@pytest.fixture
def administrator(make_player, visit):
    player = make_player("Root")
    player.is_staff = player.is_superuser = True
    player.save()
    return visit(player)
