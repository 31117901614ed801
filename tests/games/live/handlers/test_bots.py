from collections import Counter
from concurrent.futures import Future

import pytest

from games.access.people import Person
from games.live.commands import Refresh
from games.live.handlers import thinking
from games.models import Club

HANDS = ["3S 4S 5C", "4D KD AD", "5D 6C 7S", "5H 6S 7C"]
STEADY = ["4D"]


@pytest.fixture
def alone(table):
    def alone(level="casual", game="president", hands=None, **setup):
        live = table(game, 1, **setup)
        for _ in range(3):
            assert live.host.send(do="add_bot", level=level) is None
        return live.start(hands)

    return alone


@pytest.fixture
def expert_to_follow(alone):
    """North has led the 3. Steady would answer with the 4, and the expert with the king."""

    def expert_to_follow():
        live = alone("expert", hands=HANDS, options={"hand_size": 3})
        live.host.move("play", "3S")
        return live

    return expert_to_follow


def test_an_expert_makes_the_move_that_the_pool_found(venue, expert_to_follow):
    live = expert_to_follow()
    found = live.room.timers.bots[1][1].search.result().move
    venue.wait(1.7)
    assert live.events[2]["cards"] == list(found.cards) != STEADY


@pytest.mark.parametrize("answer", [None, Future()], ids=["full", "late"])
def test_with_a_busy_pool_it_plays_as_steady_and_on_time(
    venue, expert_to_follow, monkeypatch, answer
):
    monkeypatch.setattr(thinking.pool, "offer", lambda *_: answer)
    live = expert_to_follow()
    venue.wait(1.7)
    assert live.events[2]["cards"] == STEADY


def test_a_hint_gives_the_experts_move_to_the_player_alone(venue, alone, guest):
    live = alone(hands=["9S 9D 9H", *HANDS[1:]], options={"hand_size": 3})
    watcher = live.visitor(guest("Watcher"))
    assert live.host.send(do="hint") is None
    if advice := live.room.timers.advice:
        advice.thought.search.result()
    venue.wait(0.1)
    text = "Hint: play three 9s. That empties your hand."
    hint = {"name": "hint", "text": text, "cards": "9S 9D 9H"}
    assert (live.host.signals, watcher.signals) == ([hint], [])


def test_a_hint_is_refused_out_of_turn(expert_to_follow):
    assert expert_to_follow().host.send(do="hint") == "Ask for a hint on your turn."


def test_there_are_no_hints_against_people_or_in_a_league(alone, short_game):
    for live in (short_game(), alone(club=Club.objects.create(name="Club"))):
        assert "Hint" not in live.host.text("actions")
        assert "alone with bots" in live.host.send(do="hint")


def orders_by_round(live):
    rounds, orders = 0, []
    for event in live.events:
        rounds += event["type"] == "deal"
        if event["type"] == "drink":
            orders.append((rounds, event["target"]))
    return orders


def test_bots_give_the_odd_order_and_none_to_someone_who_opted_out(venue, alone):
    live = alone(options={"hand_size": 4, "rounds": 20})
    venue.post(live.session.pk, Refresh(Person.of(live.host.player)._replace(drink_limit=0)))
    live.play_until(lambda: live.game.over)
    rounds, targets = zip(*orders_by_round(live), strict=True)
    assert max(Counter(rounds).values()) == 1
    assert len(rounds) < 14
    assert 0 not in targets


def test_a_bot_that_runs_out_of_cards_shouts(venue, alone):
    live = alone("expert", "abroasta")
    live.play_until(lambda: live.game.racing)
    live.room.presence.clock_moved_for(live.host.player.pk, 1)
    venue.wait_until(lambda: live.game.rounds == 1)
    assert live.game.finisher != 0
    assert [s["text"] for s in live.host.signals if s["name"] == "shout"] == ["Abroasta!"]
