"""The filter in a page's address means the same to every reader, and travels with them."""

import html
import re
from datetime import date, timedelta

import pytest
from django.urls import reverse

from tests.leagues.evenings import MONDAY, found, played
from tests.leagues.pages import markup_of

SUMMER = MONDAY + timedelta(weeks=15)


@pytest.fixture
def seasons(league, cast, four):
    """Ann plays once in each of two seasons, and once outside the league."""
    league.seasons.create(name="Summer", starts_on=date(2025, 6, 1), ends_on=date(2025, 8, 31))
    played(league, four)
    played(league, four[::-1], at=SUMMER)
    played(None, [cast.ann, cast.bob])
    return list(league.seasons.all())


def links_to(player, page):
    address = reverse("player", args=[player.pk])
    return {html.unescape(link) for link in re.findall(rf'href="({address}(?:\?.*?)?)"', page.text)}


def sessions(page):
    assert "errorlist" not in page.text
    return page.context["totals"].sessions


def test_a_season_in_a_players_address_holds_for_every_reader(cast, seasons, visit):
    address = f"/players/{cast.ann.pk}/?game=president&league=&season={seasons[0].pk}"
    for reader in (cast.ann, cast.bob):
        page = visit(reader).get(address)
        assert sessions(page) == 1
        assert "President · Season 1" in page.text


def test_changing_the_league_lets_go_of_its_season(league, cast, seasons, visit):
    client, address = visit(cast.ann), reverse("player", args=[cast.ann.pk])
    page = client.get(address, {"season": seasons[0].pk})
    form = dict(re.findall(r'type="hidden" name="(was)" value="(.*?)"', page.text))
    form["season"] = seasons[0].pk
    assert sessions(client.get(address, form | {"league": league.slug})) == 1
    assert sessions(client.get(address, form | {"league": ""})) == 3
    assert sessions(client.get(address, form | {"league": "-"})) == 1


def test_a_season_that_the_reader_cannot_see_is_reported_and_not_named(cast, seasons, visit):
    secret = found(cast.ann, cast.eve, name="Secret").seasons.get()
    page = visit(cast.bob).get(reverse("player", args=[cast.ann.pk]), {"season": secret.pk})
    assert "errorlist" in page.text
    assert "Secret" not in page.text


@pytest.mark.parametrize("name", ["standings", "hierarchy", "rivals", "records"])
def test_a_name_on_a_dashboard_keeps_its_filter(league, cast, seasons, visit, name):
    client = visit(cast.ann)
    query = {"game": "president", "season": seasons[0].pk, "until": "2025-04-01"}
    [link] = links_to(cast.ann, client.get(reverse(f"league_{name}", args=[league.slug]), query))
    page = client.get(link)
    assert sessions(page) == 1
    assert "President · Season 1, to 1 Apr 2025" in page.text

    [rival] = links_to(cast.bob, page)
    assert "President · Season 1, to 1 Apr 2025" in client.get(rival).text


def test_a_name_on_the_home_page_keeps_the_season_that_it_stands_under(
    league, cast, seasons, visit
):
    league.seasons.filter(name="Season 1").update(closed=True)
    client = visit(cast.ann)
    links = links_to(cast.ann, client.get(league.get_absolute_url()))
    assert {client.get(link).context["filters"].season for link in links} == set(seasons)


def test_a_rival_from_outside_the_league_leads_to_no_error(cast, seasons, visit):
    client = visit(cast.ann)
    [link] = links_to(cast.bob, client.get(f"/players/{cast.ann.pk}/?league=-"))
    assert sessions(client.get(link)) == 2


def test_dates_outside_the_season_are_shown_all_the_same(league, cast, seasons, visit):
    client = visit(cast.ann)
    query = {"season": seasons[1].pk, "since": "2025-03-01", "until": "2025-03-31"}
    page = client.get(reverse("league_standings", args=[league.slug]), query)
    assert page.context["standings"][0].player == cast.ann
    assert "These dates are outside Summer" in page.text
    assert '<option value="all" selected>' in page.text
    download = html.unescape(re.search(r'href="([^"]+)" download', markup_of(page))[1])
    assert "1,Ann,10.00" in client.get(download).text
    assert "Ann" not in client.get(f"/leagues/{league.slug}/standings.csv", query).text
    assert sessions(client.get(reverse("player", args=[cast.bob.pk]), query)) == 1


def test_dates_partly_outside_the_season_say_so(league, cast, seasons, visit):
    query = {"season": seasons[1].pk, "since": "2025-03-01"}
    page = visit(cast.ann).get(reverse("league_standings", args=[league.slug]), query)
    assert page.context["standings"][0].player == cast.dan
    assert "Only the days within Summer are shown" in page.text


def test_dates_with_no_play_do_not_say_that_there_has_been_none(league, cast, seasons, visit):
    page = visit(cast.ann).get(f"/leagues/{league.slug}/standings/?until=2024-01-01")
    assert "No standings yet" not in page.text
    assert "Nothing to show for these dates" in page.text


@pytest.mark.parametrize(
    "query",
    ["since=9999-12-31", "since=0001-01-01", "until=0001-01-01", "season=%00", f"season={10**30}"],
)
def test_a_filter_that_makes_no_sense_is_reported_on_a_players_sessions(
    cast, seasons, visit, query
):
    assert "errorlist" in visit(cast.ann).get(f"/players/{cast.ann.pk}/sessions/?{query}").text
