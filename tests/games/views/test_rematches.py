from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.merging import merge_players
from games.live import door
from games.models import GameSession
from games.tables import open_table
from leagues.actions.members import leave
from tests.games.views.site import (
    address,
    ask_for_rematch,
    offered_afterwards,
    rematch,
    seated,
    table_at,
)
from tests.guards.world import browser_of
from tests.open_pages import is_outdated

pytestmark = pytest.mark.usefixtures("one_server")


@pytest.fixture
def ended(table):
    live = table().start()
    live.host.send(do="end")
    return live


@pytest.fixture
def ended_in_public(table, league, cast):
    league.club.is_public = True
    league.club.save()
    live = table(club=league.club).start()
    live.visitor(cast.bob).send(do="end")
    return live


def test_the_room_holds_the_others_seats_and_shows_them_on_their_way(venue, ended):
    north, east, south, west = (tab.player for tab in ended.tabs)
    again = rematch(venue, ended.host)
    assert again.host.text("waiting-roster").count("On their way") == 3
    assert "Waiting for East , South , West" in again.host.text("waiting-controls")
    assert "Start with 3 bots" not in again.host.text("waiting-controls")
    assert again.session in GameSession.objects.seating(west)
    assert offered_afterwards(east, ended.session) == ["Join the rematch", "Not this time"]

    for player in (east, south, north):
        assert table_at(ask_for_rematch(player, ended.session)) == again.session
    again.visitor(west)
    assert again.host.text("waiting-controls") == "Start the game"
    assert seated(again.session) == ["North", "East", "South", "West"]


def test_nobody_waits_for_ever_on_someone_who_never_arrives(venue, ended):
    _, east, south, west = (tab.player for tab in ended.tabs)
    again = rematch(venue, ended.host)
    ask_for_rematch(east, ended.session, decline="")
    again.host.send(do="remove", seat=1, name="South")
    assert seated(again.session) == ["North", "West"]
    ask_for_rematch(south, ended.session)
    venue.restart()
    again.host.open()
    assert again.host.send(do="start") is None
    assert seated(again.session) == ["North", "South", "Otter", "Badger"]
    ask_for_rematch(west, ended.session)
    assert "dealt in after this round" in again.visitor(west).text("banners")


def test_hosting_never_passes_to_a_held_seat(venue, ended):
    again = rematch(venue, ended.host)
    ask_for_rematch(ended.tabs[3].player, ended.session)
    again.host.send(do="leave")
    assert again.room.table.host == ended.tabs[3].player.pk


@pytest.mark.parametrize("way_out", ["leave", "end"])
def test_a_rematch_that_its_opener_drops_can_be_called_again(venue, ended, way_out):
    dropped = rematch(venue, ended.host)
    dropped.host.send(do=way_out)
    assert offered_afterwards(ended.tabs[1].player, ended.session) == ["Rematch"]
    again = rematch(venue, ended.tabs[1])
    assert table_at(ask_for_rematch(ended.tabs[2].player, dropped.session)) == again.session
    assert table_at(ask_for_rematch(ended.host.player, ended.session)) == again.session
    ended.session.refresh_from_db()
    assert ended.session.rematch == again.session
    assert again.host.send(do="start") is None


def test_the_offer_is_redrawn_only_once_the_rematch_has_been_dropped(venue, ended):
    again, east = rematch(venue, ended.host), browser_of(ended.tabs[1].player)
    asked = f"{address('afterwards', ended.session)}?waiting={again.session.pk}"
    offer = east.get(address("afterwards", ended.session))
    assert asked in offer.text
    assert (east.get(asked).status_code, is_outdated(offer)) == (204, False)
    again.host.send(do="leave")
    assert is_outdated(offer)
    assert ">Rematch<" in east.get(asked).text


