"""Every session that someone played stays within their reach, and says when it was."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.models import Club, GameSession, Seat
from leagues import tasks
from leagues.actions import members
from leagues.actions.rulings import rule
from tests.leagues.evenings import MONDAY, found, played, simulated
from tests.leagues.pages import markup_of

HOUR = timedelta(hours=1)


def listed(page):
    return [int(pk) for pk in re.findall(r'href="/sessions/(\d+)/"', page.text)]


def sessions_of(player):
    return f"/players/{player.pk}/sessions/"


def test_sessions_that_do_not_count_are_listed_and_say_why(league, cast, four, visit):
    sessions = [
        played(None, [cast.ann, "Bot"]),
        played(league, four, status="ended_early", at=MONDAY + HOUR),
        played(league, [cast.ann, "Bot"], at=MONDAY + 2 * HOUR),
        played(league, four, at=MONDAY + 3 * HOUR),
        played(league, four, at=MONDAY + 4 * HOUR, settle=False),
    ]
    rule(sessions[3], "void", cast.bob, "Misdeal")
    tasks.settle_session(sessions[3].pk)
    played(league, four[1:])
    for address in ("/", sessions_of(cast.ann)):
        page = visit(cast.ann).get(address)
        assert listed(page) == [session.pk for session in reversed(sessions)]
        assert re.findall(r'class="tag">(.*?)<', page.text) == [
            "Being worked out",
            "Void",
            "Too few members to count",
            "Too few rounds to count",
        ]


def test_the_pages_lose_no_session_and_cost_the_same(league, cast, four, visit):
    client, sessions, costs = visit(cast.ann), [], set()
    for more in (1, 22):
        sessions += [played(league, four, settle=False).pk for _ in range(more)]
        tasks.catch_up()
        for page, address in enumerate(("/", f"{sessions_of(cast.ann)}?league={league.slug}")):
            with CaptureQueriesContext(connection) as queries:
                first = client.get(address)
            costs.add((page, len(queries)))
    [earlier] = re.findall(r'href="([^"]*)">Earlier sessions', markup_of(first))
    second = client.get(sessions_of(cast.ann) + html.unescape(earlier))
    assert listed(first) + listed(second) == sessions[::-1]
    assert "Earlier sessions" not in second.text
    assert sorted(costs) == [(0, 13), (1, 13)]


def test_another_reader_sees_only_the_sessions_of_leagues_open_to_them(league, cast, four, visit):
    shared = played(league, four)
    played(None, [cast.ann, cast.bob])
    played(found(cast.ann, cast.eve, name="Secret"), [cast.ann, cast.eve])
    assert listed(visit(cast.bob).get(sessions_of(cast.ann))) == [shared.pk]
    assert visit(cast.eve).get(sessions_of(cast.bob)).status_code == 404
    assert visit().get(sessions_of(cast.bob)).status_code == 404


def test_a_game_is_dated_by_its_moment_for_the_browser_to_put_in_the_readers_zone(cast, visit):
    played(None, [cast.ann, "Bot"], at=datetime(2025, 3, 4, 2, tzinfo=UTC))
    moment = '<time class="local" datetime="2025-03-04T02:00:00+00:00">'
    assert moment in visit(cast.ann).get("/").text


def test_an_imported_session_shows_its_own_day_to_every_reader(cast, visit):
    league = found(cast.ann, cast.bob, time_zone="Pacific/Auckland")
    session = played(league, source="imported", at=datetime(2025, 3, 3, 12, tzinfo=league.zone))
    for number, player in enumerate([cast.ann, cast.bob]):
        Seat.objects.create(session=session, number=number, player=player, place=number + 1)
    for address in (reverse("session", args=[session.pk]), "/"):
        page = visit(cast.ann).get(address).text
        assert "Mon 3 Mar 2025" in page
        assert '<time class="local"' not in page


@pytest.fixture(params=[False, True], ids=["left", "banned"])
def departed(request, league, cast, four):
    """Dan plays one session, misses another, and is then no longer a member."""
    own = simulated(league, "president", four)
    rule(own, "approve", cast.ann, "A private reason")
    played(league, four[:3])
    tasks.catch_up()
    members.leave(league, cast.dan.memberships.get(), banned=request.param)
    return own


def test_a_former_member_reaches_their_own_session_and_nothing_else(league, cast, departed, visit):
    client, pages, ahead = visit(cast.dan), {}, {"/"}
    while ahead:
        address = ahead.pop()
        response = client.get(address)
        assert response.status_code == 200, address
        pages[address] = response.text
        links = re.findall(
            r'(?:href|hx-get)="(/(?:sessions|players|leagues)/[^"?]+)', response.text
        )
        ahead |= {link for link in links if link not in pages and link != "/leagues/new/"}

    own = reverse("session", args=[departed.pk])
    assert {own, f"{own}rounds/1/", f"{own}record.json", sessions_of(cast.dan)} <= set(pages)
    assert all(address.startswith((own, "/players/")) for address in set(pages) - {"/"})
    for address in set(pages) - {"/"}:
        for secret in (league.name, "Season 1", "rating", "Rating", "Points", "A private reason"):
            assert secret not in pages[address], address
    assert league.name not in pages["/"]
    assert "No league results to show" in pages[reverse("player", args=[cast.ann.pk])]
    assert listed(client.get(sessions_of(cast.ann))) == []


def test_a_former_members_own_page_still_adds_up_what_they_played(league, cast, departed, visit):
    address = reverse("player", args=[cast.dan.pk])
    assert visit(cast.dan).get(address).context["totals"].sessions == 1
    page = visit(cast.dan).get(address, {"season": league.seasons.get().pk, "league": league.slug})
    assert page.context["filters"].season is None
    assert league.name not in page.text


def test_a_public_league_stays_open_to_a_former_member(league, cast, departed, visit):
    Club.objects.update(is_public=True)
    assert league.name in visit(cast.dan).get(reverse("session", args=[departed.pk])).text
    assert league.name in visit(cast.dan).get("/").text


def test_the_front_page_offers_no_table_to_someone_banned_from_its_league(league, cast, visit):
    table = GameSession.objects.create(game="president", club=league.club, code="BCDFGH")
    Seat.objects.create(session=table, number=0, player=cast.dan)
    assert table.get_absolute_url() in visit(cast.dan).get("/").text
    members.leave(league, cast.dan.memberships.get(), banned=True)
    assert table.get_absolute_url() not in visit(cast.dan).get("/").text
