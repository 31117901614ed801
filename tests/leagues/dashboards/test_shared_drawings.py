"""Figures are drawn once for each version, and open pages are told of the next."""

import re
from contextvars import copy_context
from datetime import time, timedelta
from time import perf_counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.deletion import delete_account
from games.freshness.queueing import queued_since
from games.history.tasks import count_round_stats
from games.models import Club, Membership
from games.subjects import history
from games.tables import open_table
from leagues.actions import nights
from leagues.dashboards import standings
from leagues.ledger.outdating import forget
from leagues.models import Result
from tests.leagues.evenings import found, played, simulated
from tests.open_pages import is_outdated, tokens_in

DASHBOARDS = ["", "standings/", "hierarchy/", "rivals/", "records/", "results/"]


def marked(page):
    rows = re.findall(
        r'<tr data-player="\d+" id="mine" class="mine">.*?<bdi>(.*?)</bdi>', page.text, re.S
    )
    return set(rows)


@pytest.fixture
def pages(league, cast):
    home = league.get_absolute_url()
    return [*(home + name for name in DASHBOARDS), f"/players/{cast.bob.pk}/"]


def test_the_second_reader_shares_the_drawing_and_has_their_own_row_marked(
    league, cast, four, visit
):
    played(league, four)
    league.club.is_public = True
    league.club.save()
    home = league.get_absolute_url()
    for address in (home, f"{home}standings/", f"{home}hierarchy/", f"/players/{cast.bob.pk}/"):
        ann = visit(cast.ann).get(address)
        with CaptureQueriesContext(connection) as queries:
            cat, nobody = (visit(who).get(address) for who in (cast.cat, None))
        assert [marked(page) for page in (ann, cat, nobody)] == [{"Ann"}, {"Cat"}, set()]
        assert not re.findall(r'FROM "leagues_(?:standing|line)"', str(list(queries)))


def test_a_shared_drawing_holds_no_form_token_and_no_readers_name(league, cast, four, visit, pages):
    played(league, four)
    Membership.objects.create(club=league.club, player=cast.eve)
    for address in pages:
        first = visit(cast.eve).get(address)
        assert "Eve" in first.text
        secrets = re.findall(r'(?:X-CSRFToken": |name="once" value=)"([^"]+)"', first.text)
        second = visit(cast.cat).get(address).text
        assert secrets
        assert not [
            each for each in ["Eve", *secrets] if f">{each}<" in second or f'"{each}"' in second
        ]


def test_a_players_page_shows_each_reader_only_the_leagues_open_to_them(league, cast, four, visit):
    played(league, four)
    played(found(cast.bob, cast.eve, name="Back Room"), [cast.bob, cast.eve])
    played(None, [cast.bob, cast.ann], [cast.bob, cast.ann])
    address = f"/players/{cast.bob.pk}/"
    for _ in range(2):
        bob, ann, cat, eve = (
            strip_tags(visit(who).get(address).text)
            for who in (cast.bob, cast.ann, cast.cat, cast.eve)
        )
        assert [
            ("Back Room" in page, "Kitchen Table" in page) for page in (bob, ann, cat, eve)
        ] == [
            (True, True),
            (False, True),
            (False, True),
            (True, False),
        ]
        assert ("of 3 sessions" in bob, "of 1 session" in cat) == (True, True)
        assert ("Outside any league, you" in ann, "Outside any league, you" in cat) == (True, False)


def test_a_result_outdates_every_page_and_nothing_else_does(league, cast, four, visit, pages):
    before = [visit(cast.ann).get(address) for address in pages]
    played(found(cast.eve, cast.dan, name="Elsewhere"), [cast.eve, cast.dan])
    assert not any(map(is_outdated, before))
    played(league, four)
    assert all(map(is_outdated, before))


def rename(visit, player, name):
    assert visit(player).post(reverse("profile"), {"display_name": name}).status_code == 302


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("how", ["renamed", "deleted"])
def test_an_old_name_leaves_every_page_at_once(league, cast, four, visit, pages, how):
    played(league, [cast.dan, *four[:3]])
    played(None, [cast.dan, cast.eve])
    readers = [(cast.ann, address) for address in pages] + [(cast.eve, f"/players/{cast.eve.pk}/")]
    before = [visit(who).get(address) for who, address in readers]
    assert all(">Dan<" in page.text for page in before)
    rename(visit, cast.dan, "Daniel") if how == "renamed" else delete_account(cast.dan)
    assert all(map(is_outdated, before))
    assert not [address for who, address in readers if ">Dan<" in visit(who).get(address).text]


