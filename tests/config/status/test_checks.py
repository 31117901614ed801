"""The status page, ``cardnight doctor`` and the monitors' route, which must always agree."""

import logging
import re
import sqlite3

import pytest
from django.db import OperationalError, connection

from accounts.models import Player
from config import tasks
from config.backups import keeping
from config.commands import doctor
from config.status import errors, notes, report, views
from games.tables import open_table
from leagues.ledger import filing
from leagues.tasks import catch_up
from tests.leagues import evenings
from tests.pseudo_language import english_in

pytestmark = pytest.mark.django_db
logger = logging.getLogger(__name__)


@pytest.fixture(autouse=True)
def django_is_set_up(monkeypatch):
    """Setting it up again would replace the log's handlers."""
    monkeypatch.setattr(doctor.django, "setup", lambda: None)


@pytest.fixture
def bad_checks(administrator, client, capsys):
    def bad_checks():
        page = administrator.get("/status/").text
        bad = re.findall(r'id="(\w+)" data-level="bad"', page)
        views._is_well.cache_clear()
        assert client.get("/statusz").status_code == (503 if bad else 200)
        capsys.readouterr()
        assert doctor.main([]) == (1 if bad else 0)
        assert len(re.findall("^BAD ", capsys.readouterr().out, re.MULTILINE)) == len(bad)
        assert all(found.advice for _, found in report.full_report() if found.level != "good")
        return bad

    return bad_checks


@pytest.fixture
def work_for(move_clock):
    """Time passes with a worker at work."""

    def work_for(minutes):
        for _ in range(2 * minutes):
            move_clock(seconds=30)
            tasks.record_heartbeat()

    return work_for


def test_an_administrator_is_led_to_the_page(administrator, visit, make_player):
    assert all('href="/status/"' in administrator.get(page).text for page in ("/", "/admin/"))
    assert "/status/" not in visit(make_player("Ann")).get("/").text


def test_a_silent_worker_is_bad_but_healthz_keeps_its_meaning(bad_checks, move_clock, client):
    assert bad_checks() == []
    move_clock(minutes=1)
    assert bad_checks() == ["worker"]
    assert client.get("/healthz").status_code == 200
    tasks.record_heartbeat()
    assert bad_checks() == []


def test_a_database_that_does_not_answer_leaves_the_other_checks(client, capsys):
    def broken(*arguments):
        raise OperationalError("It is away.")

    with connection.execute_wrapper(broken):
        assert client.get("/statusz").status_code == 503
        assert doctor.main([]) == 1
    printed = capsys.readouterr().out
    assert re.findall(r"^BAD +(\w+)", printed, re.MULTILINE) == ["Database"]
    assert "It is away." in printed


def test_a_missing_migration_is_bad(bad_checks):
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert bad_checks() == ["database"]


def test_a_stuck_write_lock_is_bad(bad_checks):
    notes.record_stuck_lock()
    assert bad_checks() == (["database"] if connection.vendor == "sqlite" else [])


def test_a_result_that_keeps_failing_shows_under_work_owed(
    bad_checks, administrator, make_player, work_for, monkeypatch, settings
):
    session = evenings.played(
        None, [make_player(name) for name in ("Ann", "Bo", "Cy")], settle=False
    )
    with monkeypatch.context() as broken:
        broken.setattr(filing, "load_sheets", lambda sessions: 1 / 0)
        catch_up()
    settings.ERRORS_FILE.unlink()
    tasks.watch_backlog()
    assert "Waiting for the worker: 1 result." in administrator.get("/status/").text
    assert bad_checks() == []
    work_for(minutes=6)
    tasks.watch_backlog()
    assert bad_checks() == ["work"]
    assert f"session {session.pk} is stalled" in administrator.get("/status/").text
    catch_up()
    assert bad_checks() == []


def test_a_backup_is_overdue_only_once_the_server_has_had_time(bad_checks, move_clock, work_for):
    keeping.note_made_elsewhere()
    work_for(minutes=40)
    assert bad_checks() == []
    move_clock(days=7)
    work_for(minutes=5)
    assert bad_checks() == []
    work_for(minutes=35)
    assert bad_checks() == (["backup"] if connection.vendor == "sqlite" else [])


