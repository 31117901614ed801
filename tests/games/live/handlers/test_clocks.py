import pytest

from games.models import Placing


def last_move(live):
    event = live.events[-1]
    return event["type"], event["seat"], event.get("by")


@pytest.mark.parametrize("seconds", [15, 30, 60])
def test_the_clock_leads_the_lowest_card_and_then_passes(venue, short_game, seconds):
    live = short_game(turn_seconds=seconds)
    venue.wait(seconds - 0.1)
    assert len(live.events) == 1
    venue.wait(0.2)
    assert last_move(live) == ("play", 0, "clock")
    assert live.events[-1]["cards"] == ["3S"]
    venue.wait(seconds)
    assert last_move(live) == ("pass", 1, "clock")


def test_a_table_can_do_without_a_turn_clock(venue, short_game):
    live = short_game(turn_seconds=None)
    venue.wait(300)
    assert len(live.events) == 1


def test_someone_alone_with_bots_has_no_turn_clock(venue, table):
    live = table(people=1).start()
    venue.wait(300)
    assert live.game.turn == 0
    assert "clock" not in {event.get("by") for event in live.events}


def test_a_clock_that_begins_late_gives_the_whole_time(venue, table, guest):
    live = table(people=1).start()
    venue.wait(300)
    live.visitor(guest("Friend")).send(do="sit")
    venue.wait(29)
    assert "clock" not in {event.get("by") for event in live.events}
    venue.wait(1.1)
    assert last_move(live)[1:] == (0, "clock")


def test_refused_taps_and_orders_move_no_clock(venue, short_game):
    live = short_game()
    for _ in range(29):
        venue.wait(1)
        live.host.move("pass")
        live.host.move("drink", target=0)
    venue.wait(1.1)
    assert last_move(live) == ("play", 0, "clock")


def test_two_turns_by_the_clock_bring_a_stand_in_until_the_player_taps(venue, table):
    live = table().start()
    idler, *others = live.tabs
    live.play_until(lambda: "A bot is playing for you" in idler.text("banners"), others)
    assert [e["by"] for e in live.events if e["seat"] == 0 and e["type"] in ("play", "pass")] == [
        "clock"
    ] * 2
    live.finish_round(others)
    assert [p.seat.number for p in Placing.objects.filter(stood_in=True)] == [0]
    idler.send(do="return")
    assert idler.text("banners") == ""


def test_a_bot_stands_in_for_someone_disconnected_for_20_seconds(venue, short_game):
    live = short_game(turn_seconds=None)
    live.host.close()
    venue.wait(19.9)
    assert len(live.events) == 1
    venue.wait(2)
    assert last_move(live) == ("play", 0, "bot")
    live.host.open()
    assert not live.room.bot_moves_for(0)


def test_a_socket_that_stops_answering_is_dropped(venue, short_game):
    live = short_game()
    live.host.answers_pings = False
    venue.wait(31)
    assert live.host.goodbye == 4000
    assert "Not connected" in live.tabs[1].regions["seat-0"]


def test_an_empty_table_pauses_and_its_clocks_start_afresh(venue, short_game, guest):
    live = short_game()
    watcher = live.visitor(guest("Watcher"))
    venue.wait(25)
    for tab in live.tabs:
        tab.close()
    venue.wait(600)
    assert "waiting for its players" in watcher.text("banners")
    live.host.open()
    venue.wait(29)
    assert len(live.events) == 1
    venue.wait(1.1)
    assert live.events[1]["by"] == "clock"


def test_an_idle_runner_stops_and_starts_again_on_demand(venue, short_game):
    live = short_game()
    for tab in live.tabs:
        tab.close()
    venue.wait(61)
    assert venue.tables.runners == {}
    live.host.open()
    assert live.host.hand == ["3S", "9S", "9H"]


def test_at_a_private_table_the_deal_waits_for_the_dealer_until_the_host_hurries(venue, short_game):
    live = short_game()
    live.finish_round()
    venue.wait(29)
    assert live.tabs[1].send(do="hurry") == "Only the host can do that."
    venue.wait(81)
    assert live.game.between_rounds
    live.host.send(do="hurry")
    assert last_move(live) == ("deal", live.game.order[-1], "clock")


def test_after_half_a_minute_any_player_may_hurry_the_deal(venue, short_game):
    live = short_game()
    live.finish_round()
    other = next(tab for tab in live.tabs[1:] if tab.seat != live.game.turn)
    venue.wait(31)
    assert "Deal now" in other.text("actions")
    assert other.send(do="hurry") is None


def test_a_stand_in_that_only_sweeps_has_not_played_for_anyone(table):
    hands = ["3S 3H 3D", "4S 5H 6D", "6S 7H 8D", "AS AH AD"]
    live = table(options={"hand_size": 3}).start(hands)
    north, east, south, west = live.tabs
    north.move("play", "3S", "3H", "3D")
    east.move("pass")
    south.move("pass")
    west.move("play", "AS", "AH", "AD")
    west.send(do="leave")
    live.finish_round()
    assert ("sweep", "bot") in [(event["type"], event.get("by")) for event in live.events]
    assert not Placing.objects.filter(stood_in=True).exists()


def test_an_automatic_pass_does_not_send_the_stand_in_away(short_game):
    live = short_game()
    live.host.move("play", "3S")
    east = live.tabs[1]
    live.room.presence.clock_moved_for(east.player.pk, idle_after=1)
    assert east.move("pass", automatic=True) is None
    assert live.events[-1].keys() == {"type", "seat", "at"}
    assert "A bot is playing for you" in east.text("banners")


def test_at_a_listed_table_the_deal_takes_20_seconds(venue, short_game):
    live = short_game(listed=True)
    live.finish_round()
    venue.wait(19.9)
    assert live.game.between_rounds
    venue.wait(0.2)
    assert not live.game.between_rounds


def test_ready_and_go_are_done_for_the_slow_and_go_comes_after_a_count(venue, table):
    live = table("abroasta", 3).start()
    venue.wait(20.1)
    assert [(e["type"], e["by"]) for e in live.events[1:]] == [("ready", "clock")] * 2
    venue.wait(22.8)
    assert live.host.hand == []
    venue.wait(0.2)
    assert live.events[-1]["type"] == "go"
    assert len(live.host.hand) == 17


def test_whoever_holds_the_card_everyone_needs_gets_a_hint_and_then_a_stand_in(venue, duel):
    live = duel()
    north, east = live.tabs
    for card in "A23456789TJQK":
        north.move("lay", card + "S")
    for card in "A23456789TJQK":
        north.move("lay", card + "H")
        if card == "Q":
            break
    east.move("lay", "KC")
    assert north.cards_that_fit() == []
    venue.wait(6.1)
    assert "Psst" in east.text("actions")
    assert "fits" in east.regions["hand"]
    assert "Psst" not in north.text("actions")
    venue.wait(6)
    assert last_move(live) == ("lay", 1, "clock")
    venue.wait(5)
    assert last_move(live) == ("lay", 1, "bot")


def test_slow_hands_get_a_random_pile_after_5_seconds_and_then_8(venue, table):
    live = table("abroasta", 3).start_race()
    live.play_until(lambda: live.host.phase == "slap")
    free = []
    for seconds in (4.9, 0.2, 7.8, 0.2):
        venue.wait(seconds)
        free.append(len(live.game.middle.free_piles))
    assert free == [3, 2, 2, 0]


def test_stand_ins_do_not_play_on_for_a_table_of_forgotten_tabs(venue, table):
    live = table("abroasta", 1, options={"limit": 1000}).start()
    venue.wait(900)
    assert live.game.rounds == 1
