import threading

import pytest

from games import signals
from games.live.journal import announcing, committing
from games.live.journal.announcing import Announcer, announcer
from games.models import Placing


def test_a_move_is_stored_and_shown_to_everyone(short_game):
    live = short_game()
    assert live.host.move("play", "9S", "9H") is None
    assert live.events[-1]["cards"] == ["9S", "9H"]
    for tab in live.tabs:
        assert "Needs two cards higher than 9" in tab.text("caption")
    assert live.host.hand == ["3S"]


def test_a_double_tap_on_pass_passes_once(venue, short_game):
    live = short_game()
    north, east, south, west = live.tabs
    north.move("play", "3S")
    tap = {"do": "move", "move": "pass", "moment": east.moment}
    east.send(**tap)
    south.move("play", "6S")
    west.move("pass")
    north.move("pass")
    assert live.game.turn == east.seat
    assert "Too late" in east.send(**tap)
    assert [e["seat"] for e in live.events if e["type"] == "pass"] == [1, 3, 0]


@pytest.mark.parametrize(
    ("seat", "move", "cards", "reason"),
    [
        (1, "play", ["4S"], "It is not your turn."),
        (0, "play", ["AS"], "You can only play cards that you hold."),
        (0, "play", ["3S", "9S"], "Play one to four cards of one rank."),
        (0, "play", [], "Play one to four cards of one rank."),
        (0, "pass", [], "You lead this trick, so you cannot pass."),
        (0, "slap", [], "That is not a move in President."),
        (3, "deal", [], "The cards are already dealt."),
    ],
)
def test_an_illegal_move_is_explained_and_changes_nothing(short_game, seat, move, cards, reason):
    live = short_game()
    game, frames = live.game, len(live.tabs[2].frames)
    assert live.tabs[seat].move(move, *cards) == reason
    assert live.game is game
    assert len(live.events) == 1
    assert len(live.tabs[2].frames) == frames


def test_a_spectator_cannot_move(short_game, guest):
    live = short_game()
    assert live.visitor(guest("Watcher")).move("play", "3S") == "You are watching, not playing."


@pytest.mark.parametrize("last_card", ["2S", "AS"])
def test_when_the_tricks_winner_went_out_the_next_player_leads(venue, table, last_card):
    hands = [f"KS KH {last_card}", "4S 5H 6D", "6S 7H 8D", "8S 9H TD"]
    live = table(options={"hand_size": 3}).start(hands)
    north, east = live.tabs[:2]
    for cards in (["KS", "KH"], [last_card]):
        north.move("play", *cards)
        for tab in live.tabs[1:] if cards != ["2S"] else ():
            assert tab.move("pass") is None
        venue.wait(2)
    assert east.text("actions").startswith("Your lead")


def test_the_sweep_waits_until_all_have_seen_the_winning_play(venue, short_game):
    live = short_game()
    live.host.move("play", "9S", "9H")
    for tab in live.tabs[1:]:
        tab.move("pass")
    live.tabs[3].move("sweep")
    venue.wait(0.69)
    assert "North takes the trick" in live.host.text("caption")
    venue.wait(0.02)
    assert live.events[-1].keys() == {"type", "seat", "at"}
    assert "North leads" in live.host.text("caption")


def test_each_round_is_kept_as_hierarchy_history(table):
    live = table(options={"rounds": 3}).start()
    live.play_until(lambda: live.host.over)
    live.session.refresh_from_db()
    assert live.session.status == "finished"
    assert live.session.rounds.count() == 3
    last = Placing.objects.filter(round__number=3)
    assert [p.seat.number for p in last] == list(live.game.order)
    assert [p.title for p in last] == ["president", "vice_president", "normal", "asshole"]


def test_the_end_of_a_round_and_of_a_session_are_announced_once_committed(table):
    heard = []

    def listen(signal, session_id=None, session_ids=(), **kwargs):
        placings = Placing.objects.filter(round__session__in=session_ids or [session_id])
        heard.append((signal, placings.count()))

    signals.rounds_finished.connect(listen)
    signals.session_ended.connect(listen)
    live = table(options={"rounds": 1}).start()
    live.finish_round()
    announcer.wait_for_announcements()
    assert heard == [(signals.rounds_finished, 4), (signals.session_ended, 4)]


def test_rounds_that_end_while_the_announcer_rests_are_announced_together(table, monkeypatch):
    heard = []

    def listen(session_ids, **kwargs):
        heard.append(session_ids)

    monkeypatch.setattr("games.live.journal.announcing.SECONDS_OF_REST", 600)
    signals.rounds_finished.connect(listen)
    first, *others = (table().start() for _ in range(3))
    first.finish_round()
    announcer.wait_for_announcements()
    for live in others:
        live.finish_round()
    announcer.wait_for_announcements()
    assert heard == [[first.session.pk], [live.session.pk for live in others]]


def test_rounds_are_not_announced_while_play_takes_the_whole_core(table, monkeypatch):
    used, heard, told = iter([0, 0.9, 1, 1.9, 2, 2.1]), [], threading.Event()

    def listen(session_ids, **kwargs):
        heard.append(list(used))
        told.set()

    busy = Announcer(cpu_time=lambda: next(used) * announcing.SECONDS_OF_REST)
    busy._rests_until = float("inf")
    monkeypatch.setattr(announcing, "SECONDS_OF_REST", 1e-6)
    monkeypatch.setattr(committing, "announcer", busy)
    signals.rounds_finished.connect(listen)
    table().start().finish_round()
    assert told.wait(30)
    busy.wait_for_announcements()
    assert heard == [[]]


def test_one_person_can_play_either_game_with_bots_to_its_end(table):
    for game, options in [("president", {"rounds": 2}), ("abroasta", {"limit": 30})]:
        live = table(game, 1, options=options).start()
        live.play_until(lambda live=live: live.host.over)
        assert {event.get("by") for event in live.events} >= {None, "bot"}
        assert not Placing.objects.filter(stood_in=True).exists()


def test_someone_alone_with_bots_can_skip_ahead_once_out(table):
    hands = ["AS AH AD", "4S 5H 6D", "6S 7H 8D", "8S 9H TD"]
    live = table(people=1, options={"hand_size": 3}).start(hands)
    assert "once you are out" in live.host.send(do="skip")
    live.host.move("play", "AS", "AH", "AD")
    assert live.host.send(do="skip") is None
    assert live.host.text("result").startswith("The new order North")
