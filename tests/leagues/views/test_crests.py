"""A league bears a crest at once, and its organisers can change it."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from accounts.avatars import COLOURS
from leagues import subjects
from leagues.crests import EMBLEMS, Crest, dealt_crest
from leagues.views.crests import EMBLEM_NAMES
from tests.accounts.pages import Forms

CHOSEN = Crest("anchor", "olive", "pink")


def crests_on(page):
    found = re.findall(
        r'hue-(\w+)"[^>]*#field"/><use class="hue-(\w+)".*?#trim.*?#(\w+)', page.text
    )
    return [Crest(emblem, colour, trim) for colour, trim, emblem in found]


@pytest.fixture
def address(league):
    return f"{league.get_absolute_url()}crest/"


def form_at(browser, address):
    [fields] = Forms(browser.get(address).text).found
    return fields


def test_every_crest_that_is_dealt_can_be_drawn_and_chosen():
    sprite = ElementTree.fromstring(Path(finders.find("leagues/crests.svg")).read_text())
    assert {each.get("id") for each in sprite.findall("{*}symbol")} == {*EMBLEMS, "field", "trim"}
    assert set(EMBLEM_NAMES) == set(EMBLEMS)
    dealt = {dealt_crest(number) for number in range(100)}
    assert len(dealt) == 100
    assert all({each.colour, each.trim} < set(COLOURS) for each in dealt)


def test_a_new_crest_shows_wherever_the_league_does(league, cast, visit, address):
    organiser, member = visit(cast.bob), visit(cast.cat)
    invitation = league.invitations.create().get_absolute_url()
    pages = [(member, page) for page in ("/", "/leagues/", league.get_absolute_url())]
    pages.append((visit(), invitation))
    assert {crests_on(reader.get(page))[0] for reader, page in pages} == {league.crest}
    before = subjects.versions_of(league)
    form = form_at(organiser, address) | CHOSEN._asdict()
    for _ in range(2):
        assert organiser.post(address, form).status_code == 302
    assert {crests_on(reader.get(page))[0] for reader, page in pages} == {CHOSEN}
    assert subjects.versions_of(league) != before


def test_two_organisers_each_keep_their_change(league, cast, visit, address):
    owner, organiser = visit(cast.ann), visit(cast.bob)
    first, second = form_at(owner, address), form_at(organiser, address)
    owner.post(address, first | {"colour": "olive"})
    organiser.post(address, second | {"trim": "brown"})
    league.refresh_from_db()
    assert league.crest == (first["emblem"], "olive", "brown")


def test_neither_a_member_nor_a_wrong_value_changes_it(league, cast, visit, address):
    dealt = league.crest
    assert visit(cast.cat).post(address, CHOSEN._asdict()).status_code == 403
    refused = visit(cast.ann).post(address, CHOSEN._asdict() | {"emblem": "field"})
    assert "Select a valid choice" in refused.text
    league.refresh_from_db()
    assert league.crest == dealt
