"""Newcomers and leavers between President's rounds, and what the table says of them."""

import re
from dataclasses import replace

import pytest

from games.access.people import Person
from games.history.dashboard import load_page, sheet_rows
from games.history.records import record_of
from games.live.commands import Merge
from games.models import Club
from games.rules.cards import parse_cards
from games.rules.events import Deal
from games.rules.record import Record
from tests.games.live.handlers.test_seating import chairs

IN_SEAT_ORDER = ["AS AH AD", "KS KH KD", "QS QH QD", "3S 4S 5S"]
"""Each of the first three goes out on their first lead."""


def listed(tab):
    return re.findall(r"<bdi>([^<]*)</bdi>", tab.regions["result"].partition("</h2>")[2])


def play_in_seat_order(live):
    """Whoever can play their whole hand does, and the others pass."""
    while not live.game.between_rounds and not live.game.over:
        tab = next((tab for tab in live.tabs if tab.seat == live.game.turn), None)
        if tab is None or (tab.move("play", *tab.hand) and tab.move("pass")):
            live.venue.wait(0.5)


@pytest.fixture
def bot_comes_last(table):
    options = {"hand_size": 3, "exchange": True}
    return table(people=3, options=options).start(IN_SEAT_ORDER)


def test_a_newcomer_who_replaces_a_bot_in_last_place_is_the_lowest_normal(bot_comes_last, guest):
    live = bot_comes_last
    newcomer = live.visitor(guest("Newcomer"))
    newcomer.send(do="sit")
    play_in_seat_order(live)
    assert chairs(live) == listed(newcomer) == ["North", "East", "Newcomer", "South"]
    assert "South deals next" in newcomer.text("actions")
    assert "You are now in the last chair" in live.tabs[2].text("actions")

    live.tabs[2].move("deal")
    assert live.game.swaps[0].lower == live.tabs[2].seat
    live.finish_round([*live.tabs, newcomer])
    live.session.refresh_from_db()
    record = Record.parse(record_of(live.session).dumps().encode())
    assert record.outcome()["rounds"][-1]["order"] == list(live.game.order)


def test_a_bot_that_is_replaced_just_before_its_deal_does_not_deal(venue, bot_comes_last, guest):
    live = bot_comes_last
    play_in_seat_order(live)
    live.visitor(guest("Newcomer")).send(do="sit")
    venue.wait(19)
    assert live.host.goodbye is None
    assert live.tabs[2].move("deal") is None


def test_a_newcomer_who_replaces_a_leaver_in_last_place_is_the_lowest_normal(table, guest):
    live = table(options={"hand_size": 3}).start(IN_SEAT_ORDER)
    live.tabs.pop().send(do="leave")
    for name in ("Fifth", "Sixth"):
        live.visitor(guest(name)).send(do="sit")
    play_in_seat_order(live)
    assert chairs(live) == ["North", "East", "Fifth", "Sixth", "South"]


def test_two_newcomers_who_replace_the_last_two_are_both_above_the_last_chair(table, guest):
    live = table(people=2, options={"hand_size": 3}).start(IN_SEAT_ORDER)
    for name in ("Third", "Fourth"):
        live.visitor(guest(name)).send(do="sit")
    play_in_seat_order(live)
    assert chairs(live) == ["North", "Third", "Fourth", "East"]


def test_leaving_along_with_the_asshole_does_not_make_one_the_asshole(table):
    hands = [*IN_SEAT_ORDER[:3], "JS JH JD", "TS TH TD", IN_SEAT_ORDER[3]]
    live = table(people=6, options={"hand_size": 3}).start(hands)
    for tab in live.tabs[4:]:
        tab.send(do="leave")
    play_in_seat_order(live)
    assert live.session.rounds.get().placings.get(place=5).seat.name == "Seat 4"
    live.tabs[4].send(do="sit")
    assert chairs(live) == ["North", "East", "South", "Seat 4", "West"]


