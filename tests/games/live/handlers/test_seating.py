import pytest

from games.access.people import Person
from games.live.commands import Merge, Refresh
from games.rules.record import Record


def chairs(live):
    return [live.room.table.names[seat] for seat in live.game.order]


def stored_seats(live):
    return [(seat.name, seat.state) for seat in live.session.seats.all()]


def test_seats_fill_and_close_up_in_the_waiting_room(table, guest):
    live = table(people=2)
    live.visitor(guest("South")).send(do="sit")
    live.host.send(do="add_bot", level="casual")
    live.tabs[1].send(do="leave")
    assert [name for name, _ in stored_seats(live)] == ["North", "South", "Otter"]
    assert "South" in live.host.text("waiting-roster")


@pytest.mark.parametrize(
    ("options", "most", "limit"), [({}, 16, "President"), ({"decks": 1}, 12, "one deck")]
)
def test_a_full_table_makes_room_for_a_person_only_by_dropping_a_bot(
    table, guest, options, most, limit
):
    live = table(people=most - 1, options=options)
    live.host.send(do="add_bot", level="casual")
    assert "table is full" in live.host.send(do="add_bot", level="casual")
    assert live.visitor(guest("Last")).send(do="sit") is None
    assert live.visitor(guest("Late")).send(do="sit") == f"The table is full: {limit} seats {most}."


def test_two_people_with_one_name_can_be_told_apart(table, guest):
    live = table(people=1)
    live.visitor(guest("North")).send(do="sit")
    assert live.room.table.names == ("North", "North 2")


def test_a_newcomer_waits_for_the_round_and_enters_as_the_lowest_normal(short_game, guest):
    live = short_game()
    newcomer = live.visitor(guest("Newcomer"))
    newcomer.send(do="sit")
    assert "dealt in after this round" in newcomer.text("banners")
    live.finish_round()
    assert chairs(live)[3] == "Newcomer"
    live.finish_round([*live.tabs, newcomer])
    assert live.session.rounds.last().placings.count() == 5


def test_leaving_on_ones_turn_does_not_stop_the_table_and_a_bot_fills_in(short_game):
    live = short_game()
    live.host.send(do="leave")
    live.finish_round()
    assert "North" not in chairs(live)
    assert stored_seats(live)[0] == ("North", "left")
    assert stored_seats(live)[4] == ("Otter", "seated")


def test_an_asshole_who_leaves_and_comes_back_is_still_the_asshole(short_game):
    live = short_game()
    live.finish_round()
    before = chairs(live)
    asshole = live.tabs[live.game.order[-1]]
    asshole.send(do="leave")
    assert "Otter" in chairs(live)
    asshole.send(do="sit")
    assert chairs(live) == before


def test_a_session_with_comings_and_goings_is_a_valid_record(table, guest):
    live = table(people=2).start()
    for name in ("Third", "Fourth", "Fifth"):
        live.tabs.append(live.visitor(guest(name)))
        live.tabs[-1].send(do="sit")
        live.tabs[0].send(do="leave")
        del live.tabs[0]
        live.finish_round()
    names = live.room.table.names
    record = Record("president", names, {}, live.events, latecomers=len(names) - 4)
    assert len(record.outcome()["rounds"]) == 3


def test_a_latecomer_to_abroasta_watches_and_a_leaver_can_return(duel, guest):
    live = duel()
    assert "play in the rematch" in live.visitor(guest("Late")).send(do="sit")
    live.host.send(do="leave")
    live.finish_round()
    assert live.host.send(do="sit") is None
    assert live.host.seat == 0


def test_the_host_hands_back_a_seat_whose_cookie_was_lost(venue, short_game, guest):
    live = short_game()
    again = live.visitor(guest("East"))
    again.send(do="sit")
    hand_back = {"do": "hand_back", "seat": 1, "to": again.player.pk}
    assert live.host.send(**hand_back) == "East is still connected."
    live.tabs[1].close()
    assert "only just dropped out" in live.host.send(**hand_back)
    venue.wait(21)
    assert "Hand to East" in live.host.text("roster")
    assert live.tabs[2].send(**hand_back) == "Only the host can do that."
    assert "came late" in live.host.send(**hand_back | {"to": live.host.player.pk})
    assert live.host.send(**hand_back) is None
    assert again.hand == ["4S", "5H", "KD"]
    assert live.session.seats.count() == 4


def test_a_seat_can_be_handed_back_to_someone_who_was_dealt_in_meanwhile(short_game, guest):
    live = short_game()
    live.tabs.pop(1).close()
    again = live.visitor(guest("East"))
    again.send(do="sit")
    live.finish_round()
    assert live.host.send(do="hand_back", seat=1, to=again.player.pk) is None
    assert live.session.seats.get(player=again.player).number == 1
    assert len(live.game.order) == 4


def test_a_seat_is_not_handed_to_someone_who_holds_cards(venue, short_game, guest):
    live = short_game(turn_seconds=None)
    late = live.visitor(guest("Late"))
    late.send(do="sit")
    live.finish_round()
    live.host.send(do="hurry")
    live.tabs[1].close()
    venue.wait(21)
    assert "holds no cards" in live.host.send(do="hand_back", seat=1, to=late.player.pk)


def test_a_watcher_sits_down_with_the_settings_that_they_last_saved(venue, table, guest):
    live, player = table(), guest("Old name")
    watcher = live.visitor(player)
    venue.post(live.session.pk, Refresh(Person.of(player)._replace(name="New", drink_limit=0)))
    watcher.send(do="sit")
    assert live.room.table.seats[-1].person.drink_limit == 0


def test_a_guest_who_logs_in_keeps_their_seat(venue, short_game, make_player):
    live = short_game()
    account = make_player("Account")
    venue.post(live.session.pk, Merge(live.host.player.pk, Person.of(account)))
    assert live.host.goodbye == 4001
    assert live.visitor(account).hand == ["3S", "9S", "9H"]
    live.session.refresh_from_db()
    assert live.session.host == account
