"""In a large league, a name lists only the likely members, and any other is typed."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.models import Membership
from tests.forms import words_of
from tests.leagues.importing.organiser import orders

NIGHT = "date,game,Ann,Bobby,Gus\n2025-03-06,President,1,2,3\n"


def add_members(league, names):
    first = Player.objects.count()
    players = Player.objects.bulk_create(
        Player(username=f"member{number}", display_name=name)
        for number, name in enumerate(names, first)
    )
    Membership.objects.bulk_create(Membership(club=league.club, player=each) for each in players)
    return players


@pytest.fixture(autouse=True)
def fifty_members(league):
    add_members(league, [f"Member {number}" for number in range(46)])


def typing(name):
    return {"name:gus": "typed", "typed:gus": name}


def options_of(page, key):
    select = re.search(f'name="name:{key}">(.*?)</select>', page.text, re.S)[1]
    return [each.strip() for each in re.findall(r">([^<]+)</option>", select)]


def test_ten_times_the_members_add_no_query_and_hardly_a_byte(bob, league):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            return len(bob.client.get(address).content), len(queries)

    address = bob.upload(NIGHT).request["PATH_INFO"]
    size, queries = cost()
    add_members(league, [f"Other {number}" for number in range(450)])
    assert cost() == (pytest.approx(size, abs=50), queries)


def test_a_name_lists_its_match_or_its_near_spellings(bob):
    page = bob.upload(NIGHT)
    assert options_of(page, "ann") == ["New member", "Ann", "Someone else…"]
    assert options_of(page, "bobby") == ["New member", "Bob", "Someone else…"]
    assert options_of(page, "gus") == ["New member", "Someone else…"]


def test_anyone_else_is_typed_and_is_then_listed(bob, league):
    page = bob.press(bob.upload(NIGHT), "Update the preview", **typing(" member  45"))
    assert options_of(page, "gus") == ["New member", "Member 45", "Someone else…"]
    bob.confirm(page)
    assert orders(league) == ["Ann Bobby Member 45"]


def test_a_member_who_is_not_listed_can_still_be_posted_by_number(bob, league, cast):
    bob.confirm(bob.upload(NIGHT), **{"name:gus": str(cast.dan.pk)})
    assert orders(league) == ["Ann Bobby Dan"]


@pytest.mark.parametrize(
    ("typed", "said"), [("Eve", "has nobody called “Eve”"), (" ", "Type the name of the member")]
)
def test_a_name_that_is_nobodys_imports_nothing_and_loses_no_answer(bob, league, cast, typed, said):
    page = bob.confirm(bob.upload(NIGHT), **typing(typed), **{"name:bobby": str(cast.bob.pk)})
    assert said in words_of(page)
    assert orders(league) == []
    bob.confirm(page, **typing("Dan"))
    assert orders(league) == ["Ann Bob Dan"]


def test_namesakes_are_told_apart_in_the_suggestions_and_in_the_refusal(bob, league):
    _, second = add_members(league, ["Sam", "Sam"])
    page = bob.confirm(bob.upload(NIGHT), **typing("Sam"))
    suggested = re.findall(
        'value="(.+)"', bob.client.get(page.request["PATH_INFO"] + "?people").text
    )
    assert len(set(suggested)) == 52
    assert f"Type one of these: “{suggested[-2]}”, “{suggested[-1]}”" in words_of(page)
    bob.confirm(page, **typing(suggested[-1]))
    assert second.seats.count() == 1
