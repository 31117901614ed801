from random import Random

import pytest

from games.rules.errors import IllegalMove
from games.rules.events import Deal, Give, Play
from games.rules.game import Move
from games.rules.president.view import Phase
from tests.games.rules.scripts import cards, cards_in, dealt, hands, titled

HANDS = ("3S 4S 5S", "6S 7S 8S", "3D 4D 5D", "9S TS JS", "QS AS 2S")
GAME = titled(0, 1, 2, 3, 4, exchange=True).apply(Deal(4, hands(*HANDS)))


def test_the_establishing_round_has_no_exchange():
    assert dealt(*HANDS, exchange=True).hands == hands(*HANDS)


def test_the_best_cards_go_up_at_the_deal():
    assert GAME.hands == hands("3S 4S 5S AS 2S", "6S 7S 8S JS", "3D 4D 5D", "9S TS", "QS")
    assert [GAME.view(seat).owes for seat in range(5)] == [2, 1, 0, 0, 0]


def test_any_cards_go_back_in_either_order_and_then_the_president_leads():
    half = GAME.apply(Give(1, cards("JS")))
    assert (half.phase, half.moment) == (Phase.EXCHANGE, GAME.moment)
    assert half.waits() == GAME.waits()[:1]
    game = half.apply(Give(0, cards("3S AS")))
    assert game.hands == hands("4S 5S 2S", "6S 7S 8S", "3D 4D 5D", "9S TS JS", "3S QS AS")
    assert (game.phase, game.turn) == (Phase.PLAY, 0)
    assert game.moment != GAME.moment


@pytest.mark.parametrize("given", ["", "3S", "3S 4S 5S"])
def test_none_one_or_three_cards_are_refused_when_two_are_due(given):
    with pytest.raises(IllegalMove, match="Choose two cards"):
        GAME.apply(Give(0, cards(given)))


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (Give(0, cards("3S 3S")), "that you hold"),
        (Give(0, cards("3S QS")), "that you hold"),
        (Give(1, cards("7S")), "no cards to give"),
        (Give(4, cards("QS")), "no cards to give"),
        (Play(0, cards("3S")), "exchanged"),
    ],
)
def test_nothing_else_moves_a_card_during_the_exchange(event, reason):
    with pytest.raises(IllegalMove, match=reason):
        GAME.apply(Give(1, cards("6S"))).apply(event)


def test_the_clock_gives_back_the_lowest():
    assert [GAME.clock_move(wait, Random(0)) for wait in GAME.waits()] == [
        (0, Move("give", cards("3S 4S"))),
        (1, Move("give", cards("6S"))),
    ]


def test_only_the_pair_sees_the_cards():
    give = Give(0, cards("3S 4S"))
    game, exchanged = GAME.apply(give), set(cards("3S 4S AS 2S"))
    seen = {seat: exchanged & set(cards_in(game.view(seat))) for seat in [None, *range(5)]}
    assert seen == {None: set(), 0: exchanged, 1: set(), 2: set(), 3: set(), 4: exchanged}
    assert game.tell(give, "ABCDE") == "A gives two cards back to E."
