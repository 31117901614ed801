import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from accounts.models import Player
from games.anyone import offers
from games.live import door
from games.live.commands import Sit
from games.models import GameSession
from games.refusals import Unavailable
from tests.games.live.kit import LiveTable
from tests.games.views.site import fields_in, seated, table_at
from tests.guards.world import browser_of


def test_a_stranger_taps_once_and_a_double_tap_makes_one_guest_and_one_table(client, one_server):
    page = client.get("/").text
    assert 'formaction="/play/president/anyone/"' in page
    tokens = fields_in(page[page.index("<form") : page.index("</form>")])
    first, second = (client.post("/play/president/anyone/", tokens) for _ in range(2))
    assert first.url == second.url
    assert (Player.objects.count(), GameSession.objects.count()) == (1, 1)
    assert "ws-connect" in client.get(first.url).text


def test_the_first_plays_at_once_with_bots_and_is_told_that_others_may_come(arrive):
    live = arrive("North")
    assert live.host.hand
    assert [seat.fills_in for seat in live.session.seats.all()] == [False, True, True, True]
    assert any("anyone may take a bot’s place" in each["text"] for each in live.host.signals)
    live.finish_round()
    assert "Open table" in live.host.text("banners")


def test_those_who_ask_at_once_meet(transactional_db, monkeypatch):
    """Looking takes so long that, but for the lock, each would find no table and open one."""
    look, together = offers.tables_for, Barrier(2)

    def look_slowly(*args):
        tables = look(*args)
        time.sleep(0.1)
        return tables

    def press(_):
        browser = Client()
        browser.get("/")
        together.wait(30)
        try:
            return browser.post("/play/president/anyone/").url
        finally:
            connection.close()

    monkeypatch.setattr(offers, "tables_for", look_slowly)
    with ThreadPoolExecutor(2) as threads:
        assert len(set(threads.map(press, range(2)))) == 1
    guests = {f"Guest {pk}" for pk in Player.objects.values_list("pk", flat=True)}
    assert set(seated(GameSession.objects.get())) == guests
    assert len(guests) == 2


def test_two_who_come_together_are_both_in_the_first_deal(press, venue, guest):
    north, east = guest("North"), guest("East")
    session = press(north)
    assert press(east) == session
    live = LiveTable(venue, session, [north, east])
    assert all(tab.hand for tab in live.tabs)
    assert len(live.game.playing) == 4


def test_pressing_again_returns_to_ones_table_even_when_it_is_closed_to_others(arrive, press):
    live = arrive("North")
    live.host.send(do="lock", on=1)
    live.host.close()
    assert press(live.host.player) == live.session
    assert press(live.host.player, "abroasta").game == "abroasta"


@pytest.mark.parametrize("command", [{"do": "lock", "on": 1}, {"do": "pause"}, {"do": "end"}])
def test_a_table_that_is_locked_paused_or_over_is_passed_over(arrive, press, guest, command):
    live = arrive("North")
    assert live.host.send(**command) is None
    assert press(guest("East")) != live.session


def test_a_table_whose_tab_was_closed_or_never_opened_is_passed_over(
    arrive, press, guest, move_clock
):
    live = arrive("North")
    live.host.close()
    never_opened = press(guest("East"))
    move_clock(seconds=31)
    assert len({live.session, never_opened, press(guest("South"))}) == 3


def test_only_those_whom_a_table_removed_are_kept_from_it(arrive, press, guest):
    live, east = arrive("North"), arrive("East").host
    assert live.host.send(do="remove", seat=4, name="East") is None
    assert press(east.player) != live.session
    assert press(guest("South")) == live.session


def test_a_hosts_listed_table_is_found_unless_a_stranger_could_not_play_there(table, press, guest):
    table().start()
    table(listed=True, options={"rounds": 1}).start()
    table(listed=True, turn_seconds=None).start()
    table(people=16, listed=True)
    table("abroasta", 2, listed=True).start()
    waiting, playing = table(people=1, listed=True), table(listed=True).start()
    assert offers.tables_for(guest("A"), "president", set()) == [playing.session, waiting.session]
    assert press(guest("B")) == playing.session
    assert seated(press(guest("C"), "abroasta")) == ["C"]


def test_whoever_gives_up_on_a_host_is_not_sent_back(table, press, guest):
    live, east = table(people=1, listed=True), guest("East")
    assert press(east) == press(east) == live.session
    live.visitor(east).send(do="leave")
    assert press(east) != live.session


def test_a_table_that_refuses_or_does_not_answer_leads_on_to_the_next(
    table, press, guest, monkeypatch
):
    locked, silent, willing = (table(listed=True).start() for _ in range(3))
    send = door.send_sync

    def send_too_late(session_id, command):
        assert isinstance(command, Sit)
        assert not connection.in_atomic_block
        locked.host.send(do="lock", on=1)
        if session_id == silent.session.pk:
            raise Unavailable("The table is not answering.")
        send(session_id, command)

    monkeypatch.setattr(door, "send_sync", send_too_late)
    assert press(guest("Newcomer")) == willing.session
    assert "Newcomer" in seated(willing.session)


def test_it_takes_a_post_for_a_game_that_exists(client):
    assert client.get("/play/president/anyone/").status_code == 405
    assert client.post("/play/chess/anyone/").status_code == 404
    assert not Player.objects.exists()


def test_a_site_can_turn_it_off_and_a_post_can_still_list_a_table(client, settings):
    settings.PUBLIC_PLAY = False
    assert client.post("/play/president/anyone/").status_code == 404
    assert "anyone/" not in client.get("/").text
    assert "on the front page" not in client.get("/tables/new/").text
    form = {"name": "North", "game": "president", "listed": "on"}
    session = table_at(client.post("/tables/new/", form))
    page = client.get(session.get_absolute_url()).text
    assert "on the front page" not in page
    setup = f"/t/{session.code}/setup/"
    assert "Saved." in client.post(setup, fields_in(page, setup) | {"rounds": 3}).text
    session.refresh_from_db()
    assert (session.listed, session.options) == (True, {"rounds": 3})


def test_two_who_left_their_own_tables_long_ago_meet(arrive, press, move_clock):
    old = []
    for name in ("North", "East"):
        old.append(arrive(name))
        old[-1].host.close()
        move_clock(hours=1)
    [new] = {press(live.host.player) for live in old}
    assert list(GameSession.objects.open()) == [new]


def test_older_tables_without_room_hide_no_newer_one(arrive, press, guest, monkeypatch):
    monkeypatch.setattr(offers, "MOST_CONSIDERED", 1)
    full = arrive("North", "abroasta")
    full.session.seats.update(fills_in=False)
    assert press(guest("East"), "abroasta") == press(guest("South"), "abroasta") != full.session


def test_a_numbered_guest_is_still_asked_for_a_name_among_friends(client, one_server):
    client.post("/play/president/anyone/")
    client.post("/tables/new/", {"game": "president", "name": "North"})
    assert Player.objects.get().name == "North"


def test_a_bot_that_made_way_does_not_win(arrive):
    north = arrive("North")
    east = arrive("East")
    north.finish_round([north.host, east.host])
    [gone] = north.session.seats.filter(state="left")
    assert gone.placings.get().place == 1
    north.finish_round([north.host, east.host])
    north.host.send(do="end")
    assert gone.name not in north.host.text("ending") + north.host.text("result")
    page = browser_of(north.host.player).get(f"/sessions/{north.session.pk}/")
    assert page.context["rows"][-1].seat == gone
