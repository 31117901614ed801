"""Which language a request is answered in, and how a player chooses one."""

import re
from http.cookies import SimpleCookie

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from games.models import GameSession
from tests.accounts.pages import PASSWORD

pytestmark = pytest.mark.django_db
PICKER = "/accounts/language/"


def browser(language):
    return Client(headers={"Accept-Language": language})


def reads(client, address="/"):
    page = client.get(address)
    assert re.search(r'<html\s+lang="([^"]+)"', page.text)[1] == page["Content-Language"]
    return page["Content-Language"]


def pick(client, language, **fields):
    return client.post(PICKER, {"language": language, **fields})


def become_guest(client):
    assert client.post("/tables/new/", {"name": "East", "game": "president"}).status_code == 302
    # Signing up would have to tell the table, which needs a runner.
    GameSession.objects.all().delete()
    return Player.objects.get(display_name="East")


def log_in(client):
    form = {"login": "north", "password": PASSWORD}
    assert client.post("/accounts/login/", form).status_code == 302


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("it,fr-CA;q=0.8,en;q=0.5", "fr"),
        ("ja-JP", "ja"),
        ("en-US,de;q=0.9", "en-gb"),
        ("fi", "en-gb"),
        ("", "en-gb"),
    ],
)
def test_the_browsers_language_is_the_default(header, language):
    assert reads(browser(header)) == language


def test_a_stranger_picks_one_and_is_led_back_without_becoming_a_guest():
    client = browser("de")
    assert f'href="{PICKER}?next=/join/"' in client.get("/join/").text
    assert 'name="next" value="/join/"' in client.get(PICKER, {"next": "/join/"}).text
    assert pick(client, "fr", next="/join/").url == "/join/"
    assert reads(client) == "fr"
    assert not Player.objects.exists()


def test_the_choice_goes_with_the_guest_and_then_the_account_to_another_browser():
    client = browser("de")
    pick(client, "ja")
    assert become_guest(client).language == "ja"
    assert client.cookies["cardnight-language"].value == ""
    assert reads(client) == "ja"
    form = {"username": "north", "email": "north@example.org", "password1": PASSWORD}
    client.post("/accounts/signup/", form)
    log_in(elsewhere := browser("es"))
    assert reads(elsewhere) == "ja"


def test_a_choice_reaches_every_browser_and_can_be_undone(client, north):
    log_in(phone := browser("es"))
    pick(phone, "fr")
    assert (reads(client), reads(phone)) == ("fr", "fr")
    assert 'name="language" value=""' in client.get(PICKER).text
    pick(client, "")
    assert (reads(client), reads(phone)) == ("en-gb", "es")
    assert 'name="language" value=""' not in phone.get(PICKER).text


def test_a_page_that_was_left_open_gets_its_parts_in_its_own_language(client, north):
    assert '{"Page-Language": "en-gb"}' in client.get("/").text
    pick(client, "de")
    assert client.get("/", headers={"Page-Language": "en-gb"})["Content-Language"] == "en-gb"


def test_a_borrowed_browser_does_not_change_an_accounts_choice(client, north):
    pick(client, "de")
    pick(borrowed := browser("es"), "fr")
    log_in(borrowed)
    assert (reads(borrowed), reads(client)) == ("de", "de")


def test_the_next_to_log_in_on_a_browser_does_not_inherit_a_choice(north):
    pick(shared := browser("es"), "fr")
    become_guest(shared)
    pick(shared, "ja")
    shared.cookies = SimpleCookie({"cardnight-language": shared.cookies["cardnight-language"]})
    log_in(shared)
    assert reads(shared) == "es"


@pytest.mark.django_db(transaction=True)
def test_a_form_stays_done_if_the_browsers_language_cannot_be_noted():
    def refuse(execute, sql, *rest):
        if sql.startswith('UPDATE "accounts_player" SET "browser_language"'):
            refused.append(sql)
            raise OperationalError("database is locked")
        return execute(sql, *rest)

    refused = []
    with connection.execute_wrapper(refuse):
        answer = browser("de").post("/tables/new/", {"name": "East", "game": "president"})
    assert (answer.status_code, len(refused)) == (302, 1)


def test_mail_follows_the_choice_or_else_the_browser_that_last_sent_a_form():
    guest = become_guest(client := browser("es"))
    assert guest.reads == "es"
    pick(client, "de")
    guest.refresh_from_db()
    assert guest.reads == "de"


def test_reading_a_page_in_another_language_writes_nothing(client, north):
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/", headers={"Accept-Language": "de"})["Content-Language"] == "de"
    assert all(query["sql"].startswith("SELECT") for query in queries)


@pytest.mark.parametrize("fields", [{"language": "it"}, {"language": "x" * 500}, {"a": "1"}])
def test_a_language_that_is_not_offered_is_refused(client, north, fields):
    pick(client, "en-gb")
    assert "Pick one of these languages." in client.post(PICKER, fields).text
    north.refresh_from_db()
    assert north.language == "en-gb"


def test_a_stored_language_that_is_no_longer_offered_gives_way(client, north):
    Player.objects.update(language="it", browser_language="pt")
    assert (reads(client), Player.objects.get().reads) == ("en-gb", "en-gb")


def test_the_picker_leads_to_no_other_site(client):
    assert pick(client, "de", next="https://example.org/").url == "/"


def test_the_scripts_words_are_the_same_for_everyone_who_asks(client, north):
    pick(client, "de")
    answer = client.get("/words.js", {"language": "fr"})
    assert answer["Content-Language"] == "fr"
    assert "Cookie" not in answer["Vary"]


@pytest.mark.parametrize("route", settings.ROUTES_WITHOUT_A_READER)
def test_what_anyone_may_cache_never_carries_a_session(client, north, move_clock, route):
    move_clock(days=2)
    answer = client.get(reverse(route))
    assert not answer.cookies
    assert "Cookie" not in answer.get("Vary", "")
