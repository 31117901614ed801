import pytest

from games.history.records import record_of
from games.models import GameSession, Placing
from tests.games.live.kit import LiveTable
from tests.games.views.site import address, ask_for_rematch, rematch, seated, table_at
from tests.guards.world import browser_of

GAMES = ["president", "abroasta"]


def test_in_president_a_newcomer_takes_a_bots_place_after_the_round(arrive):
    live, east = arrive("North"), arrive("East").host
    assert east.text("banners") == "You will be dealt in after this round."
    live.finish_round()
    live.play_until(lambda: east.hand)
    assert len(live.game.playing) == 4
    assert not Placing.objects.filter(seat__player=east.player).exists()


def test_abroasta_makes_way_for_a_new_game_and_nobody_inherits_a_score(arrive, venue):
    live, east = arrive("North", "abroasta"), arrive("East", "abroasta").host
    assert "a new game starts, with you in it" in east.text("banners")
    assert "Someone has come to play" in live.host.text("banners")
    live.play_until(lambda: live.game.racing)
    assert live.host.text("banners") == ""
    live.finish_round()
    live.session.refresh_from_db()
    assert (live.session.status, live.session.rounds.count()) == ("ended_early", 1)
    assert not Placing.objects.filter(seat__player=east.player).exists()
    assert "East" not in record_of(live.session).players
    assert all("A new game follows" in tab.text("banners") for tab in (live.host, east))

    assert "East" not in browser_of(live.host.player).get(f"/sessions/{live.session.pk}/").text

    again = rematch(venue, east)
    assert again.room.progress is None
    assert table_at(ask_for_rematch(live.host.player, live.session)) == again.session
    again.visitor(live.host.player)
    assert again.game.totals == (0, 0, 0, 0)
    assert seated(again.session) == ["East", "North", "Otter", "Badger"]
    assert arrive("South", "abroasta").session == again.session


def test_abroasta_among_four_people_is_not_broken_off_for_a_fifth(press, venue, guest):
    players = [guest(name) for name in "ABCD"]
    (session,) = {press(player, "abroasta") for player in players}
    live, fifth = LiveTable(venue, session, players), guest("E")
    assert "This game has started" in live.visitor(fifth).send(do="sit")
    assert press(fifth, "abroasta") != session


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_who_never_connects_loses_the_seat_and_ends_no_game(
    arrive, press, guest, venue, game
):
    live, east = arrive("North", game), guest("East")
    assert press(east, game) == live.session
    venue.wait(21)
    assert "East" not in seated(live.session)
    live.finish_round()
    assert not live.host.over
    assert press(east, game) == live.session
    venue.wait(11)
    assert "East" in seated(live.session)


def test_the_first_deal_waits_only_briefly_for_someone_who_never_connects(press, guest, venue):
    north = guest("North")
    session = press(guest("Ghost"))
    live = LiveTable(venue, press(north), [north])
    venue.wait(20)
    assert live.host.hand
    assert seated(session) == ["North", "Otter", "Badger", "Heron"]
    assert GameSession.objects.get().host == north


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("closes_tab", [False, True])
def test_a_first_player_who_does_nothing_cannot_hold_a_newcomer_up(arrive, venue, game, closes_tab):
    live = arrive("North", game)
    venue.wait(5)
    east = arrive("East", game).host
    if closes_tab:
        live.host.close()
    venue.wait_until(lambda: live.game.rounds == 1, limit=240)
    assert ("North" in seated(live.session)) != closes_tab
    if game == "abroasta":
        again = rematch(venue, east)
        venue.wait(20)
        assert (again.host.seat, again.game.seats) == (0, 4)
    else:
        venue.wait_until(lambda: east.hand, limit=30)


def test_nobody_pauses_or_changes_the_rules_on_a_stranger(arrive, guest, press, venue):
    live = arrive("North")
    assert live.host.send(do="pause") is None
    live.visitor(guest("East")).send(do="sit")
    assert not live.room.table.paused
    assert "only while you are alone" in live.host.send(do="pause")
    south = guest("South")
    setup = address("table_setup", press(south, "abroasta"))
    answer = browser_of(south).post(setup, {"limit": 1000, "four_of_clubs": "hand"})
    assert "it plays the usual rules" in answer.text


def test_a_rematch_starts_as_soon_as_the_last_awaited_player_declines(arrive, venue):
    live, east = arrive("North"), arrive("East").host
    live.host.send(do="end")
    again = rematch(venue, live.host)
    ask_for_rematch(east.player, live.session, decline="")
    assert again.host.hand


def test_whoever_finishes_alone_plays_on_with_others_if_there_are_any(arrive, venue):
    live = arrive("North")
    live.host.send(do="end")
    alone = rematch(venue, live.host)
    assert alone.host.hand
    alone.host.send(do="end")
    company = arrive("East").session
    taps = {table_at(ask_for_rematch(live.host.player, alone.session)) for _ in range(2)}
    assert taps == {company}
