import asyncio
from random import Random

import pytest

from games.live.commands import Act
from games.live.state.fairness import Handicap, RoundTrips
from games.rules.game import Move


def test_two_cards_for_two_piles_both_land(duel):
    live = duel()
    north, east = live.tabs
    north.move("lay", "AS")
    east.move("lay", "AD")
    seen = north.moment
    assert north.move("lay", "2S", moment=seen) is None
    assert east.move("lay", "2D", moment=seen) is None
    assert [pile.cards for pile in live.game.middle.piles] == [("AS", "2S"), ("AD", "2D")]


def test_of_two_cards_for_one_pile_one_comes_back_and_costs_nothing(venue, duel):
    live = duel()
    north, east = live.tabs
    north.move("lay", "AS")
    north.move("lay", "2S")
    venue.wait(0.3)
    assert east.move("lay", "2D", slot=2) == "Someone got there first."
    assert east.refusals[-1]["slot"] == "2"
    assert "2D" in east.hand
    assert east.move("lay", "3D") is None


def test_a_card_that_fitted_no_pile_locks_the_hand_and_tapping_does_not_prolong_it(venue, duel):
    north = duel().host
    assert north.move("lay", "9S") == "The 9♠ fits no pile."
    assert north.refusals[-1]["locked"] == "700"
    venue.wait(0.69)
    assert "Steady" in north.move("lay", "AS")
    venue.wait(0.02)
    assert north.move("lay", "AS") is None


def test_a_tap_takes_the_earliest_pile_and_a_drag_chooses(duel):
    live = duel()
    north, east = live.tabs
    east.move("lay", "AD")
    north.move("lay", "AS")
    north.move("lay", "2S", pile=1)
    north.move("lay", "2H")
    north.move("lay", "3H")
    assert [pile.cards[-1] for pile in live.game.middle.piles] == ["3H", "2S"]


def test_a_laid_card_leaves_its_gap(duel):
    north = duel().host
    slots = dict(zip(north.hand, north.data("hand", "slot"), strict=True))
    north.move("lay", "AS")
    del slots["AS"]
    assert dict(zip(north.hand, north.data("hand", "slot"), strict=True)) == slots


def test_mashing_every_card_loses_to_playing_attentively(venue, table):
    """The masher taps four cards a second; the other takes a whole second to find each."""
    live = table("abroasta", 2, options={"limit": 1000}).start()
    masher, attentive = live.tabs
    chance, finishers = Random(1), []
    for _ in range(7):
        live.play_until(lambda: live.game.racing)
        beats = 0
        while masher.phase == "race":
            masher.move("lay", chance.choice(masher.hand))
            beats = beats + 1 if attentive.cards_that_fit() else 0
            if beats == 4:
                beats = 0
                attentive.send(**attentive.next_move())
            venue.wait(0.25)
        finishers.append(live.game.finisher)
        live.finish_round()
    assert finishers.count(attentive.seat) > finishers.count(masher.seat)


@pytest.fixture
def slap(table):
    """Three players, at the moment when the finisher has slapped and two piles are left."""

    def slap(**setup):
        live = table("abroasta", 3, **setup)
        live.venue.wait(6)
        live.start_race().play_until(lambda: live.host.phase == "slap")
        live.play_until(lambda: len(live.host.free_piles()) == 2)
        return live, [tab for tab in live.tabs if tab.next_move()]

    return slap


def test_the_first_hand_has_the_pile_and_the_beaten_player_tries_another(venue, slap):
    live, (quick, slow) = slap()
    wanted, other = quick.free_piles()
    quick.move("slap", pile=wanted)
    venue.wait(0.04)
    assert "beat you by 40 ms" in slow.move("slap", pile=wanted)
    assert "by 40 ms" in "".join(live.host.places())
    slow.move("slap", pile=other)
    assert live.events[-1]["lost"] == 1
    assert live.game.rounds == 1


@pytest.mark.parametrize("round_trip", [0.15, 0.9])
@pytest.mark.parametrize("quicker_by", [0.02, -0.02])
def test_the_quicker_hand_wins_with_at_most_250_ms_of_credit(venue, slap, round_trip, quicker_by):
    live, (near, far) = slap(round_trips=[0, 0, round_trip])
    assert far.round_trip == round_trip
    pile = near.free_piles()[0]
    near.move("slap", pile=pile)
    venue.wait(min(round_trip, 0.25) - quicker_by)
    far.move("slap", pile=pile)
    venue.wait(0.3)
    assert live.game.middle.piles[pile].slapped_by == (far if quicker_by > 0 else near).seat


