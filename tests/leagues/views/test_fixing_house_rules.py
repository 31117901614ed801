from datetime import timedelta

import pytest
from django.urls import reverse

from games.tables import Setup
from leagues.actions import tables
from leagues.actions.draws import seat_range
from leagues.models import Tally
from tests.forms import form_on, words_of
from tests.leagues.evenings import MONDAY, played
from tests.leagues.evenings import table as standings
from tests.leagues.views.test_nights import crowd, planned


def test_an_organiser_fixes_the_leagues_house_rules(league, cast, visit):
    address, bob = reverse("league_table_rules", args=[league.slug, "president"]), visit(cast.bob)
    bob.post(address, {"preset": "own", "revolution": "on", "whole_deck": "on", "rounds": 5})
    league.club.refresh_from_db()
    options = Setup.of_club(league.club, "president").options
    assert options == {"revolution": True, "hand_size": "all", "rounds": 5}
    assert bob.get(address).context["form"]["preset"].value() == "own"


EVERYTHING = {
    **dict.fromkeys(["jokers", "plain_twos", "equal_plays", "eight_clears", "downfall"], True),
    **dict.fromkeys(["exchange", "return_lowest", "pass_drinks"], True),
    "first_lead": "lowest_card",
    "social": "T",
    "decks": 2,
    "own_rules": ["No <i>names</i>"],
    "rounds": 3,
}


@pytest.fixture
def fix(league, cast, visit):
    address = reverse("league_table_rules", args=[league.slug, "president"])

    def fix(**fields):
        page = form_on(visit(cast.bob), address, "Save").send(**fields)
        league.club.refresh_from_db()
        return page

    return fix


def seat(league, people):
    night = planned(league)
    for player in people:
        tables.check_in(night, player)
    return night, tables.seat_night(night)


def test_the_settings_hold_every_rule_and_a_nights_tables_play_by_them(league, four, fix):
    settings = fix(preset="own", **EVERYTHING)
    assert "Our rule: <bdi>No &lt;i&gt;names&lt;/i&gt;</bdi>" in settings.text
    _, [table] = seat(league, four)
    assert table.options == EVERYTHING
    fix(rounds=4)
    assert Setup.of_club(league.club, "president").options == EVERYTHING | {"rounds": 4}


def test_a_family_leagues_form_says_forfeit(league, cast, visit):
    league.club.family_friendly = True
    league.club.save()
    page = visit(cast.bob).get(reverse("league_table_rules", args=[league.slug, "president"]))
    assert "Whoever passes or is skipped does a forfeit." in words_of(page)
    assert "drink" not in words_of(page)


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        ({}, 16),
        ({"hand_size": 4}, 16),
        ({"hand_size": 7}, 7),
        ({"hand_size": 6, "preset": "own", "jokers": "on"}, 9),
        ({"hand_size": 7, "decks": "on"}, 14),
    ],
)
def test_a_night_offers_no_size_of_table_that_could_not_be_dealt(league, fix, rules, most):
    fix(**rules)
    assert seat_range(planned(league)) == (4, most)


@pytest.mark.parametrize(("people", "sizes"), [(13, [6, 7]), (16, [5, 5, 6])])
def test_a_night_that_would_fit_one_large_table_is_still_split(league, make_player, people, sizes):
    _, opened = seat(league, crowd(league, make_player, people))
    assert sorted(table.seats.count() for table in opened) == sizes


def test_a_table_of_sixteen_is_scored_and_rated_in_order(league, make_player):
    people = crowd(league, make_player, 16)
    league.club.memberships.update(joined_at=MONDAY - timedelta(days=1))
    played(league, people, people, people)
    assert [name for _, name, _ in standings(league)] == [each.name for each in people]
    rated = {each.player: each.rating("president").mu for each in Tally.objects.all()}
    assert sorted(people, key=rated.get, reverse=True) == people
