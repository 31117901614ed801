from random import Random

import pytest

from games.rules.errors import IllegalMove, Malformed
from games.rules.events import Deal, Drink, End, Join, Leave, Refill
from games.rules.game import Move
from games.rules.president.game import President
from tests.games.rules.scripts import dealt, hands, next_deal, run, titled

HANDS = ("3S 3D 3H", "7S 8S 9S", "4S 4D 4H", "AS AD AH")
ROUND = "3S 3D 3H, pass, 4S 4D 4H, AS AD AH"


@pytest.mark.parametrize(("players", "each"), [(4, 7), (7, 7), (8, 6), (9, 5), (11, 4), (12, 4)])
def test_hands_shrink_as_the_table_grows(players, each):
    deal = President.start(players, {}).opening_deal(Random(0))
    assert [len(hand) for hand in deal.hands] == [each] * players


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (3, {}),
        (17, {}),
        (13, {"decks": 1}),
        (4, {"hand_size": 2}),
        (5, {"hand_size": 11}),
        (4, {"hand_size": True}),
        (4, {"rounds": 0}),
        (4, {"trumps": True}),
    ],
)
def test_bad_numbers_of_players_and_bad_options_are_refused(players, options):
    with pytest.raises(Malformed):
        President.start(players, options)


@pytest.mark.parametrize("last", ["AS AD", "AS AD 3S", "AS AD AH AC"])
def test_a_deal_that_could_not_happen_is_refused(last):
    with pytest.raises(IllegalMove):
        dealt(*HANDS[:3], last)


def test_the_seat_after_the_first_dealer_leads():
    game = President.start(4, {"hand_size": 3}).apply(Deal(1, hands(*HANDS)))
    assert (game.turn, game.order) == (2, (2, 3, 0, 1))


def test_the_finishing_order_gives_the_titles_and_the_next_rounds_chairs():
    game = run(dealt(*HANDS), ROUND)
    assert [(finish.seat, finish.title) for finish in game.finishes()] == [
        (0, "president"),
        (2, "vice_president"),
        (3, "normal"),
        (1, "asshole"),
    ]
    with pytest.raises(IllegalMove, match="last deals"):
        game.apply(Deal(3, hands(*HANDS)))
    game = game.apply(Deal(1, hands(*HANDS)))
    assert (game.turn, run(game, "3S").turn) == (0, 2)


def allowed(game, kind):
    def allows(event):
        try:
            return game.apply(event) == game
        except IllegalMove:
            return False

    return [[target for target in range(5) if allows(kind(seat, target))] for seat in range(5)]


def test_drinks_are_ordered_down_the_hierarchy_and_anyone_may_take_one():
    expected = [[0, 1, 2, 3, 4], [1, 2, 3, 4], [2, 3, 4], [2, 3, 4], [4]]
    game = titled(0, 1, 2, 3, 4)
    assert allowed(game, Drink) == allowed(game.apply(next_deal(game)), Drink) == expected


def test_only_the_president_sends_for_a_refill():
    assert allowed(titled(2, 1, 0, 3, 4), Refill) == [[], [], [0, 1, 3, 4], [], []]


def test_nobody_has_power_in_the_establishing_round():
    assert allowed(dealt(*HANDS), Drink) == [[0], [1], [2], [3], []]
    assert not any(allowed(dealt(*HANDS), Refill))


def test_a_newcomer_enters_as_the_lowest_normal_and_is_dealt_in():
    game = titled(3, 1, 0, 2).apply(Join(4))
    assert game.order == (3, 1, 0, 4, 2)
    assert game.view(4).hand == ()
    assert len(game.apply(next_deal(game)).view(4).hand) == 3


def test_a_newcomer_who_replaces_the_last_player_is_the_lowest_normal():
    game = titled(3, 1, 0, 2).apply(Join(4, replaces=2))
    assert (game.order, game.turn) == ((3, 1, 4, 0), 0)


def test_a_join_and_then_a_leave_replay_as_they_always_did():
    assert titled(3, 1, 0, 2).apply(Join(4)).apply(Leave(2)).order == (3, 1, 0, 4)


def test_the_rest_close_ranks_when_someone_leaves():
    game = titled(0, 1, 2, 3, 4).apply(Leave(0))
    assert game.view(None).titles[1] == "president"
    assert next_deal(game).hands[0] == ()


def test_an_asshole_who_comes_back_is_still_the_asshole():
    game = titled(0, 1, 2, 3, 4).apply(Leave(4))
    assert game.turn == 3
    game = President.resume({}, game.checkpoint()).apply(Join(4))
    assert (game.order, game.turn) == ((0, 1, 2, 3, 4), 4)


def test_a_president_who_comes_back_is_the_lowest_normal():
    assert titled(0, 1, 2, 3, 4).apply(Leave(0)).apply(Join(0)).order == (1, 2, 3, 0, 4)


def test_hands_shrink_when_latecomers_outgrow_the_deck():
    game = titled(0, 1, 2, 3, hand_size=13).apply(Join(4))
    assert {len(hand) for hand in next_deal(game).hands} == {10}


@pytest.mark.parametrize(
    ("game", "event", "reason"),
    [
        (dealt(*HANDS), Join(4), "between rounds"),
        (dealt(*HANDS), Leave(0), "between rounds"),
        (titled(0, 1, 2, 3), Leave(0), "must join first"),
        (titled(0, 1, 2, 3), Join(2), "next new seat"),
        (titled(0, 1, 2, 3), Join(5), "next new seat"),
        (titled(0, 1, 2, 3), Join(4, replaces=4), "not in the game"),
        (titled(0, 1, 2, 3), Join(3, replaces=3), "next new seat"),
        (titled(*range(12)), Join(12), "at most 12"),
    ],
)
def test_coming_and_going_has_limits(game, event, reason):
    with pytest.raises(IllegalMove, match=reason):
        game.apply(event)


def test_the_session_stops_after_the_rounds_agreed():
    game = run(dealt(*HANDS, rounds=1), ROUND)
    assert game.over
    assert game.waits() == []
    with pytest.raises(IllegalMove, match="over"):
        game.apply(Deal(1, hands(*HANDS)))


def test_a_round_cut_short_is_not_scored():
    game = run(dealt(*HANDS), "3S 3D 3H").apply(End(0))
    assert (game.over, game.rounds) == (True, 0)


def test_a_move_from_the_other_game_is_refused():
    with pytest.raises(IllegalMove, match="not a move in President"):
        dealt(*HANDS).event_for(0, Move("slap", pile=0), Random(0))
