"""A full disk says so."""

import errno
import sqlite3
import sys
import tempfile

import pytest
from django.db import OperationalError, connection
from psycopg.errors import DiskFull

from accounts.invitations import sign_up_link
from config import cli
from games import disk

SAYS_SO = "There was no room to save that."


def sqlite_full():
    """The real error, from a database that may not grow."""
    small = sqlite3.connect(":memory:")
    try:
        small.executescript("PRAGMA max_page_count = 1; CREATE TABLE ballast (bytes)")
    except sqlite3.Error as error:
        return error
    finally:
        small.close()


def failing_to_write(table, cause):
    def execute(run, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE")) and table in sql:
            raise OperationalError from cause
        return run(sql, *arguments)

    return connection.execute_wrapper(execute)


@pytest.fixture
def browser(make_player, visit):
    browser = visit(make_player("Ann"))
    browser.raise_request_exception = False
    return browser


@pytest.mark.parametrize("cause", [sqlite_full(), DiskFull(), OSError(errno.EDQUOT, "Quota")])
@pytest.mark.parametrize("table", ["games_gamesession", "accounts_receipt"])
def test_a_form_says_so_whether_its_view_or_a_middleware_failed(browser, table, cause):
    with failing_to_write(table, cause):
        page = browser.post("/play/president/", {"once": "key"})
    assert (page.status_code, SAYS_SO in page.text) == (507, True)


def test_a_session_that_cannot_be_saved_is_not_called_a_bad_request(db, client, settings):
    settings.INVITED_ONLY = True
    client.session.save()
    with failing_to_write("django_session", sqlite_full()):
        page = client.get(sign_up_link())
    assert (page.status_code, SAYS_SO in page.text) == (507, True)


def test_a_form_that_htmx_posts_is_led_to_the_page(browser):
    with failing_to_write("games_gamesession", sqlite_full()):
        answer = browser.post("/play/president/", headers={"HX-Request": "true"})
    assert SAYS_SO in browser.get(answer["HX-Redirect"]).text


def test_another_error_is_not_blamed_on_the_disk(browser):
    with failing_to_write("games_gamesession", sqlite3.OperationalError("database is locked")):
        page = browser.post("/play/president/")
    assert (page.status_code, "disk" in page.text) == (500, False)


def test_pages_warn_before_anything_is_typed(browser, set_free_space):
    assert "disk is full" not in browser.get("/").text
    set_free_space(0)
    assert "disk is full" in browser.get("/").text


def test_serve_says_so_in_one_line(monkeypatch, set_free_space):
    def no_room(**where):
        raise OSError(errno.ENOSPC, "No space left on device")

    set_free_space(0)
    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    monkeypatch.setattr(sys, "argv", ["cardnight", "serve", "--port", "0"])
    with pytest.raises(SystemExit, match=r"^cardnight: the disk that holds \S+ is full\. Free"):
        cli.main()


def test_sqlites_vaguer_error_counts_only_if_the_disk_is_full(tmp_path, set_free_space):
    with pytest.raises(sqlite3.OperationalError) as raised:
        sqlite3.connect(tmp_path / "nowhere" / "database")
    assert not disk.is_to_blame(raised.value, tmp_path)
    set_free_space(0)
    assert disk.is_to_blame(raised.value, tmp_path)
