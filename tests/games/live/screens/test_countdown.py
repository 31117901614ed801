"""Whom the clock says that the table is waiting for, and until when."""


def clock(tab):
    keys = ("seats", "untimed", "seconds")
    return {key: values[0] for key in keys if any(values := tab.data("clock", key))}


def test_a_turn_is_counted_down_for_its_player(short_game):
    assert clock(short_game().host) == {"seats": "0", "seconds": "30"}


def test_an_idle_dealer_is_named_with_the_time_until_anyone_may_deal(venue, short_game):
    live = short_game()
    live.finish_round()
    other = next(tab for tab in live.tabs[1:] if tab.seat != live.game.turn)
    assert clock(other) == {"untimed": str(live.game.turn), "seconds": "30"}
    left = float(other.data("clock", "ends")[0]) - venue.time.now
    venue.wait(left - 0.1)
    assert "Deal now" not in other.text("actions")
    venue.wait(0.2)
    assert "Deal now" in other.text("actions")


def test_someone_alone_with_bots_is_awaited_with_no_time_at_all(table):
    live = table(people=1).start()
    live.play_until(lambda: live.game.turn == live.host.seat)
    assert clock(live.host) == {"untimed": str(live.host.seat), "seconds": "0"}


def test_nobody_is_awaited_while_the_table_is_paused(short_game):
    live = short_game()
    live.host.send(do="pause")
    assert clock(live.host) == {"seconds": "0"}
