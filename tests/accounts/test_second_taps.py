"""Each account form is sent twice, and the browser hears only the second answer, or both."""

from copy import deepcopy

import pytest
from django.test import Client

from accounts.links import password_reset_link
from accounts.models import Player
from tests.accounts.pages import PASSWORD, fields_of, who

NEW = {"password1": "another long phrase", "password2": "another long phrase"}


@pytest.fixture(params=["first answer lost", "first answer heard"])
def tap_twice(request):
    def tap_twice(browser, path, **typed):
        form, cookies = fields_of(browser.get(path)) | typed, deepcopy(browser.cookies)
        first = browser.post(path, form)
        if request.param == "first answer lost":
            browser.cookies = cookies
        second = browser.post(path, form)
        assert (second.status_code, second.get("Location")) == (302, first.url)
        return browser.get(second.url)

    return tap_twice


@pytest.fixture
def browser(db):
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def logged_in(browser, north):
    form = fields_of(browser.get("/accounts/login/")) | {"login": "north", "password": PASSWORD}
    browser.post("/accounts/login/", form)
    return browser


def test_signing_up_as_a_guest(venue, browser, tap_twice):
    tap_twice(browser, "/tables/new/", name="Gus", game="president")
    tap_twice(browser, "/accounts/signup/", username="gus", password1=PASSWORD)
    assert (who(browser), Player.objects.get().kind) == ("Gus", "account")


def test_logging_in_and_out(browser, north, tap_twice):
    tap_twice(browser, "/accounts/login/", login="north", password=PASSWORD)
    assert who(browser) == "north"
    assert "You are logged out" in tap_twice(browser, "/accounts/logout/").text
    assert who(browser) is None


def test_changing_the_password(logged_in, tap_twice):
    page = tap_twice(logged_in, "/accounts/password/change/", oldpassword=PASSWORD, **NEW)
    assert "Your password is changed." in page.text
    assert who(logged_in) == "north"


def test_changing_the_address(logged_in, tap_twice):
    page = tap_twice(logged_in, "/accounts/email/", email="new@example.org")
    assert page.text.count("Your email address is now") == 1


def test_resetting_the_password(browser, north, tap_twice, mail_server):
    tap_twice(browser, "/accounts/password/reset/", email=north.email)
    assert len(mail_server.delivered) == 1
    tap_twice(browser, browser.get(password_reset_link(north)).url, **NEW)
    assert who(browser) == "north"


def test_deleting_the_account(logged_in, tap_twice):
    page = tap_twice(logged_in, "/accounts/delete/", password=PASSWORD)
    assert "Your account is deleted" in page.text
    assert who(logged_in) is None