@pytest.mark.parametrize("quicker_by", [0.02, -0.02])
def test_a_delay_that_everyone_shares_uses_up_nobodys_credit(venue, slap, quicker_by):
    live, (near, far) = slap(round_trips=[0.2, 0.2, 0.35])
    pile = near.free_piles()[0]
    near.move("slap", pile=pile)
    venue.wait(0.15 - quicker_by)
    far.move("slap", pile=pile)
    venue.wait(0.3)
    assert live.game.middle.piles[pile].slapped_by == (far if quicker_by > 0 else near).seat
    assert live.room.race.handicap.slowest == pytest.approx(0.35)


def test_a_bad_line_takes_nothing_from_another_players_credit_and_no_hold_passes_half_a_second():
    handicap = Handicap.of({0: 0.24, 1: 0.6})
    assert handicap.slowest - handicap.hold(0) == pytest.approx(0.24)
    assert Handicap.of({0: 9, 1: 19}).slowest == 0.5


def test_the_time_that_a_pong_lay_unread_is_not_taken_for_distance(venue, table):
    live = table("abroasta", 2, round_trips=[0.03, 0.15])
    live.tabs[0].unread_for = 0.03
    venue.wait(30)
    assert live.start_race().room.race.handicap.hold(0) == pytest.approx(0.15)


def test_a_jittery_line_is_credited_with_its_usual_round_trip():
    trips = RoundTrips()
    for sent, took in enumerate([0.13, 0.17, 0.14, 0.16, 0.15, 0.9, 0.12]):
        trips.answer(trips.ask(sent), sent + took)
    assert trips.estimate == pytest.approx(0.15)


def test_a_table_on_one_network_feels_no_delay_whoever_is_watching(venue, table, guest):
    live = table("abroasta", 2, round_trips=[0.004, 0.004])
    live.visitor(guest("Far away")).round_trip = 0.2
    venue.wait(30)
    live.start_race()
    tab = next(tab for tab in live.tabs if tab.next_move())
    tab.send(**tab.next_move())
    venue.wait(0.0001)
    assert live.events[-1]["type"] == "lay"


def test_the_handicap_is_fixed_for_the_round_and_holds_deadlines_too(venue, table):
    live = table("abroasta", 2, round_trips=[0, 0.2])
    venue.wait(3)
    live.start().play_until(lambda: live.room.timers.deferred)
    venue.wait(live.room.timers.deferred.due - venue.time.now)
    live.tabs[1].round_trip = 0.01
    venue.wait(12.19)
    assert live.events[-1]["type"] == "go"
    venue.wait(0.02)
    assert live.events[-1]["by"] == "clock"
    assert live.room.race.handicap.hold(0) == pytest.approx(0.2)


def test_only_the_finisher_may_shout(slap):
    live, (other, _) = slap()
    assert "Only whoever ran out" in other.send(do="shout")
    assert live.tabs[live.game.finisher].send(do="shout") is None
    assert [s["text"] for s in other.signals if s["name"] == "shout"] == ["Abroasta!"]


@pytest.fixture
def race_just_over(table):
    live = table("abroasta", 3).start_race()
    live.play_until(lambda: live.host.phase == "slap")
    finisher = live.tabs[live.game.finisher]
    return live, finisher, *(tab for tab in live.tabs if tab is not finisher)


def test_drumming_on_a_pile_loses_to_an_honest_reaction(venue, race_just_over):
    live, finisher, drummer, honest = race_just_over
    for tenth in range(12):
        if tenth == 5:
            finisher.move("slap", pile=0)
        if tenth == 9:
            honest.move("slap", pile=1)
        drummer.move("slap", pile=1)
        venue.wait(0.1)
    assert live.game.middle.piles[1].slapped_by == honest.seat
    assert drummer.move("slap", pile=2) is None


def test_slaps_that_arrive_during_a_stall_are_judged_in_order(venue, race_just_over):
    live, _, first, second = race_just_over
    runner = venue.tables.runners[live.session.pk]
    venue.time.now += 5.05
    for tab in (first, second):
        runner.post(Act(tab.viewer.person, Move("slap", pile=0), tab.moment), tab.viewer)
    venue.time.now += 0.3
    venue.run(asyncio.sleep(0))
    assert [tab.goodbye for tab in live.tabs] == [None] * 3
    assert len(second.refusals) == 1


def test_a_restart_in_mid_race_measures_the_connections_again(venue, table):
    live = table("abroasta", 2, round_trips=[0, 0.15]).start_race()
    venue.restart()
    for tab in live.tabs:
        tab.open()
    venue.wait(1)
    assert live.room.race.handicap.hold(0) == pytest.approx(0.15)