def test_the_new_order_follows_who_comes_and_goes(table):
    live = table(options={"hand_size": 3}).start(IN_SEAT_ORDER)
    play_in_seat_order(live)
    assert "You came last" in live.tabs[3].text("actions")
    live.tabs[1].send(do="leave")
    assert listed(live.host) == ["North", "South", "Otter", "West"]


def test_nobody_is_promised_a_deal_in_the_last_round(table, guest):
    live = table(options={"rounds": 1}).start()
    late = live.visitor(guest("Late"))
    assert "Take a seat" not in late.text("shortcuts")
    assert "Add a bot" not in live.host.text("roster")
    assert "This is the last round" in late.send(do="sit")
    assert "This is the last round" in live.host.send(do="add_bot", level="casual")
    live.tabs[1].send(do="leave")
    assert live.tabs[1].send(do="sit") is None


def test_the_last_screen_ranks_as_the_score_sheet_does(venue, table, monkeypatch):
    live = table(options={"hand_size": 3, "rounds": 2}).start(IN_SEAT_ORDER)
    play_in_seat_order(live)
    hands = tuple(
        parse_cards(hand.split()) for hand in ("AS AH AD", "JS JH JD", "3S 4S 5S", "QS QH QD")
    )
    monkeypatch.setattr(type(live.game), "_shuffle", lambda game, seat, chance: Deal(seat, hands))
    live.tabs[3].move("deal")
    play_in_seat_order(live)

    rows = sheet_rows(load_page(live.session, []), 2)
    assert [row.place for row in rows] == [1, 2, 3, 3]
    shown = live.host.regions["result"]
    assert re.findall(r'<li value="(\d+)"', shown) == ["1", "2", "3", "3"]
    assert listed(live.host) == [row.seat.name for row in rows]
    venue.restart()
    live.host.open()
    assert live.host.regions["result"] == shown


def test_abroastas_score_sheet_shares_a_place_between_equal_totals(duel):
    live = duel()
    live.finish_round()
    tied = replace(live.game, totals=(9, 9))
    live.room.progress = live.room.progress._replace(game=tied)
    live.host.reload()
    assert re.findall(r'class="rank">(\d+)', live.host.regions["result"]) == ["1", "1"]


def test_a_seat_at_a_leagues_table_is_not_handed_to_an_outsider(venue, table, guest):
    live = table(club=Club.objects.create(name="Fridays", is_public=True)).start()
    outsider = live.visitor(guest("Outsider"))
    live.tabs[1].close()
    venue.wait(21)
    assert "Hand to" not in live.host.text("roster")
    refusal = live.host.send(do="hand_back", seat=1, to=outsider.player.pk)
    assert refusal == "Outsider must join the league before they can have a seat."


def test_a_table_that_missed_a_ban_unseats_its_host_when_they_come_back(table):
    live = table(club=Club.objects.create(name="Fridays", is_public=True))
    live.host.player.memberships.all().delete()
    live.host.reload()
    assert live.host.send(do="start") == "Only the host can do that."
    assert live.room.table.names == ("East", "South", "West")
    assert live.tabs[1].send(do="start") is None


def test_logging_in_as_someone_who_is_playing_too_leaves_one_seat(venue, short_game):
    live = short_game()
    north, east = live.host.player, live.tabs[1].player
    venue.post(live.session.pk, Merge(north.pk, Person.of(east)))
    assert [seat.is_present for seat in live.session.seats.all()] == [False, True, True, True]
    assert "End the session" in live.tabs[1].text("controls")


def test_logging_in_as_someone_who_was_removed_gives_up_the_seat(venue, table):
    live = table()
    live.host.send(do="remove", seat=1, name="East")
    venue.post(live.session.pk, Merge(live.tabs[2].player.pk, Person.of(live.tabs[1].player)))
    assert live.room.table.names == ("North", "West")
