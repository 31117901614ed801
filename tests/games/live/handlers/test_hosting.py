from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Club, GameSession
from games.tasks import end_abandoned_tables


def status(live):
    live.session.refresh_from_db()
    return live.session.status


@pytest.mark.parametrize(
    "command",
    [
        {"do": "start"},
        {"do": "end"},
        {"do": "add_bot", "level": "casual"},
        {"do": "remove", "seat": 2, "name": "South"},
    ],
)
def test_only_the_host_runs_the_table(table, command):
    live = table()
    assert live.tabs[1].send(**command) == "Only the host can do that."
    assert live.host.send(**command) is None


def test_starting_short_handed_fills_the_seats_with_bots(table):
    live = table(people=2)
    assert "Start with 2 bots" in live.host.text("waiting-controls")
    live.start()
    assert [seat.bot for seat in live.session.seats.all()] == ["", "", "casual", "casual"]
    assert live.host.send(do="start") == "The game has already started."


def test_a_hand_too_large_for_the_table_is_refused_at_the_start(table):
    live = table(people=5, options={"hand_size": 13})
    assert "do not suit 5 players" in live.host.send(do="start")
    assert status(live) == "waiting"


def test_anyone_can_hold_on_at_a_private_table_and_the_clock_stands_still(venue, short_game):
    live = short_game()
    venue.wait(25)
    live.tabs[2].send(do="pause")
    venue.wait(100)
    assert live.host.move("play", "3S") == "The table is paused."
    live.tabs[3].send(do="resume")
    venue.wait(4.9)
    assert len(live.events) == 1
    venue.wait(0.2)
    assert live.events[-1]["by"] == "clock"


def test_only_the_host_pauses_a_listed_table_and_nobody_pauses_a_race(short_game, duel):
    assert short_game(listed=True).tabs[1].send(do="pause") == "Only the host can do that."
    assert "Nobody can pause a race" in duel().host.send(do="pause")


def test_a_removed_player_is_shown_out_and_cannot_come_back(short_game):
    live = short_game()
    east = live.tabs[1]
    live.host.send(do="remove", seat=1, name="East")
    assert east.goodbye == 4001
    east.open()
    assert (east.goodbye, east.frames) == (4001, [])
    assert live.session.seats.get(number=1).removed


def test_a_double_tap_on_remove_does_not_remove_the_next_person(table):
    live = table()
    live.host.send(do="remove", seat=1, name="East")
    assert live.host.send(do="remove", seat=1, name="East") == "They have already gone."


def test_hosting_passes_on_when_the_host_leaves_or_stays_away(venue, short_game):
    live = short_game()
    live.host.send(do="leave")
    assert "End the session" in live.tabs[1].text("controls")
    live.tabs[1].close()
    venue.wait(21)
    assert "End the session" in live.tabs[2].text("controls")


def test_ending_an_open_ended_session_finishes_it_without_the_unfinished_round(short_game):
    live = short_game()
    live.finish_round()
    live.play_until(lambda: not live.game.between_rounds)
    live.host.send(do="end")
    assert (status(live), live.session.rounds.count()) == ("finished", 1)
    assert live.tabs[1].move("pass") == "The session is over."


def test_a_session_ends_when_its_last_person_leaves(table):
    live = table("abroasta", 1).start()
    live.host.send(do="leave")
    assert status(live) == "ended_early"


@pytest.fixture
def club_game(table):
    return table(club=Club.objects.create(name="Fridays")).start()


def test_at_a_clubs_table_ending_early_takes_a_majority(club_game):
    north, east, south, west = club_game.tabs
    for tab in (north, north, east):
        tab.send(do="end")
    assert "2 of the 3 votes needed" in west.text("banners")
    east.send(do="withdraw")
    south.send(do="end")
    assert status(club_game) == "playing"
    west.send(do="end")
    assert status(club_game) == "ended_early"


def test_votes_are_counted_again_when_someone_leaves(club_game):
    north, east, south, _ = club_game.tabs
    north.send(do="end")
    east.send(do="end")
    south.send(do="leave")
    assert status(club_game) == "ended_early"


def test_a_clubs_table_takes_no_outsider_and_no_bot_in_mid_game(club_game, guest):
    outsider = club_game.visitor(guest("Outsider"))
    assert "Take a seat" not in outsider.text("shortcuts")
    assert "Join the league" in outsider.send(do="sit")
    assert "only an organiser" in club_game.host.send(do="add_bot", level="expert")


def test_at_a_clubs_table_an_organiser_needs_no_vote(club_game, guest):
    organiser = guest("Organiser")
    club_game.session.club.memberships.create(player=organiser, role="organiser")
    club_game.host.send(do="remove", seat=1, name="East")
    assert club_game.tabs[1].goodbye is None
    club_game.visitor(organiser).send(do="remove", seat=1, name="East")
    assert club_game.tabs[1].goodbye == 4001


def test_a_table_that_nobody_has_visited_for_12_hours_ends(venue, table):
    old, recent = table().start(), table().start()
    venue.restart()
    for live, hours in ((old, 12.1), (recent, 11.9)):
        last_seen = timezone.now() - timedelta(hours=hours)
        GameSession.objects.filter(pk=live.session.pk).update(attended_at=last_seen)
    end_abandoned_tables()
    assert (status(old), status(recent)) == ("abandoned", "playing")
    assert old.events[-1]["type"] == "end"
