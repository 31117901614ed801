"""A game that the source has never heard of gets tables, history and a league."""

from datetime import date

import pytest
from django.urls import reverse

from games.history.tasks import count_round_stats
from games.review.tasks import review_rounds
from games.rules.record import Record
from leagues import tasks
from tests.games.live.kit import LiveTable
from tests.games.views.site import table_at
from tests.guards.world import browser_of, routes
from tests.leagues import evenings

pytestmark = pytest.mark.usefixtures("one_server")


@pytest.fixture
def finished(venue, league, four):
    """A league's table, opened, joined and played through the site's own pages and frames."""
    league.seasons.update(ends_on=date(2999, 12, 31))
    opening = reverse("league_open_table", args=[league.slug, "highcard"])
    session = table_at(browser_of(four[0]).post(opening))
    for player in four[1:]:
        browser_of(player).post(session.get_absolute_url())
    live = LiveTable(venue, session, four).start()
    live.play_until(lambda: live.host.over)
    count_round_stats(session.pk)
    review_rounds()
    tasks.settle_session(session.pk)
    return live


def test_it_is_played_at_a_live_table_to_a_league_result(league, finished):
    assert finished.host.feed.count("shows the") == 12
    places = {}
    for finishes in finished.room.progress.results:
        for finish in finishes:
            name = finished.room.table.names[finish.seat]
            places[name] = places.get(name, 0) + finish.place
    ranks = {name: rank for rank, name, _ in evenings.table(league, "highcard")}
    assert ranks == {name: sorted(places.values()).index(n) + 1 for name, n in places.items()}
    assert evenings.table(league) == evenings.table(league, "highcard")
    assert evenings.table(league, "president") == []


def test_every_page_that_shows_a_game_shows_this_one(league, four, finished):
    ann, session = browser_of(four[0]), finished.session
    values = {"slug": league.slug, "game": "highcard", "code": session.code, "number": 1}
    pages = {
        "front rules new_table table big_screen session replay": session.pk,
        "league league_nights league_settings league_table_rules": session.pk,
        "league_standings league_hierarchy league_rivals league_records league_results": None,
        "league_standings_csv league_results_csv player player_sessions": four[0].pk,
    }
    parameters = {name: each for name, _, each in routes()}
    for names, pk in pages.items():
        for name in names.split():
            address = reverse(name, kwargs={key: values.get(key, pk) for key in parameters[name]})
            for query in ({}, {"game": "highcard"}):
                page = ann.get(address, query)
                assert page.status_code == 200, address
            assert b"High Card" in ann.get(address).getvalue(), address


def test_its_record_replays(four, finished):
    download = browser_of(four[0]).get(reverse("record", args=[finished.session.pk]))
    outcome = Record.parse(download.content).outcome()
    assert (len(outcome["rounds"]), outcome["over"]) == (3, True)


def test_its_bots_play_and_its_table_survives_a_restart(venue, four):
    session = table_at(browser_of(four[0]).post(reverse("play", args=["highcard"])))
    live = LiveTable(venue, session, four[:1])
    live.play_until(lambda: live.game.rounds == 1 and len(live.game.shown) == 2)
    shown = live.host.regions["shown"]
    venue.restart()
    live.host.open()
    assert live.host.regions["shown"] == shown
    live.play_until(lambda: live.host.over)
    assert session.rounds.count() == 3


def test_the_scorekeeper_does_not_offer_a_game_that_has_no_paper_sheet(league, four):
    page = browser_of(four[0]).get(reverse("new_sheet", args=[league.club_id]))
    assert [key for key, _ in page.context["form"].fields["game"].choices] == [
        "president",
        "abroasta",
    ]
