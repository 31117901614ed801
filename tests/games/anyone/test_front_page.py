from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Club, GameSession
from games.tables import open_table
from leagues.actions import archiving, nights
from leagues.actions.leagues import create_league, set_unlisted
from tests.guards.world import browser_of

NIGHTS = "Public leagues’ next nights"


def front(player=None):
    return " ".join(browser_of(player).get("/").text.split())


def plan(league, days=2, **details):
    day = league.today() + timedelta(days=days)
    return nights.schedule(league, game="abroasta", day=day, at=time(20), **details)


@pytest.fixture
def public(league):
    Club.objects.update(is_public=True)
    league.club.refresh_from_db()
    return league


def test_an_empty_site_shows_no_empty_lists():
    assert not any(heading in front() for heading in ("Playing now", NIGHTS, "Your tables"))


def test_people_at_listed_tables_are_named_and_the_rest_only_counted(table, arrive, league):
    private, in_league = table(people=2), table(club=league.club)
    table(people=3)
    deserted = table(people=1, listed=True)
    deserted.host.close()
    listed = arrive("Zelda")
    page = front()
    assert "10 people are at the tables" in page
    assert all(words in page for words in ("Zelda", "1 person playing", listed.session.code))
    hidden = (private, in_league, deserted)
    assert not any(each in page for each in ("North", league.name))
    assert not any(each.session.code in page for each in hidden)


def test_nobody_is_told_that_they_themselves_are_playing(arrive):
    assert "Playing now" not in front(arrive("Zelda").host.player)


def test_a_table_with_no_room_offers_only_to_be_watched(table):
    session = table("abroasta", 2, listed=True).start().session
    assert f'href="/t/{session.code}/?watch" >Watch' in front()


def test_a_public_league_shows_its_next_nights_game_and_time_and_no_more(public, cast):
    nights.cancel(plan(public, days=1))
    secrets = {"note": "Bring crisps", "place": "9 Elm Row", "call_link": "https://call.example/x"}
    night, later = plan(public, **secrets), plan(public, days=9)
    page = front()
    assert public.name in page
    assert page.count("<time") == 1
    assert night.starts_at.isoformat() in page
    assert later.starts_at.isoformat() not in page
    assert not any(secret in page for secret in secrets.values())
    assert NIGHTS in front(cast.eve)
    assert NIGHTS not in front(cast.ann)


@pytest.mark.parametrize(
    "hide",
    [
        lambda league, owner: Club.objects.update(is_public=False),
        lambda league, owner: set_unlisted(league, True),
        lambda league, owner: league.nights.update(starts_at=timezone.now() - timedelta(days=1)),
        archiving.archive,
        archiving.delete,
    ],
)
def test_nothing_shows_of_a_league_that_strangers_cannot_come_to(public, cast, hide):
    plan(public)
    assert NIGHTS in front()
    hide(public, cast.ann)
    assert not any(words in front() for words in (NIGHTS, public.name))


def test_turning_public_play_off_hides_both_lists(public, arrive, settings):
    plan(public)
    arrive("Zelda")
    settings.PUBLIC_PLAY = False
    assert not any(words in front() for words in ("Playing now", "Zelda", NIGHTS))


def test_a_busy_site_costs_no_more_queries_and_lists_six_tables(public, table, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page = client.get("/").text
        return len(made), page.count(">Join</a>")

    plan(public)
    table(people=1, listed=True)
    few, _ = queries()
    for _ in range(7):
        table(people=2, listed=True)
    assert queries() == (few, 6)


def test_your_tables_says_what_a_practice_table_is_and_leaves_out_the_daily_deal(cast):
    daily, *_ = (open_table("president", cast.ann, purpose=p) for p in GameSession.Purpose.values)
    page = front(cast.ann)
    assert all(words in page for words in ("A position played again", "A guided first game"))
    assert daily.code not in page


def test_whoever_has_a_code_is_asked_for_it_before_anything_else_is_offered():
    page = front()
    assert page.index("Join with a code") < page.index("Host tonight") < page.index("daily deal")


def test_french_gives_each_game_its_own_preposition(client):
    page = client.get("/", headers={"Accept-Language": "fr"}).text
    assert "Jouer au Président" in page
    assert "Jouer à Abroasta" in page


def test_a_table_is_named_after_its_host_to_everyone_but_the_host(table):
    host, guest = (seat.player for seat in table(people=2).session.seats.order_by("number"))
    assert "President</strong> with" in front(guest)
    assert "Resume" in front(host)
    assert "President</strong> with" not in front(host)


def test_leagues_come_first_only_for_someone_who_has_one(make_player):
    north = make_player("Newcomer")
    page = front(north)
    assert page.index("Join with a code") < page.index("My leagues")
    create_league(north, "Fridays")
    page = front(north)
    assert page.index("My leagues") < page.index("Join with a code")
    assert page.count("My leagues") == 1
