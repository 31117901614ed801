import json
from random import Random

import pytest

from games.rules.errors import IllegalMove, Malformed
from games.rules.events import Deal, Give, Join, Leave
from games.rules.president.game import President
from games.rules.president.view import Phase
from tests.games.rules.scripts import cards, dealt, hands, next_deal, random_session, run, titled

TWINS = ("5S 5S 8D", "5S 6S 6S", "8S 9S KS", "3C 4D AS")


@pytest.mark.parametrize(
    ("players", "options", "sizes"),
    [
        (12, {}, {4}),
        (13, {}, {7}),
        (15, {}, {6}),
        (15, {"jokers": True}, {7}),
        (9, {"jokers": True}, {6}),
        (12, {"decks": 2}, {7}),
        (4, {"decks": 2, "jokers": True, "hand_size": 27}, {27}),
        (16, {"hand_size": "all"}, {6, 7}),
    ],
)
def test_the_pack_goes_round(players, options, sizes):
    game = President.start(players, options)
    assert set(map(len, game.opening_deal(Random(1)).hands)) == sizes


@pytest.mark.parametrize(
    "options",
    [
        *({"decks": decks} for decks in (0, 3, True, "2", 2.0)),
        *({"first_lead": lead} for lead in (None, "dealer", True, [])),
        *({"social": rank} for rank in ("X", "10", 4, True, [])),
        {"jokers": 1},
        {"decks": 2, "hand_size": 27},
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(Malformed, match=[*options][-1]):
        President.start(4, options)


def test_a_card_comes_at_most_once_for_each_deck():
    with pytest.raises(IllegalMove, match="more than twice"):
        dealt(*TWINS, decks=2)


def test_identical_cards_in_one_hand_and_one_trick():
    game = dealt("5S 5S 8D", "6S 7S 7S", "6S 9S KS", "3C 4D AS", decks=2, equal_plays=True)
    assert run(game, "5S").hands[0] == cards("5S 8D")
    assert run(game, "5S 5S, 7S 7S").hands[:2] == hands("8D", "6S")
    matched = run(game, "5S, 6S, 6S, pass, pass, pass, sweep")
    assert (matched.swept, matched.turn) == (cards("5S 6S 6S"), 2)
    with pytest.raises(IllegalMove, match="that you hold"):
        run(game, "8D 8D")


def test_an_exchange_moves_one_of_two_identical_cards():
    game = titled(0, 1, 2, 3, exchange=True, decks=2)
    game = game.apply(Deal(3, hands("3S 3S 5S", "4D 4D 5D", "6S 2D 2D", "7S AS AS")))
    assert game.hands[2:] == hands("6S 2D", "7S")
    assert len(game.legal_moves(1)) == 3
    with pytest.raises(IllegalMove, match="that you hold"):
        game.apply(Give(0, cards("5S 5S")))
    game = game.apply(Give(0, cards("3S 3S"))).apply(Give(1, cards("4D")))
    assert game.hands == hands("5S AS AS", "4D 5D 2D", "4D 6S 2D", "3S 3S 7S")


MANY = ("5S 5S 5D 5D 5H 3C", "5H 5C 5C 6S 6S 6D", "3S 3S 3D 3D 3H 9S", "4S 4S 4D 4D 4H 9D")


def test_more_than_four_make_a_revolution_and_clear():
    assert run(dealt(*MANY, decks=2, revolution=True), "5S 5S 5D 5D 5H").trick.reversed
    game = dealt(*MANY, decks=2, four_clears=True, equal_plays=True)
    assert run(game, "5S 5S 5D, 5H 5C 5C").phase is Phase.SWEEP


def test_a_three_beats_the_four_threes_that_made_it_the_top_rank():
    game = dealt(*MANY[2:], *MANY[:2], decks=2, revolution=True)
    game = run(game, "3S 3S 3D 3D, pass")
    assert game.trick.needs == "Needs a 3"
    assert run(game, "3C").phase is Phase.SWEEP


def after_a_round(players):
    return next(
        step.after
        for step in random_session("president", players, {"rounds": 2}, 1)[1]
        if step.ends_round
    )


def test_a_thirteenth_cannot_join_a_game_that_began_with_one_deck():
    with pytest.raises(IllegalMove, match="With one deck, President takes at most 12 players"):
        after_a_round(12).apply(Join(12))


def test_the_second_deck_stays_when_the_table_shrinks_and_lets_sixteen_in():
    game = after_a_round(13).apply(Leave(0)).apply(Leave(1))
    game = President.resume({}, json.loads(json.dumps(game.checkpoint())))
    assert max(map(len, next_deal(game).hands)) == 7
    for seat in range(13, 18):
        game = game.apply(Join(seat))
    with pytest.raises(IllegalMove, match="at most 16"):
        game.apply(Join(18))
