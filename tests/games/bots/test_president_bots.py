from dataclasses import replace
from itertools import chain, islice
from random import Random
from statistics import fmean

import pytest

from games.bots import BOTS
from games.bots.president import by_habit, must_decide
from games.bots.president.guesses import Guesses
from games.bots.president.habits import Casual, Steady
from games.bots.president.packed import ONE_OF, lot_of, pack
from games.bots.president.playout import Playout
from games.bots.president.search import Search, choices, position
from games.bots.simulation import Simulation
from games.rules.cards import DECK, in_rank_order
from games.rules.events import Deal, Give
from games.rules.game import Move
from games.rules.president.game import President
from games.rules.president.presets import PRESETS
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.view import Phase
from tests.games.rules.scripts import (
    RANDOM_MIXES,
    cards,
    dealt,
    hands,
    random_session,
    run,
    titled,
)

LEVELS = BOTS["president"]


def answer(level, hand, lead=None, **options):
    """What a level does with a hand: as the leader, or after the lead."""
    spare = [card for card in DECK if card not in cards(f"{hand} {lead or ''}")]
    size = len(cards(hand))
    others = [" ".join(spare[n::3][:size]) for n in range(3)]
    if lead is None:
        game = dealt(hand, *others, **options)
    else:
        first = " ".join((*cards(lead), *cards(others[0]))[:size])
        game = run(dealt(first, hand, *others[1:], **options), lead)
    return " ".join(LEVELS[level](game.view(game.turn), Random(0)).move.cards) or "pass"


@pytest.mark.parametrize(
    ("level", "hand", "lead", "move"),
    [
        ("casual", "4S 4D 9S 2S", None, "4S 4D"),
        ("casual", "2S 2D 2H", None, "2S"),
        ("casual", "4S 7S 7D 9S", "5C", "7S"),
        ("casual", "7S 2S 2D", "5C 5H", "2S"),
        ("casual", "4S 7S 9S", "5C 5H", "pass"),
        ("steady", "4S 7S 7D 9S", "5C", "9S"),
        ("steady", "3S 4S 6S 7S 2S", "KC", "pass"),
        ("steady", "3S 4S 6S 7S AS", "KC", "pass"),
        ("steady", "3S 3D 2S", "KC", "2S"),
        ("steady", "3S KS KD", None, "KS KD"),
        ("expert", "3S 3D 2S", "KC", "2S"),
    ],
)
def test_each_level_plays_as_it_is_described(level, hand, lead, move):
    assert answer(level, hand, lead) == move


@pytest.mark.parametrize("level", ["steady", "expert"])
def test_the_better_levels_do_not_leave_themselves_a_two_when_that_is_punished(level):
    assert answer(level, "9S 9D 2S", no_finish_on_two=True) == "2S"


def test_steady_gives_back_odd_cards_and_keeps_its_pair():
    game = titled(0, 1, 2, 3, exchange=True, hand_size=4)
    game = game.apply(Deal(3, hands("3S 3D 5S 8S", "4S 6S 7S 9S", "4D 6D 7D 9D", "4H 6H AS 2S")))
    assert LEVELS["steady"](game.view(0), Random(0)).move == Move("give", cards("5S 8S"))


def with_other_hidden_cards(game, seat, chance):
    """The same game to this seat, but for the cards that it cannot know."""
    view = game.view(seat)
    swapped = {*view.swap.tribute, *view.swap.returned} if view.swap else set()
    seen = {*view.hand, *view.swept, *chain(*(play.cards for play in view.trick.plays)), *swapped}
    unseen = [card for card in DECK if card not in seen]
    shuffled = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    changed = ([shuffled.get(card, card) for card in hand] for hand in game.hands)
    return replace(game, hands=tuple(in_rank_order(hand, view.trick.ranks) for hand in changed))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("preset", PRESETS)
def test_changing_the_hidden_cards_never_changes_a_seeded_move(level, preset):
    _, steps = random_session("president", 4, {**PRESETS[preset].options, "rounds": 2}, preset)
    second = (step.after for step in steps if step.after.rounds == 1 and step.after.step)
    for game in islice(second, 8):
        seat = game.waits()[0].seat
        other = with_other_hidden_cards(game, seat, Random(game.step))
        assert other.hands != game.hands
        assert LEVELS[level](other.view(seat), Random(1)) == LEVELS[level](
            game.view(seat), Random(1)
        )


@pytest.mark.parametrize(("players", "options"), RANDOM_MIXES, ids=str)
def test_a_playout_ends_as_the_rules_do_and_every_choice_is_legal(players, options):
    chance = Random(str(options))
    _, steps = random_session("president", players, options, str(options))
    turns = [step.after for step in steps if step.after.phase is Phase.PLAY]
    fours = [game for game in turns if game.view(game.turn).plays[-1:] and len(game.trick.top) == 4]
    game = chance.choice(fours or turns)
    view, habits = game.view(game.turn), [chance.choice([Casual, Steady]) for _ in game.order]
    moves, me = choices(view), view.order.index(view.seat)
    move = chance.choice(moves)
    assert Search(view, chance).best(moves, effort=0) in game.legal_moves(view.seat)

    packed = [pack(game.hands[seat], view.trick.ranks) for seat in view.order]
    playout = Playout(view.options, packed, habits, position(view))
    if move.cards:
        place = playout.place_after_play(me, lot_of(move.cards, view.trick.ranks))
    else:
        place = playout.place_after_pass(me)
    while (game := game.apply(game.event_for(game.turn, move, chance))).step and not game.over:
        now = game.view(game.turn)
        habit = habits[game.order.index(game.turn)]
        move = by_habit(habit, now) if must_decide(now) else Move("sweep")
    assert game.order.index(view.seat) + 1 == place


def test_a_guessed_deal_fits_all_that_the_seat_knows():
    game = titled(0, 1, 2, 3, exchange=True)
    game = game.apply(Deal(3, hands("3S 3D 3H", "4S 6S 7S", "4D 6D 7D", "4H AS 2S")))
    game = run(game.apply(Give(0, cards("3S 3D"))).apply(Give(1, cards("4S"))), "3H")
    guesses, chance = Guesses(game.view(0)), Random(0)
    deals = [guesses.deal(chance) for _ in range(50)]
    for deal in deals:
        assert deal[0] == pack(cards("AS 2S"), WEAKEST_FIRST)
        assert [sum(map(int, f"{hand:x}")) for hand in deal] == [2, 3, 3, 3]
        assert deal[3] % ONE_OF[1] >= 2
        assert max(f"{sum(deal) + ONE_OF[0]:x}") <= "4"
    assert len(set(map(tuple, deals))) == 50


@pytest.mark.parametrize("preset", PRESETS)
def test_all_three_levels_play_a_session_through_under_each_preset(preset):
    options = {**PRESETS[preset].options, "rounds": 2}
    record = Simulation("president", [*LEVELS, "casual"], options, Random(0)).run()
    assert len(record.outcome()["rounds"]) == 2


def test_the_search_finds_better_moves_than_the_rules_of_thumb_it_plays_out_with():
    gains = []
    for seed in range(30):
        game, chance = President.start(4, {}), Random(seed)
        game = game.apply(game.opening_deal(chance))
        view = game.view(game.turn)
        search = Search(view, chance)
        habit, best = search.places([by_habit(Steady, view), search.best(choices(view))], 100)
        gains.append(fmean(habit) - fmean(best))
    assert fmean(gains) > 0.03
