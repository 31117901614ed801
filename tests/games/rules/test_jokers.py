from random import Random

import pytest

from games.rules import GAMES
from games.rules.errors import IllegalMove
from games.rules.events import Deal, Give, Play
from games.rules.game import Move
from games.rules.president.view import Phase
from games.rules.president.words import hint
from tests.games.rules.scripts import NAMES, cards, dealt, hands, run, titled

WILD = ("5S 5D 9S", "7S XR 2D", "XB 8S KS", "4S 4D AS")


def test_a_pack_has_jokers_only_when_they_are_chosen():
    with pytest.raises(IllegalMove, match="no jokers"):
        dealt(*WILD)
    assert dealt(*WILD, jokers=True).hands[1] == cards("7S 2D XR")


def test_abroasta_has_none():
    game = GAMES["abroasta"].start(2, {})
    deal = game.opening_deal(Random(1))
    with pytest.raises(IllegalMove):
        game.apply(Deal(deal.seat, (deal.hands[0], deal.hands[1][1:] + cards("XR"))))


@pytest.mark.parametrize("pair", ["7S XR", "XR 7S"])
def test_beside_a_card_a_joker_has_that_rank_and_no_more(pair):
    game = run(dealt(*WILD, jokers=True), f"5S 5D, {pair}")
    assert game.trick.needs == "Needs two cards higher than 7, or a 2 or a joker"
    assert game.tell(Play(1, cards(pair)), NAMES) == "East plays two 7s (one wild)."
    assert run(game, "XB 8S").phase is Phase.PLAY


def test_a_joker_does_not_join_two_ranks():
    with pytest.raises(IllegalMove, match="one rank"):
        run(dealt(*WILD, jokers=True), "5S, pass, XB 8S KS")


@pytest.mark.parametrize("script", ["5S 5D, XR", "5S 5D, 2D XR", "5S, XR"])
def test_alone_or_with_a_two_it_wins_the_trick(script):
    assert run(dealt(*WILD, jokers=True), script).phase is Phase.SWEEP


def test_jokers_alone_come_singly_or_in_the_matching_number():
    game = run(dealt("5S 5D 5H", "XB XR 3S", "6S 7S 8S", "4S 4D AS", jokers=True), "5S 5D 5H")
    assert [move.cards for move in game.legal_moves(1)] == [cards("XB"), ()]
    with pytest.raises(IllegalMove):
        run(game, "XB XR")


def test_a_joker_may_stand_in_for_a_card_that_is_kept():
    game = run(dealt("5S 5D 3S", "7S 7D XR", "6S 9S 8S", "4S 4D AS", jokers=True), "5S 5D")
    assert game.view(1).plays == hands("7S 7D", "XR")
    assert Move("play", cards("7S XR")) in game.legal_moves(1)
    assert hint(Move("play", cards("7S XR"))) == "Hint: play two 7s (one wild)."


@pytest.mark.parametrize(
    ("options", "last", "place"),
    [
        ({}, "9S 9D, pass, pass, pass, sweep, XR", 1),
        ({"no_finish_on_two": True}, "9S 9D, pass, pass, pass, sweep, XR", 4),
        ({"no_finish_on_two": True, "plain_twos": True}, "9S 9D, pass, pass, pass, sweep, XR", 4),
        ({"no_finish_on_two": True}, "9S, pass, pass, pass, sweep, 9D XR", 1),
    ],
)
def test_a_joker_as_the_last_card(options, last, place):
    game = dealt("9S 9D XR", "3S 4S 5S", "3D 4D 5D", "3H 4H 5H", jokers=True, **options)
    assert run(game, last).view(None).places == {0: place}


REVOLT = ("6S 6D 6H XB 9S", "XR 4S 4D KS 2S", "3S 7D 8D 9D TD", "3D 7H 8H 9H TH")


def test_a_joker_completes_a_revolution_and_a_four():
    game = run(dealt(*REVOLT, jokers=True, revolution=True, four_clears=True), "XB 6S 6D 6H")
    assert (game.trick.reversed, game.trick.cleared_by) == (True, "four_clears")


@pytest.mark.parametrize("plain", [False, True])
def test_in_a_revolution_jokers_stay_on_top(plain):
    game = run(dealt(*REVOLT, jokers=True, revolution=True, plain_twos=plain), "6S 6D 6H XB")
    assert game.hands[1] == cards("2S KS 4S 4D XR")
    won = run(game, "XR")
    assert (won.phase, won.trick.reversed) == (Phase.SWEEP, True)


def test_a_joker_matches_for_a_skip_and_clears_as_an_eight():
    table = ("7S 7D 3S", "7H XB 4S", "9S 9D 5S", "8S XR 6S")
    game = run(dealt(*table, jokers=True, equal_skips=True, eight_clears=True), "7S 7D, XB 7H")
    assert game.trick.skipped == 2
    assert run(game, "XR 8S").trick.cleared_by == "eight_clears"


def test_jokers_are_the_first_tribute_and_the_red_before_the_black():
    game = titled(0, 1, 2, 3, exchange=True, jokers=True, decks=2)
    game = game.apply(Deal(3, hands("3S 4S 5S", "3D 4D 5D", "XR XB 2D", "XB 2S 2H")))
    assert [swap.tribute for swap in game.swaps] == [cards("2H XB"), cards("XR")]
    assert game.apply(Give(1, cards("XR"))).hands[2] == cards("2D XB XR")
