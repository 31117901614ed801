"""A game night keeps up with its tables, as people leave them and go on to others."""

import re

import pytest

from games.access.people import person_at
from games.live import door
from games.live.commands import EndSession, Leave, Start
from games.models import GameSession, Seat
from games.tables import open_table
from leagues.actions import tables
from tests.forms import form_on
from tests.leagues.views.test_nights import act, crowd, planned

pytestmark = pytest.mark.django_db(transaction=True)


def tell(table, command, player):
    door.send_sync(table.pk, command(person_at(table, player)))


def listed(client, night):
    """The people at the table that is open."""
    page = client.get(night.get_absolute_url()).text
    sitters = re.findall(r'class="sitters">(.*?)</li>', page, re.S)[-1]
    bots = Seat.objects.values_list("bot_name", flat=True)
    return set(re.findall(r"<bdi[^>]*>(.*?)</bdi>", sitters)) - set(bots)


@pytest.fixture
def night(league, four):
    night = planned(league)
    for player in four:
        tables.check_in(night, player)
    return night


@pytest.fixture
def first(night):
    return tables.seat_night(night, by_rating=False)[0]


def test_the_leagues_page_asks_nobody_to_join_their_own_table(league, cast, visit):
    open_table("president", cast.ann, club=league.club)
    for player, is_seated in [(cast.ann, True), (cast.bob, False)]:
        page = visit(player).get(league.get_absolute_url()).text
        assert (">Go to your table<" in page, ">Join<" in page) == (is_seated, not is_seated)


def test_a_split_leaves_alone_those_who_went_on_to_a_rematch(
    night, first, cast, four, visit, make_player
):
    tell(first, Start, cast.ann)
    tell(first, EndSession, cast.ann)
    for player in four:
        visit(player).post(f"{first.get_absolute_url()}rematch/")
    rematch = GameSession.objects.open().get()
    assert listed(visit(cast.bob), night) == {"Ann", "Bob", "Cat", "Dan"}
    page = form_on(visit(cast.bob), night.get_absolute_url(), "Split at random").send()
    assert "Nobody who has checked in is waiting" in page.text
    assert GameSession.objects.open().get() == rematch
    [late] = crowd(night.league, make_player, 1)
    assert act(visit(late), night, "check_in").url == rematch.get_absolute_url()


def test_a_split_leaves_alone_those_in_another_game_and_moves_those_who_only_wait(
    night, cast, visit, make_player
):
    playing = open_table("president", cast.cat, club=night.league.club)
    tell(playing, Start, cast.cat)
    open_table("abroasta", cast.dan, club=night.league.club)
    tables.check_in(night, *crowd(night.league, make_player, 1))
    act(visit(cast.bob), night, "seat")
    open_now = GameSession.objects.open()
    assert open_now.seating(cast.cat).get() == playing
    assert open_now.seating(cast.dan).get() == open_now.seating(cast.ann).get()


def test_whoever_leaves_their_table_is_not_listed_and_can_check_out(night, first, cast, visit):
    tell(first, Leave, cast.cat)
    assert listed(visit(cast.bob), night) == {"Ann", "Bob", "Dan"}
    form_on(visit(cast.cat), night.get_absolute_url(), "Check out").send()
    assert not night.replies.get(player=cast.cat).checked_in


def test_whoever_is_banned_is_not_listed(night, first, league, cast, visit):
    visit(cast.bob).post(f"/leagues/{league.slug}/members/{cast.dan.pk}/remove/", {"ban": ""})
    assert "Dan" not in visit(cast.ann).get(night.get_absolute_url()).text


def test_checking_out_gives_up_a_waiting_seat_but_not_a_game_in_play(night, first, cast, visit):
    stale = form_on(visit(cast.dan), night.get_absolute_url(), "Give up my seat and check out")
    form_on(visit(cast.cat), night.get_absolute_url(), "Give up my seat and check out").send()
    tell(first, Start, cast.ann)
    assert "Go to your table" in stale.send().text
    assert listed(visit(cast.bob), night) == {"Ann", "Bob", "Dan"}
