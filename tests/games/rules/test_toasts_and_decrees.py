"""The house rules that change nothing in the card play."""

import json
from dataclasses import replace
from random import Random

import pytest

from games.rules.errors import IllegalMove, Malformed, Refused
from games.rules.events import Deal, Decree, Join, Leave, Repeal, Toast, dump_event, parse_event
from games.rules.president.game import President
from tests.games.rules.scripts import dealt, hands, run

TABLE = ("5S 5D 8D", "2S XR 5H", "8S 9S KS", "3C 4D AS")
EVERYONE = (0, 1, 2, 3)


@pytest.mark.parametrize(
    ("script", "toasts"),
    [
        ("8D", []),
        ("5S", [Toast(0, "social", EVERYONE)]),
        ("5S, pass", [Toast(1, "pass_drinks", (1,))]),
        ("5S 5D, XR 5H", [Toast(1, "pass_drinks", (2,)), Toast(1, "social", EVERYONE)]),
        ("5S, XR", []),
    ],
)
def test_what_calls_for_a_drink(script, toasts):
    game = dealt(*TABLE, social="5", pass_drinks=True, equal_skips=True, jokers=True)
    assert [*run(game, script).toasts()] == toasts


def test_a_toast_is_made_once_may_spare_people_and_changes_no_turn():
    game = run(dealt(*TABLE, social="5", jokers=True), "5S")
    toast = Toast(0, "social", (0, 2))
    assert game.exclaim(game.turns[-1]) == "Social!"
    after = game.apply(parse_event(json.loads(json.dumps(dump_event(toast)))))
    assert (after.moment, after.view(1)) == (game.moment, game.view(1))
    for too_late in (after, run(game, "pass")):
        with pytest.raises(IllegalMove, match="No house rule"):
            too_late.apply(toast)
    for targets in [(), (0, 0), (0, 4)]:
        with pytest.raises(IllegalMove, match="those seats"):
            game.apply(replace(toast, targets=targets))


@pytest.mark.parametrize(("rounds", "rules"), [(2, ["social"]), (1, [])])
def test_the_last_play_of_a_round_skips_nobody_and_of_a_session_calls_for_nothing(rounds, rules):
    options = {"social": "5", "pass_drinks": True, "equal_skips": True, "decks": 2}
    game = dealt("3S 3D 3H", "5S 5D 5H", "5S 5D 5C", "6S 7S 8S", rounds=rounds, **options)
    game = run(game, "3S 3D 3H, 5S 5D 5H, 5S 5D 5C")
    assert [toast.rule for toast in game.toasts()] == rules
    assert game.exclaim(game.turns[-1]) == "Social!" * len(rules)


@pytest.mark.parametrize(
    "lines", ["No names", [1], [""], [" "], ["a\nb"], ["\ud800"], ["x" * 121], ["x"] * 9], ids=ascii
)
def test_written_rules_are_a_few_lines_of_text(lines):
    with pytest.raises(Malformed):
        President.start(4, {"own_rules": lines})


OPTIONS = {"hand_size": 3, "own_rules": ["No first names"]}
RULE = Decree(0, "Left hands only")


def won_by(*winners, game=None):
    """Each winner is dealt three 2s, and the others lead or pass until those are gone."""
    game = game or President.start(4, OPTIONS)
    for winner in winners:
        table = ["4S 4D 4H", "5S 5D 5H", "6S 6D 6H"]
        table.insert(winner, "2S 2D 2H")
        game = game.apply(Deal(game.order[-1], hands(*table)))
        while game.step:
            seat, move = game.clock_move(game.waits()[0], Random())
            move = game.legal_moves(seat)[0] if seat == winner else move
            game = game.apply(game.event_for(seat, move, Random()))
    return game


@pytest.mark.parametrize(
    ("winners", "lawgiver"),
    [((0, 0), None), ((0, 0, 0), 0), ((0, 0, 0, 0), 0), ((0, 0, 1, 0), None), ((0, 0, 0, 1), None)],
)
def test_three_rounds_running_earn_a_rule_for_as_long_as_the_reign_lasts(winners, lawgiver):
    assert won_by(*winners).lawgiver == lawgiver


def test_without_written_rules_nobody_earns_one():
    assert won_by(0, 0, 0, game=President.start(4, {"hand_size": 3})).lawgiver is None


def test_one_rule_for_each_three_rounds_and_only_from_the_president():
    game = won_by(0, 0, 0)
    for decree in (Decree(1, "Mine"), Decree(0, ""), Decree(0, "x" * 121)):
        with pytest.raises(Refused):
            game.apply(decree)
    game = won_by(0, 0, game=game.apply(RULE))
    with pytest.raises(IllegalMove, match="one rule for three rounds"):
        game.apply(Decree(0, "Another"))
    assert won_by(0, game=game).apply(Decree(0, "Another")).decrees == (RULE, Decree(0, "Another"))


def test_a_struck_rule_may_be_written_again_only_within_the_reign():
    game, repeal = won_by(0, 0, 0).apply(RULE), Repeal(0, RULE.text)
    assert (game.apply(repeal).decrees, game.apply(repeal).lawgiver) == ((), 0)
    assert won_by(1, game=game).apply(repeal).lawgiver is None
    with pytest.raises(IllegalMove, match="no longer"):
        game.apply(repeal).apply(repeal)


def test_a_rule_outlasts_its_author_and_a_checkpoint():
    game = won_by(0, 0, 0).apply(RULE).apply(Join(4)).apply(Leave(0))
    game = President.resume(OPTIONS, json.loads(json.dumps(game.checkpoint())))
    assert game.decrees == (RULE,)
    assert game.apply(Repeal(0, RULE.text)).decrees == ()
