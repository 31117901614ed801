"""A browser sends a host's cookies to all of its ports, where other sites may be."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.tables import open_table
from tests.accounts.pages import PASSWORD, fields_of, who
from tests.guards.conftest import socket  # noqa: F401

pytestmark = pytest.mark.django_db
FOREIGN, YEAR = "f" * 32, timedelta(days=365)


def become_guest(browser, name="Gus", **headers):
    browser.post("/tables/new/", {"name": name, "game": "president"}, headers=headers)
    return browser


@pytest.fixture
def gus(visit):
    return become_guest(visit())


@pytest.fixture
def old_guest(visit):
    """A browser that has nothing but a cookie under Django's usual name."""
    store, browser = SessionStore(), visit()
    store["guest"] = Player.without_account("Olga").pk
    store.create()
    browser.cookies["sessionid"] = store.session_key
    return browser


@pytest.mark.parametrize("left", ["", FOREIGN])
def test_a_guest_outlasts_a_neighbour_that_deletes_or_replaces_its_cookie(gus, left):
    gus.cookies["sessionid"] = left
    assert who(gus) == "Gus"


def test_so_does_a_guest_whose_cookie_has_the_usual_name(old_guest):
    assert who(old_guest) == "Olga"
    old_guest.cookies["sessionid"] = FOREIGN
    assert who(old_guest) == "Olga"


def test_sockets_know_both(venue, socket, gus, old_guest):  # noqa: F811
    session = open_table("president", Player.objects.get(display_name="Gus"))
    gus.cookies["sessionid"] = FOREIGN
    assert socket(gus, session).accepted
    assert socket(old_guest, session).accepted


def test_a_neighbours_cookies_are_left_alone(venue, north, visit):
    browser = visit()
    browser.cookies.load({"sessionid": FOREIGN, "messages": "theirs"})
    become_guest(browser)
    browser.post("/accounts/login/", {"login": "north", "password": PASSWORD}, follow=True)
    assert "You are logged out" in browser.post("/accounts/logout/", follow=True).text
    assert browser.cookies["sessionid"].value == FOREIGN
    assert browser.cookies["messages"].value == "theirs"
    assert who(browser) is None


@pytest.mark.parametrize("key", [{}, {"SECRET_KEY": "another site’s"}])
def test_a_second_card_night_keeps_its_own_guest_even_with_the_same_key(gus, key):
    ours = list(Session.objects.all())
    Session.objects.all().delete()
    with override_settings(**key):
        become_guest(gus, "Other", host="localhost:8010")
        assert gus.get("/", headers={"host": "localhost:8010"}).context["me"].name == "Other"
    Session.objects.all().delete()
    Session.objects.bulk_create(ours)
    assert who(gus) == "Gus"


def test_a_guest_is_known_on_a_new_port(gus):
    del gus.cookies["sessionid"]
    assert gus.get("/", headers={"host": "localhost:8010"}).context["me"].name == "Gus"


def test_a_look_at_an_older_backup_costs_no_guest_their_cookie(gus):
    newer = list(Session.objects.all())
    Session.objects.all().delete()
    assert who(gus) is None
    Session.objects.bulk_create(newer)
    assert who(gus) == "Gus"


def test_an_open_form_outlasts_a_neighbours_log_in():
    browser = Client(enforce_csrf_checks=True)
    form = fields_of(browser.get("/tables/new/")) | {"name": "Gus", "game": "president"}
    browser.cookies["csrftoken"] = FOREIGN
    assert browser.post("/tables/new/", form | {"csrfmiddlewaretoken": "g" * 32}).status_code == 403
    assert browser.post("/tables/new/", form).status_code == 302


@pytest.mark.parametrize("keeps_all", [True, False])
def test_a_program_may_make_up_its_token_and_look_for_cookies_by_name(venue, keeps_all):
    program = Client(enforce_csrf_checks=True)

    def post(path, **form):
        token = program.cookies["csrftoken"].value
        assert program.post(path, form, headers={"X-CSRFToken": token}).status_code == 302
        if not keeps_all:
            for name in set(program.cookies) - {"sessionid", "csrftoken"}:
                del program.cookies[name]

    program.cookies["csrftoken"] = "a" * 32
    post("/tables/new/", name="Gus", game="president")
    post("/accounts/signup/", username="gus", password1=PASSWORD)
    assert program.cookies["sessionid"].value == Session.objects.get().pk
    assert program.cookies["csrftoken"].value != "a" * 32
    post("/accounts/profile/", display_name="Gustav")
    program.cookies["csrftoken"] = "b" * 32
    post("/accounts/logout/")
    assert program.cookies["sessionid"].value == ""


def test_every_cookie_keeps_its_protection(visit, settings):
    settings.SESSION_COOKIE_SECURE = True
    browser = become_guest(visit())
    sessions = [c for c in browser.cookies.values() if c.value == Session.objects.get().pk]
    assert [(c["httponly"], c["secure"], c["samesite"]) for c in sessions] == [
        (True, True, "Lax")
    ] * 2


@pytest.mark.parametrize("has_account", [False, True])
def test_a_visit_renews_a_session_for_a_year_but_only_once_a_day(venue, gus, has_account):
    if has_account:
        gus.post("/accounts/signup/", {"username": "gus", "password1": PASSWORD})
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    sent, session = gus.get("/").cookies.values(), Session.objects.get()
    assert session.expire_date > timezone.now() + YEAR - timedelta(hours=1)
    assert {c["max-age"] for c in sent if c.value == session.pk} == {YEAR.total_seconds()}
    with CaptureQueriesContext(connection) as queries:
        assert who(gus) == "Gus"
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_renewal_that_cannot_be_stored_spoils_no_page(gus):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError
        return execute(sql, *rest)

    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    with connection.execute_wrapper(full_disk):
        assert gus.get("/").status_code == 200
