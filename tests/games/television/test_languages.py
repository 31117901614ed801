"""A television's language is chosen for it, and its page, scripts and socket agree on it."""

import re

import pytest

from accounts.models import Player
from tests.forms import form_on, words_of
from tests.games.television.room import Television, screens_page

LIST = "/televisions/"


def languages_on(page):
    found = re.findall(r'(?:<html\s+lang="|\?language=)([\w-]+)', page.text)
    return {*found, page["Content-Language"]}


@pytest.fixture
def television(db):
    return Television(headers={"Accept-Language": "fr"})


@pytest.fixture(params=["table", "sheet"])
def session(request):
    return request.getfixturevalue(request.param)


def test_it_goes_from_its_browsers_to_its_players(television, phone, cast, session):
    assert languages_on(television.switch_on()) == {"fr"}
    form = form_on(phone, screens_page(session), "Show it")
    Player.objects.filter(pk=cast.cat.pk).update(language="ja")
    form.send(code=television.code())
    assert languages_on(television.switch_on()) == {"ja"}
    assert television.ask_again().status_code == 204
    assert "HX-Refresh" not in television.ask_again()


def test_a_member_changes_it_and_the_screen_follows(television, phone, cast, session, visit):
    television.pair(phone, session)
    watched = television.switch_on().context["stamp"].tokens
    form = form_on(visit(cast.bob), LIST, "Deutsch")
    form.send()
    assert "Its language: Deutsch" in words_of(form.send())
    assert television.ask_again()["HX-Refresh"] == "true"
    assert languages_on(television.switch_on()) == {"de"}
    assert television.page.context["stamp"].tokens != watched


def test_it_keeps_it_for_the_next_game(television, phone, table, sheet):
    television.pair(phone, table)
    form_on(phone, LIST, "Español").send()
    form_on(phone, screens_page(sheet), "Show this game instead").send()
    assert television.showing() == sheet
    assert languages_on(television.page) == {"es"}


def test_an_outsider_a_wrong_language_and_a_late_tap_change_nothing(
    television, phone, table, visit
):
    television.pair(phone, table)
    form, late = form_on(phone, LIST, "Deutsch"), form_on(phone, LIST, "Español")
    outsider = visit(Player.objects.create(username="outsider"))
    assert "no longer on your list" in outsider.post(LIST, form.fields, follow=True).text
    assert "Pick one of these languages." in form.send(language="tlh").text
    assert languages_on(television.switch_on()) == {"en-gb"}
    form_on(phone, LIST, "Stop showing").send()
    assert "no longer on your list" in late.send().text
    assert languages_on(television.switch_on()) == {"fr"}


def test_an_open_list_hears_of_each_change(television, phone, cast, table, visit):
    bob = visit(cast.bob)
    for change in (
        lambda: television.pair(phone, table),
        lambda: form_on(phone, LIST, "Deutsch").send(),
        lambda: form_on(phone, LIST, "Stop showing").send(),
    ):
        seen = {"Seen-Stamp": bob.get(LIST).context["stamp"]}
        assert bob.get(LIST, headers=seen).status_code == 204
        change()
        assert bob.get(LIST, headers=seen).status_code == 200
