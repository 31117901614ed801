from random import Random

import pytest

from games.rules.errors import IllegalMove, Malformed
from games.rules.events import Play
from games.rules.game import Move
from games.rules.president.game import President
from games.rules.president.house_rules import FourClears
from games.rules.president.tricks import Trick
from games.rules.president.view import Phase
from games.rules.president.words import hint
from tests.games.rules.scripts import cards, dealt, next_deal, run

NAMES = ["Ann", "Bo", "Cy", "Di"]
FIVES = ("5S 8S 9S", "5D 8D TS", "5H JS QS", "5C KS 2S")
FOURS = ("9S 9D 9H 9C 4S KS", "7S 7D 7H 7C 2S 3S", "JS JD JH JC 2D 5S", "3D 4D 5D 6D 8D AS")


def told(game, script):
    return run(game, script).tell(Play(game.turn, cards(script)), NAMES)


@pytest.mark.parametrize("options", [{"exchange": 1}, {"revolution": "on"}, {"hand_size": "most"}])
def test_a_house_rule_is_true_or_false(options):
    with pytest.raises(Malformed):
        President.start(4, options)


def test_the_whole_deck_is_dealt_from_the_leader_on():
    game = President.start(5, {"hand_size": "all"})
    deal = game.event_for(2, Move("deal"), Random(0))
    assert game.apply(deal).view(None).counts == (10, 10, 10, 11, 11)
    with pytest.raises(IllegalMove, match="11, 11, 10, 10, 10"):
        game.apply(type(deal)(4, deal.hands))


def test_whoever_passes_is_locked_out_until_the_next_trick():
    game = run(dealt(*FIVES, pass_locks_out=True), "5S, pass, JS, KS, pass")
    assert game.turn == 2
    assert run(game, "pass, sweep, 5C, 8S").turn == 1


def test_a_play_that_only_locked_out_players_could_answer_wins_at_once():
    game = run(dealt(*FIVES, pass_locks_out=True), "5S, pass, pass, KS, pass")
    assert game.phase is Phase.SWEEP


def test_an_equal_play_skips_the_next_player():
    game = run(dealt(*FIVES, equal_skips=True), "5S")
    assert game.trick.needs == "Needs one card of 5 or higher"
    assert run(game, "5D").turn == 3
    assert told(game, "5D") == "Bo plays a 5. Cy is skipped!"


def test_a_skip_counts_as_a_pass():
    assert run(dealt(*FIVES, equal_skips=True), "5S, 5D, pass, pass").phase is Phase.SWEEP


def test_a_skip_locks_nobody_out_and_passes_over_those_who_are():
    game = dealt(*FIVES, equal_skips=True, pass_locks_out=True)
    assert run(game, "5S, 5D, KS, pass, pass").turn == 2
    assert run(game, "5S, 8D, pass, pass, 9S").turn == 1
    assert run(game, "5S, pass, 5H").trick.skipped == 3
    assert run(game, "5S, pass, pass, 5C").phase is Phase.SWEEP


def test_going_out_on_a_skip_still_skips_and_the_skipped_player_may_then_lead():
    game = dealt("5S 5D 6S", "8S 8D 6D", "JS QS KS", "4S TS AS", equal_skips=True)
    game = run(game, "5S 5D, 8S 8D, pass, pass, pass, sweep, 6D, pass, pass, 6S")
    assert (game.out, game.trick.skipped, game.turn) == ((1, 0), 2, 3)
    assert run(game, "pass, sweep").turn == 2


def test_four_in_one_play_clear_the_trick():
    game = run(dealt(*FOURS, four_clears=True), "9S 9D 9H 9C")
    assert run(game, "sweep").turn == 0


def test_four_clears_leaves_alone_a_trick_that_another_rule_cleared():
    trick = Trick(plays=(Play(0, cards("8S")),)).clear("eight_clears")
    assert FourClears().after_play(trick, [1, 2, 3]) == trick
    assert trick.still_to_answer([1, 2, 3]) == []


@pytest.mark.parametrize(
    ("move", "phrase"),
    [
        (Move("give", cards("4S 7D")), "give back the 4♠ and the 7♦"),
        (Move("play", cards("9S 9D")), "play two 9s"),
        *((Move(kind), kind) for kind in ("pass", "sweep", "deal")),
    ],
)
def test_a_hint_names_the_move(move, phrase):
    assert (hint(move), dealt(*FIVES).advise(move)) == (f"Hint: {phrase}.", phrase)


