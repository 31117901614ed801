"""The bots' quick copy of President's rules, side by side with the rule book."""

from collections import deque
from itertools import islice, product
from random import Random
from typing import NamedTuple

import pytest

from games.bots.president import by_habit, must_decide
from games.bots.president.habits import PASS, Casual, Steady
from games.bots.president.opening import Opening
from games.bots.president.packed import pack
from games.bots.president.playout import Playout, Position, position
from games.rules.cards import JOKER, rank_of
from games.rules.events import Deal
from games.rules.game import Move
from games.rules.president.game import President
from games.rules.president.house_rules import HOUSE_RULES
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.view import Phase
from tests.games.rules.scripts import RANDOM_MIXES, cards, dealt, next_deal, titled

OUTSIDE_THE_TRICKS = ("exchange", "return_lowest", "pass_drinks")
SWITCHES = [rule.key for rule in HOUSE_RULES if rule.key not in OUTSIDE_THE_TRICKS]


def packed_hands(game):
    return [pack(game.hands[seat], game.trick.ranks) for seat in game.order]


def lumpy_deal(game, chance):
    """Rich in large sets, and in the ranks that house rules single out."""
    starts = {rank: chance.random() - (rank in "382X") / 3 for rank in WEAKEST_FIRST + JOKER}
    spread, sizes = chance.choice([0.05, 0.3, 1]), game.options.hand_sizes(len(game.order))
    lumps = iter(sorted(game.options.pack, key=lambda c: starts[c.rank] + spread * chance.random()))
    hands = {size: [] for size in sizes}
    for size in sizes:
        hands[size].append(tuple(islice(lumps, size)))
    for alike in hands.values():
        chance.shuffle(alike)
    return Deal(game.order[-1], tuple(hands[size].pop() for size in sizes))


class Turn(NamedTuple):
    game: President
    asked: tuple
    """What a habit would be told: chair, hand, and unless it leads, floor and size."""
    cards: int
    forced: bool


def random_round(game, chance):
    """Its turns, and the finishing order."""
    turns = []
    while game.phase.in_play:
        seat, trick = game.turn, game.trick
        moves = game.legal_moves(seat)
        move = max(chance.choices(moves, k=2), key=lambda move: len(move.cards))
        if game.phase is Phase.PLAY:
            asked = seat, pack(game.hands[seat], trick.ranks)
            if trick.plays:
                floor = trick.ranks.index(rank_of(trick.top)) + (not trick.takes_equal)
                asked += floor, len(trick.top)
            turns.append(Turn(game, asked, pack(move.cards, trick.ranks), moves == [Move("pass")]))
        game = game.apply(game.event_for(seat, move, chance))
    return turns, game.order


class Echo:
    """A habit that repeats a real round, and must be asked just what its player was asked."""

    def __init__(self, chair, turns):
        self.chair, self.turns = chair, turns

    def lead(self, *question):
        asked = (self.chair, *question[:-1])
        while self.turns[0].forced and self.turns[0].asked != asked:
            self.turns.popleft()
        assert self.turns[0].asked == asked
        return self.turns.popleft().cards

    follow = lead


def echoed(game, turns):
    to_come = deque(turns)
    habits = [Echo(chair, to_come) for chair in game.order]
    return Playout(game.options, packed_hands(game), habits, position(game.view(None)))


@pytest.mark.parametrize("players", range(President.fewest, President.most + 1))
def test_a_playout_follows_the_rules_turn_by_turn_under_every_mix(players):
    """The sizes of table share out the mixes. Here, each seat's number is that of its chair."""
    mixes = list(product([False, True], repeat=len(SWITCHES)))
    for mix in mixes[players - President.fewest :: President.most - President.fewest + 1]:
        chance = Random(str(mix))
        decks = 2 if players > 12 else chance.choice([1, 2])
        sizes = [3, min(5, 52 * decks // players), "all" if players < 6 else 4]
        options = dict(zip(SWITCHES, mix, strict=True))
        options |= {"decks": decks, "hand_size": chance.choice(sizes)}
        first = President.start(players, options)
        game = first if chance.random() < 0.2 else titled(*range(players), **options)
        game = game.apply(lumpy_deal(game, chance))
        turns, order = random_round(game, chance)

        for me in {0, *order[:2], *order[-3:]}:
            assert echoed(game, turns).place_from_lead(me, 0) == order.index(me) + 1, options
        for index in chance.choices(range(len(turns)), k=4):
            then, (me, *_), played, _ = turns[index]
            playout = echoed(then, turns[index + 1 :])
            passed = played == PASS
            place = playout.place_after_pass(me) if passed else playout.place_after_play(me, played)
            assert place == order.index(me) + 1, options


def by_habits(game, habits, chance, until):
    while game.phase.in_play and game.phase is not until:
        seat = game.waits()[0].seat
        view, habit = game.view(seat), habits[game.order.index(seat)]
        move = by_habit(habit, view) if must_decide(view) else Move("sweep")
        game = game.apply(game.event_for(seat, move, chance))
    return game


@pytest.mark.parametrize(("players", "options"), RANDOM_MIXES, ids=str)
def test_from_the_deal_on_habits_play_legally_and_as_they_do_in_a_playout(players, options):
    chance = Random(str(options))
    game = titled(*chance.sample(range(players), players), **options)
    deal = next_deal(game, str(options))
    game, seat = game.apply(deal), chance.choice(game.order)
    habits = chance.choices([Casual, Steady], k=players)
    opening, hands = Opening(game, seat), [pack(deal.hands[s], WEAKEST_FIRST) for s in game.order]
    opening.take_tribute(hands)
    opening.give_back(hands, habits)

    game = by_habits(game, habits, chance, until=Phase.PLAY)
    assert hands == packed_hands(game)
    leader = game.order.index(game.turn)
    leaders = {opening.leader(hands, game.hands[seat], chance) for _ in range(60)}
    assert leader in leaders
    assert len(leaders) == 1 or options["first_lead"] == "lowest_card"

    playout = Playout(game.options, hands, habits, Position(titled=True))
    order = by_habits(game, habits, chance, until=Phase.DEAL).order
    assert playout.place_from_lead(opening.me, leader) == order.index(seat) + 1


@pytest.mark.parametrize(
    ("mine", "gift", "leaders"),
    [
        ("3C 9S 9D", "", {0}),
        ("3S 9S 9D", "", {1, 2}),
        ("3D 9S 9D", "", {0, 1, 2}),
        ("3C 3S 9D", "3C", {3}),
        ("3S 3C 9D", "3S", {0}),
    ],
)
def test_suits_that_were_seen_count_toward_the_lowest_card(mine, gift, leaders):
    game = dealt("5S 5D 5H", "6S 6D 6H", "7S 7D 7H", "8S 8D 8H", first_lead="lowest_card")
    hands = [pack(cards(hand), WEAKEST_FIRST) for hand in (mine, "3H 4S", "3H 4D", f"4H {gift}")]
    hands[0] -= pack(cards(gift), WEAKEST_FIRST)
    opening, chance = Opening(game, 0), Random(0)
    assert {opening.leader(hands, cards(mine), chance) for _ in range(40)} == leaders
