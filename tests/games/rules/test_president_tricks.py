from random import Random

import pytest

from games.rules.errors import IllegalMove
from games.rules.events import Pass, Play, Sweep
from games.rules.game import Move
from games.rules.president.view import Phase
from tests.games.rules.scripts import cards, dealt, run

HANDS = ("5S 5D 5H 9S", "5C 7S 7D 7H", "2S 2D 2H KS", "3S 4S AS AD")


@pytest.mark.parametrize("lead", ["5S", "5S 5H", "5S 5D 5H"])
def test_the_leader_plays_any_number_of_one_rank(lead):
    game = run(dealt(*HANDS), lead)
    assert (game.trick.top, game.turn) == (cards(lead), 1)


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "pass", "cannot pass"),
        ("", "5S 9S", "of one rank"),
        ("", "KS", "cards that you hold"),
        ("", "5S 5S", "cards that you hold"),
        ("", "sweep", "no finished trick"),
        ("5S", "5C", "Needs one card higher than 5"),
        ("9S", "7S", "Needs one card higher than 9"),
        ("5S 5D", "7S", "Needs two cards higher than 5, or a 2"),
        ("5S 5D", "7S 7D 7H", "Needs two cards"),
        ("5S, pass", "2S 2D", "Needs one card"),
        ("5S 5D 5H, pass", "2S 2D", "Needs three cards"),
        ("5S, pass, 2S", "AS", "Wait for the sweep"),
    ],
)
def test_a_wrong_move_is_refused_with_the_reason(before, move, reason):
    game = run(dealt(*HANDS), before) if before else dealt(*HANDS)
    with pytest.raises(IllegalMove, match=reason):
        run(game, move)


@pytest.mark.parametrize("event", [Play(1, cards("7S")), Pass(2), Play(0, ()), Pass(9)])
def test_a_move_out_of_turn_or_without_cards_is_refused(event):
    with pytest.raises(IllegalMove):
        dealt(*HANDS).apply(event)


@pytest.mark.parametrize("twos", ["2S", "2S 2D 2H"])
def test_one_two_or_the_matching_number_beats_anything_and_ends_the_trick(twos):
    game = run(dealt(*HANDS), f"5S 5D 5H, pass, {twos}")
    assert game.phase is Phase.SWEEP
    assert run(game, "sweep").turn == 2


def test_a_lead_of_twos_ends_the_trick_at_once():
    assert run(dealt(*HANDS), "5S, pass, 2S, sweep, 2D 2H").phase is Phase.SWEEP


def test_a_pass_is_for_that_turn_only():
    game = run(dealt(*HANDS), "5S, 7S, pass, pass, 9S, pass, KS")
    assert game.trick.top == cards("KS")


def test_the_trick_ends_when_all_the_others_pass_in_succession():
    game = run(dealt(*HANDS), "5S, pass, KS, pass, pass")
    assert (game.phase, game.turn) == (Phase.PLAY, 1)
    assert run(game, "pass").phase is Phase.SWEEP


def test_only_the_last_in_order_sweeps():
    with pytest.raises(IllegalMove, match="last player in the order"):
        run(dealt(*HANDS), "5S, pass, 2S").apply(Sweep(2))


def test_the_last_in_order_sweeps_even_when_out():
    game = dealt("3S 3D 3H", "4S 5S 6S", "7S 8S 9S", "AS AD AH")
    game = run(game, "3S 3D 3H, pass, pass, AS AD AH, pass, pass")
    assert (game.phase, game.turn, game.out) == (Phase.SWEEP, 3, (0, 3))


def test_after_going_out_on_a_two_the_next_player_with_cards_leads():
    game = dealt("3S 3D 2S", "4S 4D 4H", "7S 8S 9S", "TS JS QS")
    game = run(game, "3S 3D, pass, pass, pass, sweep, 2S, sweep")
    assert (game.out, game.turn) == ((0,), 1)


def test_all_who_remain_may_answer_a_last_ace_and_then_the_next_with_cards_leads():
    game = dealt("3S 3D 3H", "AS AD AH", "7S 8S 9S", "TS JS 2S")
    game = run(game, "3S 3D 3H, AS AD AH, pass")
    assert run(game, "2S, sweep").turn == 3
    assert run(game, "pass, sweep").turn == 2


def test_the_lead_passes_over_others_who_are_out():
    game = dealt("3S 4S 5S", "6S 7S 8S", "9S 9D 9H", "TS AS AD", "JS QS 2S")
    game = run(game, "3S, pass, pass, TS, pass, pass, pass, pass, sweep")
    game = run(game, "AS AD, 2S, sweep, JS, pass, pass, pass, sweep, QS, pass, pass, pass, sweep")
    assert (game.out, game.turn) == ((3, 4), 0)


def test_the_round_ends_the_moment_only_one_player_holds_cards():
    game = run(dealt("3S 3D 3H", "4S 4D 4H", "7S 8S 9S", "AS AD AH"), "3S 3D 3H, 4S 4D 4H, pass")
    game = run(game, "AS AD AH")
    assert (game.phase, game.rounds, game.order) == (Phase.DEAL, 1, (0, 1, 3, 2))


def test_the_clock_leads_the_lowest_card_and_otherwise_passes():
    game = dealt(*HANDS)
    assert game.clock_move(game.waits()[0], Random(0)) == (0, Move("play", cards("5S")))
    game = run(game, "5S")
    assert game.clock_move(game.waits()[0], Random(0)) == (1, Move("pass"))


def test_every_turn_has_a_moment_of_its_own():
    games = [dealt(*HANDS)]
    for move in ["5S", "pass", "pass", "pass", "sweep", "5D", "pass"]:
        games.append(run(games[-1], move))
    assert len({game.moment for game in games}) == len(games)
