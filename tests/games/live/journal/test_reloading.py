"""The journal is the truth: whatever was shown comes back after a reload or a restart."""

import pytest
from django.db import OperationalError

from games.live.journal import loading, storing
from games.live.screens.audience import Audience
from tests.frames import Screen

MOMENTS = {
    "trick": ("president", lambda live: len(live.game.trick.plays) == 2),
    "between rounds": ("president", lambda live: live.game.rounds == 2),
    "race": ("abroasta", lambda live: live.game.laid == 9),
    "slap": (
        "abroasta",
        lambda live: len(live.host.free_piles()) == 3 and live.host.phase == "slap",
    ),
    "score sheet": ("abroasta", lambda live: live.game.rounds == 2),
}


@pytest.fixture(params=MOMENTS)
def midway(request, table):
    game, reached = MOMENTS[request.param]
    live = table(game).start()
    live.play_until(lambda: reached(live))
    return live


def seen(tab):
    return {region: html for region, html in tab.regions.items() if region != "clock"}


def test_a_reload_and_a_restart_give_the_same_seat_hand_and_prompt(venue, midway):
    before = [seen(tab) for tab in midway.tabs]
    for tab in midway.tabs:
        tab.reload()
    assert [seen(tab) for tab in midway.tabs] == before

    venue.restart()
    for tab in midway.tabs:
        tab.open()
    assert [seen(tab) for tab in midway.tabs] == before
    midway.finish_round()


@pytest.mark.parametrize("game", ["president", "abroasta"])
def test_after_every_move_the_journal_replays_to_the_live_state_and_screen(table, game):
    live = table(game).start()

    def checked():
        assert loading.load(live.session.pk).progress == live.room.progress
        for tab, frame in zip(live.tabs, Audience([]).frames(live.room).values(), strict=True):
            fresh = Screen()
            fresh.take(frame)
            assert fresh.regions == tab.regions
        return live.game.rounds == 2

    live.play_until(checked)
    assert live.session.rounds.count() == 2


def test_one_account_in_two_tabs_has_one_seat(short_game):
    live = short_game()
    second = live.visitor(live.host.player)
    second.send(do="sit")
    second.move("play", "3S")
    assert second.hand == live.host.hand == ["9S", "9H"]
    assert live.session.seats.count() == 4
    second.close()
    assert "Not connected" not in live.tabs[1].regions["seat-0"]


def test_a_move_that_cannot_be_saved_is_refused_and_never_shown(short_game, monkeypatch):
    def full_disk(changes):
        raise OperationalError("database or disk is full")

    live = short_game()
    with monkeypatch.context() as patch:
        patch.setattr(storing, "store", full_disk)
        assert "could not be saved" in live.host.move("play", "3S")
    assert "3 of spades" not in "".join(live.tabs[1].frames)
    assert live.host.move("play", "3S") is None
    assert len(live.events) == 2