def test_a_nearly_full_disk_is_bad(bad_checks, set_free_space):
    set_free_space(500 * 1024**2)
    assert bad_checks() == []
    set_free_space(50 * 1024**2)
    assert bad_checks() == ["disk"]


def test_the_test_message_is_sent_once_and_a_failure_is_bad_until_one_works(
    bad_checks, administrator, mail_server
):
    form = {"address": "root@example.org", "once": "key"}
    mail_server.answers = {"rcpt": "550 No such user"}
    page = administrator.post("/status/", form, follow=True).text
    assert "was not sent. The mail server answered 550." in page
    assert bad_checks() == ["mail"]
    mail_server.answers = {}
    assert "took a message" in administrator.post("/status/", form, follow=True).text
    administrator.post("/status/", form)
    assert [mail["To"] for mail in mail_server.delivered] == ["root@example.org"]
    assert bad_checks() == []


def test_a_page_left_open_sends_no_mail_for_a_former_administrator(administrator, mail_server):
    administrator.get("/status/")
    Player.objects.update(is_superuser=False)
    assert administrator.post("/status/", {"address": "root@example.org"}).status_code == 403
    assert mail_server.delivered == []


def test_doctor_sends_the_test_message_or_says_that_it_did_not(mail_server, settings, capsys):
    assert doctor.main(["--mail", "root@example.org"]) == 0
    settings.MAIL_IS_SET_UP = False
    assert doctor.main(["--mail", "root@example.org"]) == 1
    assert "No mail was sent" in capsys.readouterr().err
    assert len(mail_server.delivered) == 1


def test_a_version_that_is_installed_but_not_running_is_pointed_out(administrator, monkeypatch):
    monkeypatch.setattr(notes, "VERSION", "0.0.1")
    tasks.record_heartbeat()
    page = administrator.get("/status/").text
    assert "Card Night 0.0.1" in page
    assert "Restart the server" in page
    assert re.search(r'No check is bad, but [^<]*<a class="failing" href="#version">', page)


def test_open_tables_are_counted(administrator, make_player):
    open_table("president", make_player("Ann"))
    assert "1 table is open." in administrator.get("/status/").text


def test_an_error_is_bad_for_ten_minutes_and_shown_without_its_secret(
    bad_checks, administrator, work_for
):
    for _ in range(2):
        logger.error("Failed at /claim/SECRET/", exc_info=sqlite3.Error("<b>Why</b>"))
    assert bad_checks() == ["errors"]
    work_for(minutes=11)
    assert bad_checks() == []
    page = administrator.get("/status/").text
    assert all(text in page for text in ("Failed at /claim/…/", "2 times", "&lt;b&gt;Why"))
    assert "SECRET" not in page


def test_neither_a_stranger_nor_a_mended_worker_turns_it_bad(bad_checks, client, administrator):
    assert client.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    logging.getLogger("config.server.supervisor").warning("The worker is frozen.")
    assert bad_checks() == []
    assert "The worker is frozen." in administrator.get("/status/").text


def test_a_flood_of_errors_takes_little_room(administrator, tmp_path):
    for number in range(200):
        logger.error("Error %s", number, exc_info=ValueError("long " * 5000))
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 2.1 * errors.LARGEST_FILE_BYTES
    page = administrator.get("/status/").text
    assert re.findall(r"Error (\d+)", page) == [str(number) for number in range(199, 189, -1)]


def test_the_monitors_route_tells_nothing_and_costs_little(
    client, set_free_space, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr(views, "SECONDS_A_VERDICT_STANDS", float("inf"))
    with django_assert_num_queries(2):
        assert {client.get("/statusz").text for _ in range(5)} == {"ok\n"}
    set_free_space(0)
    views._is_well.cache_clear()
    assert client.get("/statusz").text == "Something is wrong. See /status/.\n"


def test_the_page_can_be_translated(
    administrator, pseudo_language, mail_server, set_free_space, tmp_path
):
    logger.error("It failed.", exc_info=ValueError())
    set_free_space(0)
    notes.forget_heartbeat()
    page = administrator.get("/status/", headers={"Accept-Language": pseudo_language}).text
    for name in ("Root", str(tmp_path), notes.VERSION):
        page = page.replace(name, "")
    assert english_in(page) == set()