def test_a_page_left_open_stops_offering_the_rematch_to_someone_removed_from_it(venue, ended):
    again, east = rematch(venue, ended.host), ended.tabs[1].player
    ask_for_rematch(east, ended.session)
    again.host.send(do="remove", seat=1, name="East")
    page = browser_of(east).get(address("afterwards", ended.session), {"waiting": again.session.pk})
    assert (page.status_code, "<button" in page.text) == (200, False)


def test_an_old_page_leads_to_the_table_where_everyone_is_now(venue, ended):
    second = rematch(venue, ended.host).start()
    second.host.send(do="end")
    third = rematch(venue, second.host)
    assert table_at(ask_for_rematch(ended.tabs[1].player, ended.session)) == third.session
    screen = browser_of(None).get(address("big_screen", ended.session))
    assert screen.url == address("big_screen", third.session)


def test_of_two_who_call_at_once_the_second_leaves_no_table_behind(venue, ended, monkeypatch):
    send = door.send_sync

    def send_too_late(*args):
        monkeypatch.setattr(door, "send_sync", send)
        rematch(venue, ended.host)
        send(*args)

    monkeypatch.setattr(door, "send_sync", send_too_late)
    again = rematch(venue, ended.tabs[1])
    assert list(GameSession.objects.open()) == [again.session]
    assert again.room.table.host == ended.host.player.pk


def test_no_seat_is_held_for_someone_who_left_or_long_after_the_end(venue, table, ended):
    live = table().start()
    live.tabs[1].send(do="leave")
    live.host.send(do="end")
    assert seated(rematch(venue, live.host).session) == ["North", "South", "West"]
    ended.session.ended_at = timezone.now() - timedelta(days=7)
    ended.session.save(update_fields=["ended_at"])
    assert seated(rematch(venue, ended.host).session) == ["North"]


@pytest.mark.parametrize("banned", [True, False])
def test_only_a_member_calls_or_joins_a_leagues_rematch(venue, league, ended_in_public, banned):
    live, gone = ended_in_public, ended_in_public.host.player
    leave(league, gone.memberships.get(), banned=banned)
    assert offered_afterwards(gone, live.session) == []
    assert table_at(ask_for_rematch(gone, live.session)) == live.session
    assert not GameSession.objects.open().exists()

    again = rematch(venue, live.tabs[1])
    assert offered_afterwards(gone, live.session) == ["Watch the rematch"]
    doorstep = browser_of(gone).post(address("rematch", live.session), follow=True).text
    assert "Join the league to play" in doorstep
    assert "Take a seat" not in doorstep
    assert seated(again.session) == ["East", "South", "West"]


def test_no_seat_is_held_for_a_guest_who_has_since_logged_in_as_another_player(venue, ended):
    merge_players(ended.tabs[1].player, ended.host.player)
    assert seated(rematch(venue, ended.host).session) == ["North", "South", "West"]


def test_no_seat_is_held_for_a_member_who_has_moved_to_another_table(venue, ended_in_public):
    live = ended_in_public
    open_table("abroasta", live.tabs[1].player, club=live.session.club)
    assert seated(rematch(venue, live.host).session) == ["North", "South", "West"]


def test_freeing_a_seat_spares_someone_who_has_just_taken_it(venue, ended):
    again, east = rematch(venue, ended.host), ended.tabs[1].player
    shown = ("seat", "who", "held")
    tap = {key: int(again.host.data("waiting-roster", key)[0]) for key in shown}
    ask_for_rematch(east, ended.session)
    refusal = again.host.send(do="remove", name="East", **tap)
    assert seated(again.session) == ["North", "East", "South", "West"]
    assert refusal == "East has just arrived, and keeps the seat."


def test_someone_removed_from_the_rematch_is_not_offered_it(venue, ended):
    again, east = rematch(venue, ended.host), ended.tabs[1].player
    ask_for_rematch(east, ended.session)
    again.host.send(do="remove", seat=1, name="East")
    assert offered_afterwards(east, ended.session) == []