def test_a_result_that_gives_nobody_points_is_listed_until_it_is_deleted(league, cast, visit):
    client, address = visit(cast.ann), f"{league.get_absolute_url()}results/"
    empty = client.get(address)
    session = played(league, [cast.ann, "Bot 1", "Bot 2", "Bot 3"])
    assert not Result.objects.get().lines.filter(ledger=league.ledger).exists()
    assert is_outdated(empty)
    listed = client.get(address)
    assert f"/sessions/{session.pk}/" in listed.text
    sessions = league.club.sessions.all()
    forget(sessions)
    sessions.delete()
    assert is_outdated(listed)
    assert f"/sessions/{session.pk}/" not in client.get(address).text


def test_settings_seasons_and_the_calendar_outdate_the_figures(league, cast, visit, move_clock):
    changes = [
        lambda: league.seasons.update(name="Spring"),
        lambda: Club.objects.update(family_friendly=True),
        lambda: cast.cat.memberships.all().delete(),
        lambda: move_clock(days=1),
    ]
    for change in changes:
        page = visit(cast.ann).get(f"{league.get_absolute_url()}standings/")
        change()
        assert is_outdated(page)


def test_the_home_page_and_a_night_follow_tables_answers_and_the_clock(
    league, cast, visit, move_clock
):
    night = nights.schedule(league, "president", league.today() + timedelta(days=3), time(20))
    client, addresses = visit(cast.ann), (league.get_absolute_url(), night.get_absolute_url())
    changes = [
        (lambda: nights.answer(night, cast.cat, coming=True), "1 coming"),
        (lambda: nights.answer(night, cast.cat, coming=False), "0 coming"),
        (
            lambda: move_clock(seconds=(night.starts_at - timezone.now()).total_seconds()),
            "Check in",
        ),
    ]
    for change, words in changes:
        before = [client.get(address) for address in addresses]
        change()
        assert all(map(is_outdated, before))
        assert all(words in client.get(address).text for address in addresses)
    before = [client.get(address) for address in addresses]
    open_table("president", cast.bob, club=league.club)
    assert all(map(is_outdated, before))
    assert "1 seated" in client.get(addresses[0]).text


def test_a_page_from_before_sockets_is_reloaded(league, cast, visit):
    asking = {"Seen-Stamp": "0123456789abcdef", "HX-Request": "true"}
    answer = visit(cast.ann).get(league.get_absolute_url(), headers=asking)
    assert (answer.status_code, answer["HX-Refresh"]) == (204, "true")


@pytest.mark.parametrize("query", [{}, {"season": "all"}, {"game": "president"}])
def test_long_standings_have_pages_and_a_way_to_find_yourself(
    league, cast, four, visit, monkeypatch, query
):
    monkeypatch.setattr(standings, "ROWS_A_PAGE", 2)
    played(league, four)
    address = reverse("league_standings", args=[league.slug])

    def see(who, **page):
        shown = visit(who).get(address, query | page)
        return re.findall(r"<tr data-player=.*?<bdi>(.*?)</bdi>", shown.text, re.S), shown.text

    (first, anns), (_, dans), (second, found_me) = (
        see(cast.ann),
        see(cast.dan),
        see(cast.dan, page=2),
    )
    assert (first, second) == (["Ann", "Bob"], ["Cat", "Dan"])
    assert ["Find me" in page for page in (anns, dans, found_me)] == [False, True, False]
    assert re.search(r'href="\?[^"]*page=2#mine">\s*Find me', dans)
    assert "3 to 4 of 4" in found_me
    assert see(cast.ann, page="nonsense")[0] == first
    assert len(visit(cast.ann).get(f"{address[:-1]}.csv", query).text.splitlines()) == 5


def test_a_new_players_own_page_hears_of_their_first_session_and_first_league(league, cast, visit):
    for first in (
        lambda: played(None, [cast.eve, cast.ann]),
        lambda: Membership.objects.create(club=league.club, player=cast.eve),
    ):
        page = visit(cast.eve).get(f"/players/{cast.eve.pk}/")
        assert not is_outdated(page)
        first()
        assert is_outdated(page)


def test_a_sessions_page_hears_of_a_round_and_of_its_stats(league, cast, four, visit):
    session = simulated(league, "president", four, settle=False)
    for change in (
        lambda: session.rounds.last().delete(),
        lambda: count_round_stats(session.pk),
    ):
        version = history.version(session.pk)
        page = visit(cast.ann).get(f"/sessions/{session.pk}/")
        assert version.token in tokens_in(page)
        change()
        assert is_outdated(page)


@pytest.mark.parametrize("page", ["sessions", "sheets", "players"])
def test_a_key_too_large_for_the_database_is_not_found(db, client, page):
    assert client.get(f"/{page}/{10**20}/").status_code == 404


def test_a_reader_who_arrives_after_a_league_is_closed_shares_no_earlier_look(league, client):
    def ask():
        queued_since.set(perf_counter())
        return client.get(league.get_absolute_url()).status_code

    for is_public, status in ((True, 200), (False, 404)):
        Club.objects.update(is_public=is_public)
        assert copy_context().run(ask) == status
