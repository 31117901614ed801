from datetime import date
from random import Random

import pytest
from django.test import Client

from accounts.merging import merge_players
from config.status.checks import open_tables
from config.status.findings import Level
from games.daily import par
from games.daily.attempts import begin
from games.daily.days import deals_of, today
from games.daily.tasks import set_pars
from games.history.records import record_of
from games.history.tasks import count_round_stats
from games.models import Attempt, DealSet, GameSession
from games.tasks import end_abandoned_tables
from leagues.models import Line, Result
from leagues.tasks import catch_up


def deals_in(events):
    return [event["hands"] for event in events if event["type"] == "deal"]


def plays_in(events):
    moves = [each for each in events if each["type"] in ("play", "pass")]
    return [(each["seat"], each.get("cards")) for each in moves]


def test_the_same_play_meets_the_same_cards_and_answers_whatever_else_happens(daily, venue):
    first = daily("North").play()
    second = daily("East").play(2)
    venue.restart()
    venue.tables.chance = Random(99)
    second.host.open()
    second.play_until(lambda: second.game.over)
    assert len(deals_in(first.events)) == 5
    assert deals_in(first.events) == deals_in(second.events)
    assert plays_in(first.events) == plays_in(second.events)
    assert record_of(first.session).outcome()["over"]


def test_the_expert_holds_the_visitors_cards_and_meets_their_bots(daily, monkeypatch):
    monkeypatch.setattr(par, "LEVEL", "expert")
    live = daily().play()
    set_pars()
    set_pars()
    expert = Attempt.objects.get(player=None).session
    events = list(expert.events.values_list("data", flat=True))
    assert deals_in(events) == deals_in(live.events)
    levels = [list(each.seats.values_list("bot", flat=True)) for each in (expert, live.session)]
    assert levels[0] == ["expert", *levels[1][1:]]
    assert record_of(expert).outcome()["over"]


def test_deals_follow_from_the_secret_and_the_date(db, settings):
    def seed(day):
        DealSet.objects.all().delete()
        return deals_of(day).seed

    first = seed(date(2027, 1, 1))
    assert seed(date(2027, 1, 1)) == first != seed(date(2027, 1, 2))
    settings.SECRET_KEY = "another"
    assert seed(date(2027, 1, 1)) != first


def test_a_new_secret_does_not_change_a_day_that_has_begun(db, settings):
    first = deals_of(today()).seed
    settings.SECRET_KEY = "another"
    assert deals_of(today()).seed == first


def test_a_stranger_becomes_a_guest_and_every_tap_leads_to_the_one_table(db):
    browser = Client()
    tables = {browser.post("/daily/").url for _ in range(3)}
    assert tables == {Attempt.objects.get(player__kind="guest").session.get_absolute_url()}
    assert "ws-connect" in browser.get(tables.pop()).text
    assert "Carry on with your deals" in browser.get("/daily/").text


def test_two_requests_at_once_get_one_table(make_player):
    player = make_player("North")
    assert begin(player) == begin(player)
    assert GameSession.objects.count() == 1


def test_giving_up_gives_no_other_attempt(daily):
    live = daily().play(1).give_up()
    assert live.browser.post("/daily/").url == "/daily/"
    live.browser.post(f"/t/{live.session.code}/rematch/")
    assert live.player.seats.count() == 1
    assert "Play today" not in live.browser.get("/daily/").text


def test_the_next_day_brings_other_deals(daily, move_clock):
    first = daily().give_up()
    move_clock(days=1)
    assert deals_in(daily(first.player).events) != deals_in(first.events)


def test_one_begun_before_midnight_can_be_finished_just_after(daily, move_clock):
    live = daily().play(4)
    move_clock(hours=12, minutes=10)
    assert live.browser.post("/daily/").url == live.session.get_absolute_url()
    live.play()
    assert "Streak: 1 day" in live.browser.get("/daily/").text
    assert live.browser.post("/daily/").url not in ("/daily/", live.session.get_absolute_url())


def test_a_table_that_is_left_waits_all_day(daily, move_clock, venue):
    move_clock(hours=-11)
    live = daily()
    live.host.close()
    for hours, is_ended in ((22, False), (1.1, False), (0.2, True)):
        move_clock(hours=hours)
        end_abandoned_tables()
        live.session.refresh_from_db()
        assert bool(live.session.ended_at) == is_ended
        assert open_tables().level == Level.GOOD


@pytest.mark.parametrize("how", ["close", "end", "leave"])
def test_someone_who_is_out_keeps_that_place_however_they_go(daily, how):
    live = daily()
    live.play_until(lambda: live.game.is_out(0))
    deal, place = live.game.rounds + 1, len(live.game.out)
    live.host.close() if how == "close" else live.host.send(do=how)
    assert live.player.seats.get().placings.get(round__number=deal).place == place


@pytest.mark.parametrize(
    "command",
    [
        {"do": "hint"},
        {"do": "add_bot", "level": "casual"},
        {"do": "remove", "seat": 1, "name": "Otter"},
        {"do": "start"},
    ],
)
def test_there_are_no_hints_and_the_table_cannot_be_changed(daily, command):
    live = daily()
    seats = live.room.table.seats
    assert live.host.send(**command)
    assert live.room.table.seats == seats
    assert 'data-do="hint"' not in "".join(live.host.frames)


def test_nobody_at_the_table_wins_it(daily):
    live = daily().play()
    assert live.host.text("ending") == ""
    assert live.host.text("result").startswith("How deal 5 ended")
    assert live.browser.get(f"/sessions/{live.session.pk}/").context["podium"] is None


def test_it_is_in_no_result_or_list_of_sessions(daily):
    live = daily().play()
    catch_up()
    assert not Result.objects.exists()
    assert not Line.objects.exists()
    page = live.browser.get(f"/players/{live.player.pk}/sessions/").text
    assert f"/sessions/{live.session.pk}/" not in page


def test_a_guest_who_signs_up_keeps_their_attempt(attempt, guest, make_player):
    mine, account = attempt(guest("North"), [1] * 5), make_player("North")
    merge_players(mine.player, account)
    assert account.attempts.get() == mine


def test_of_two_attempts_that_turn_out_to_be_one_players_the_first_begun_stands(
    attempt, guest, make_player
):
    account = make_player("North")
    first, better = begin(account), attempt(guest("North"), [1] * 5)
    unfinished = begin(guest("North"))
    for later in (better, unfinished):
        merge_players(later.player, account)
        assert account.attempts.get() == first
    assert list(GameSession.objects.open()) == [first.session]


def test_a_host_can_turn_it_off(db, settings):
    settings.DAILY_DEAL = False
    assert Client().get("/daily/").status_code == Client().post("/daily/").status_code == 404
    assert "/daily/" not in Client().get("/").text


def test_looking_back_speaks_of_deals_and_places_and_of_no_title(daily):
    north = daily().play()
    count_round_stats(north.session.pk)
    page = north.browser.get(f"/sessions/{north.session.pk}/").text
    assert all(words in page for words in ("Deal by deal", "Replay deal 5", "Tricks won", "4th"))
    assert not any(words in page for words in ("Asshole", "Vice President", "Round 1", "Orders"))
