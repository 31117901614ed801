"""The second tap of a double tap changes nothing, and raises no alarm."""

import pytest


@pytest.mark.parametrize(
    "command",
    [
        {"do": "start"},
        {"do": "leave"},
        {"do": "end"},
        {"do": "sit"},
        {"do": "remove", "seat": 1, "name": "East"},
    ],
    ids=lambda command: command["do"],
)
def test_in_the_waiting_room(table, command):
    live = table()
    live.host.send(**command)
    after_one = live.room.table, live.events
    live.host.send(**command)
    assert (live.room.table, live.events) == after_one
    assert all("stale" in refusal for refusal in live.host.refusals)


def test_remove_spares_the_namesake_who_moves_up(table, guest):
    live = table(people=2)
    live.visitor(guest("East")).send(do="sit")
    who = int(live.host.data("waiting-roster", "who")[0])
    for _ in range(2):
        live.host.send(do="remove", seat=1, name="East", who=who)
    assert live.room.table.names == ("North", "East")


def test_cheers_answers_one_order(short_game):
    live = short_game()
    live.finish_round()
    president, vice, _, last = (live.tabs[seat] for seat in live.game.order)
    for tab in (president, vice):
        tab.move("drink", target=last.seat)
    [seat], [name] = last.data("banners", "seat"), last.data("banners", "name")
    for _ in range(2):
        last.send(do="acknowledge", seat=int(seat), name=name)
    assert f"{vice.player.name} orders you a drink" in last.text("banners")


def test_skipping_ahead(table):
    hands = ["AS AH AD", "3S 4S 5S", "3H 4H 5H", "3D 4D 5D"]
    live = table(people=1, options={"hand_size": 3}).start(hands)
    live.play_until(lambda: live.game.is_out(0))
    for _ in range(2):
        live.host.send(do="skip")
    assert live.game.rounds == 1
    assert "stale" in live.host.refusals[-1]


def test_handing_a_seat_back(venue, short_game, guest):
    live = short_game()
    again = live.visitor(guest("East"))
    live.tabs[1].close()
    venue.wait(21)
    for _ in range(2):
        live.host.send(do="hand_back", seat=1, to=again.player.pk)
    assert again.seat == 1
    assert ["stale" in refusal for refusal in live.host.refusals] == [True]


def test_a_bot_is_added_once_for_each_look_at_the_roster(table):
    live = table(people=1)
    for names in (("North", "Otter"), ("North", "Otter", "Badger")):
        shown = int(live.host.data("waiting-roster", "bots")[0])
        for _ in range(2):
            live.host.send(do="add_bot", level="casual", bots=shown)
        assert live.room.table.names == names


def test_a_bot_is_added_once_when_it_takes_a_fill_ins_place(table):
    live = table(people=3, options={"hand_size": 3}).start()
    live.finish_round()
    shown = int(live.host.data("roster", "bots")[0])
    for _ in range(2):
        live.host.send(do="add_bot", level="casual", bots=shown)
    assert len(live.game.order) == 4
