"""The choice of same deals, and which deals each table then gets."""

from datetime import timedelta

import pytest
from django.urls import reverse

from games.models import DealSet
from leagues.actions import finals
from leagues.actions.seating import seat_night
from leagues.actions.self_seating import seat_nights
from leagues.erasing import erase_deleted_leagues
from leagues.models.leagues import WAY_BACK
from leagues.scoring.seating import arrange
from tests.forms import form_on, words_of
from tests.leagues.duplicate.steps import begin, end, seat
from tests.leagues.evenings import played
from tests.leagues.plans.organising import change, told
from tests.leagues.views.test_nights import act, planned


def test_it_is_planned_weekly_shown_and_changed_like_any_extra(league, cast, visit):
    bob, tomorrow = visit(cast.bob), league.today() + timedelta(1)
    form = form_on(bob, reverse("league_nights", args=[league.slug]), "Plan it")
    form.send(day=tomorrow, weekly="on", same_deals="on")
    first, second, *_ = nights = list(league.nights.ahead())
    assert all(night.same_deals for night in nights)
    assert "Every table gets the same deals." in told(league)[0][0]
    assert "Every table gets the same deals" in words_of(
        visit(cast.cat).get(first.get_absolute_url())
    )
    act(bob, first, "change", note="From a page that has no such box")
    change(bob, second, same_deals=None, scope="later")
    assert [night.same_deals for night in league.nights.ahead()][:3] == [True, False, False]
    assert "Each table now gets deals of its own." in told(league)[-1][0]


@pytest.mark.parametrize(
    ("total", "fewest", "sizes"),
    [(7, 4, [7]), (8, 4, [4, 4]), (11, 4, [5, 6]), (22, 4, [5, 5, 6, 6]), (9, 2, [3, 3, 3])],
)
def test_a_table_is_given_another_of_its_size_where_it_can_be(total, fewest, sizes):
    assert sorted(map(len, arrange(range(total), fewest, 16, alike=True))) == sizes


@pytest.mark.parametrize("way", ["chance", "rating", "mixing"])
def test_a_split_shares_one_set_between_tables(night, people, cast, visit, way):
    for player in people[:8]:
        night.replies.create(player=player, coming=True, checked_in=True)
    act(visit(cast.bob), night, "seat", by=way)
    assert [table.seats.count() for table in DealSet.objects.get().sessions.all()] == [4, 4]


def test_a_night_that_seats_itself_shares_them_too(league, people, move_clock):
    night = planned(league, same_deals=True, seats_itself=True)
    for player in people[:8]:
        night.replies.create(player=player, coming=True, checked_in=True)
    move_clock(minutes=10)
    seat_nights()
    assert DealSet.objects.get().sessions.count() == 2


def test_late_tables_get_the_sittings_deals_unless_someone_may_have_seen_them(night, people, cast):
    [first] = seat(night, people[:4])
    begin(first)
    [late] = seat(night, people[4:8])
    watched, beside = seat(night, [cast.bob, *people[8:11]], people[11:15])
    assert first.deals == late.deals != watched.deals == beside.deals
    assert set(night.tables.values_list("sitting", flat=True)) == {1}


def test_someone_who_walked_out_is_not_dealt_the_same_again(night, people):
    [first] = seat(night, people[:4])
    begin(first)
    first.seats.filter(player=people[0]).update(state="left")
    assert seat(night, [people[0], *people[4:7]])[0].deals not in (None, first.deals)


def test_deals_that_are_open_or_of_an_earlier_sitting_are_not_used_again(night, people):
    one, two = seat(night, people[:4], people[4:8])
    begin(one, two)
    end(one)
    [again] = seat(night, people[:4])
    begin(again)
    end(two, again)
    [after] = seat(night, people[8:12])
    assert len({one.deals_id, again.deals_id, after.deals_id} - {None}) == 3


def test_a_change_of_mind_leaves_the_tables_that_are_made(night, people, cast, visit):
    [first] = seat(night, people[:4])
    change(visit(cast.bob), night, same_deals=None)
    first.refresh_from_db()
    assert first.deals
    assert seat(night, people[4:8])[0].deals is None


def test_a_final_deals_afresh(league, four, night, move_clock):
    season = league.seasons.last()
    season.ends_on = night.day + timedelta(1)
    season.save()
    played(league, four, four, four)
    plan = {"qualifiers": 4, "game": "president", "day": night.day, "at": night.time}
    assert finals.plan_final(season, **plan).night == night
    for player in four:
        night.replies.create(player=player, coming=True, checked_in=True)
    move_clock(minutes=30)
    seat_night(night)
    assert night.tables.get().session.deals is None


def test_an_erased_league_leaves_no_deals(league, night, people):
    seat(night, people[:4])
    league.club.deleted_at = night.starts_at - 2 * WAY_BACK
    league.club.save()
    erase_deleted_leagues()
    assert not DealSet.objects.exists()
