"""Plain 2s, equal plays, the 8, the first lead and the lowest cards going back."""

from random import Random

import pytest

from games.rules.errors import IllegalMove
from games.rules.events import Deal, Give
from games.rules.game import Move
from games.rules.president.options import Options
from games.rules.president.view import Phase
from tests.games.rules.scripts import NAMES, cards, dealt, hands, run, titled

TABLE = ("5S 5D 8D", "2S 2D 5H", "8S 9S KS", "3C 4D AS")


def test_a_plain_two_needs_the_number_and_leaves_the_trick_open():
    game = run(dealt(*TABLE, plain_twos=True), "5S 5D")
    with pytest.raises(IllegalMove, match=r"^Needs two cards higher than 5\.$"):
        run(game, "2S")
    game = run(game, "2S 2D")
    assert (game.phase, game.turn, game.trick.needs) == (Phase.PLAY, 2, "Nothing beats that")
    assert run(game, "pass, pass, pass, sweep").turn == 1


def test_going_out_on_a_plain_two_still_drops_you_and_can_be_answered():
    game = dealt(
        "2S 2D 2H", *TABLE[2:], "XR 6S 7S", plain_twos=True, no_finish_on_two=True, jokers=True
    )
    game = run(game, "2S 2D 2H")
    assert (game.dropped, game.trick.needs) == ((0,), "Needs a joker")
    assert run(game, "pass, pass, XR").phase is Phase.SWEEP


def test_in_a_revolution_the_three_is_as_plain_as_the_two():
    table = ("6S 6D 6H 6C 9S", "3S 4S 4D KS 2S", "3H 7D 8D 9D TD", "3D 7H 8H 9H TH")
    game = run(dealt(*table, plain_twos=True, revolution=True), "6S 6D 6H 6C")
    assert game.legal_moves(1) == [Move("pass")]
    assert run(game, "pass, pass, pass, sweep, 9S, 3S").phase is Phase.PLAY


@pytest.mark.parametrize(
    ("lead", "options", "needs"),
    [
        ("AS", {}, "Needs a 2"),
        ("AS AD", {"jokers": True}, "Needs a 2 or a joker"),
        ("AS AD", {"plain_twos": True}, "Needs two 2s"),
        ("AS AD", {"plain_twos": True, "jokers": True}, "Needs two 2s or a joker"),
        ("AS AD", {"plain_twos": True, "equal_plays": True}, "Needs two cards of ace or higher"),
        ("2S", {"plain_twos": True, "equal_plays": True}, "Needs a 2"),
        ("AS", {"equal_plays": True}, "Needs one card of ace or higher"),
    ],
)
def test_the_table_says_what_would_beat_a_play(lead, options, needs):
    game = dealt("AS AD 2S", "3S 4S 5S", "3D 4D 5D", "3H 4H 5H", **options)
    assert run(game, lead).trick.needs == needs


def test_a_court_card_to_beat_has_its_article():
    game = dealt("QS QD 2S", "3S 4S 5S", "3D 4D 5D", "3H 4H 5H")
    assert run(game, "QS").trick.needs == "Needs one card higher than a queen"
    assert run(game, "QS QD").trick.needs == "Needs two cards higher than a queen, or a 2"


@pytest.mark.parametrize(("skips", "turn"), [(False, 2), (True, 3)])
def test_an_equal_play_skips_only_with_the_rule_that_skips(skips, turn):
    assert run(dealt(*TABLE, equal_plays=True, equal_skips=skips), "5S, 5H").turn == turn


@pytest.mark.parametrize("script", ["8D", "5S, pass, 8S"])
def test_an_eight_ends_the_trick_and_its_player_leads(script):
    game = run(dealt(*TABLE, eight_clears=True), script)
    play = game.turns[-1]
    assert game.exclaim(play) == "8 clears!"
    assert game.tell(play, NAMES).endswith("plays an 8. An 8 clears the trick!")
    assert run(game, "sweep").turn == play.seat


def test_an_eight_must_still_be_a_legal_play():
    with pytest.raises(IllegalMove):
        run(dealt(*TABLE[2:], *TABLE[:2], eight_clears=True), "9S, pass, 8D")


@pytest.mark.parametrize(
    ("first_lead", "table", "leader"),
    [
        ("president", TABLE, 0),
        ("last_chair", TABLE, 3),
        ("lowest_card", ("3S 5D 8D", "2S 2D 3H", "3D 9S KS", "4C 4D AS"), 2),
        ("lowest_card", ("XR 5D 8D", "4C 2D 5H", "4C 9S KS", "XB 4D AS"), 1),
    ],
)
def test_who_leads_the_first_trick(first_lead, table, leader):
    game = dealt(*table, first_lead=first_lead, decks=2, jokers=True)
    assert (game.turn, game.order) == (leader, (0, 1, 2, 3))


def exchanging(**options):
    game = titled(0, 1, 2, 3, exchange=True, **options)
    return game.apply(Deal(3, hands("3C 9D 9H", "5S 6D 6H", "7S 7D TH", "8S 2D AH")))


def test_the_lowest_card_is_found_after_the_exchange():
    game = exchanging(first_lead="lowest_card").apply(Give(0, cards("3C 9D")))
    assert game.apply(Give(1, cards("5S"))).turn == 3


def test_the_lowest_ranks_go_back_in_any_suit_and_order():
    game = exchanging(return_lowest=True)
    assert game.view(0).gifts == [*hands("3C 9D", "3C 9H")]
    assert game.clock_move(game.waits()[0], Random()) == (0, Move("give", cards("3C 9D")))
    assert game.apply(Give(0, cards("9H 3C"))).hands[3] == cards("3C 8S 9H")
    with pytest.raises(IllegalMove, match="lowest cards go back"):
        game.apply(Give(0, cards("9D 9H")))


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ({"return_lowest": True}, []),
        ({"equal_plays": True, "equal_skips": True}, ["equal_skips"]),
        ({"first_lead": "president", "decks": 1, "social": None}, []),
    ],
)
def test_a_rule_that_does_nothing_is_not_in_force(options, keys):
    assert [rule.key for rule in Options.parse(options, 4).house_rules] == keys