def test_four_from_several_plays_clear_whatever_the_passes_and_nobody_is_skipped():
    game = dealt("5S 5D 9S", "4S 8D TS", "5H 5C QS", "6C KS 2S", equal_skips=True, four_clears=True)
    game = run(game, "5S 5D, pass")
    assert told(game, "5H 5C") == "Cy plays two 5s. Four of a kind clears the trick!"
    assert run(game, "5H 5C, sweep").turn == 2


def test_after_going_out_on_a_four_the_next_player_leads():
    game = dealt("5S 5D 5H 5C", "4S 8D TS 2D", "6H 7C QS KD", "6C KS 2S AS", four_clears=True)
    game = run(game, "5S 5D 5H 5C, sweep")
    assert (game.out, game.turn) == ((0,), 1)


def test_a_revolution_reverses_the_ranks_and_gives_the_three_the_power_of_the_two():
    game = dealt(*FOURS, revolution=True)
    assert told(game, "9S 9D 9H 9C") == "Ann plays four 9s. Revolution! Low cards win now."
    game = run(game, "9S 9D 9H 9C")
    assert game.view(1).plays == (cards("7S 7D 7H 7C"), cards("3S"))
    assert game.trick.needs == "Needs four cards lower than 9, or a 3"
    game = run(game, "3S, sweep")
    assert game.clock_move(game.waits()[0], Random(0)) == (1, Move("play", cards("2S")))
    assert run(game, "2S, 5S").phase is Phase.PLAY


def test_a_second_revolution_is_judged_by_the_first_and_undoes_it():
    game = run(dealt(*FOURS, revolution=True), "9S 9D 9H 9C, 7S 7D 7H 7C, JS JD JH JC")
    assert (game.trick.trump, game.turn) == ("3", 3)


@pytest.mark.parametrize(("rank", "wins", "dropped"), [("2", True, (0,)), ("3", False, ())])
def test_the_revolutionary_play_itself_is_judged_by_the_old_order(rank, wins, dropped):
    four = " ".join(rank + suit for suit in "SDHC")
    others = ("4S 5S 6S 7S", "4D 5D 6D 7D", "4H 5H 6H 7H")
    game = run(dealt(four, *others, revolution=True, no_finish_on_two=True), four)
    assert (game.phase is Phase.SWEEP, game.dropped, game.trick.reversed) == (wins, dropped, True)


def test_a_revolution_ends_with_the_round():
    fours = [" ".join(rank + suit for suit in "SDHC") for rank in "98TJ"]
    game = run(dealt(*fours, revolution=True), ", ".join(fours[:3]))
    assert (game.rounds, game.trick.reversed) == (1, True)
    assert not game.apply(next_deal(game)).trick.reversed


def test_of_two_players_who_finish_on_a_two_the_earlier_is_the_lower():
    game = dealt("3S 3D 2S", "4S 4D 2D", "7S 7D 7H", "8S 9S TS", no_finish_on_two=True)
    game = run(game, "3S 3D, 4S 4D, pass, pass")
    assert told(game, "2S").endswith("Ann drops to the bottom for finishing on a 2.")
    game = run(game, "2S, sweep, 2D, sweep")
    assert game.view(None).places == {0: 4, 1: 3}
    assert run(game, "7S 7D 7H").order == (2, 3, 1, 0)


def test_in_a_revolution_it_is_finishing_on_a_three_that_drops_a_player():
    held = ("9S 9D 9H 9C 2S", "7S 7D 7H 7C 3S", "JS JD JH JC 3D", "4D 5D 6D 8D AS")
    game = run(dealt(*held, revolution=True, no_finish_on_two=True), "9S 9D 9H 9C")
    game = run(game, "pass, pass, pass, sweep, 2S, pass, 3D, sweep")
    assert game.view(None).places == {0: 1}
    game = run(dealt(*held, revolution=True, no_finish_on_two=True), "9S 9D 9H 9C")
    assert run(game, "3S, sweep, 7S 7D 7H 7C, JS JD JH JC, pass, pass, sweep, 3D").dropped == (2,)
