from dataclasses import replace
from itertools import chain, islice
from random import Random
from statistics import fmean

import pytest

from games.bots import BOTS
from games.bots.president import by_habit, must_decide, search
from games.bots.president.guesses import Guesses
from games.bots.president.habits import Steady
from games.bots.president.packed import ONE_OF, TWO, WILD, count_of, pack
from games.bots.president.search import Search, choices
from games.bots.simulation import Simulation
from games.rules.cards import DECK, in_rank_order, without
from games.rules.events import Deal, Give
from games.rules.game import Move
from games.rules.president.game import President
from games.rules.president.presets import PRESETS
from games.rules.president.tricks import WEAKEST_FIRST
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
TABLES = {key: preset.options for key, preset in PRESETS.items()} | {
    "two decks": {**PRESETS["daifugo"].options, "decks": 2, "first_lead": "lowest_card"}
}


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


@pytest.mark.parametrize(
    ("level", "rules", "hand", "lead", "move"),
    [
        ("casual", "jokers", "4S 7S XB", "5C 5H", "7S XB"),
        ("casual", "jokers", "4S 2S XB", "KC", "2S"),
        ("casual", "jokers", "3S 4S XB", "KC KH", "XB"),
        ("casual", "plain_twos", "2S 2D 2H", None, "2S 2D 2H"),
        ("casual", "plain_twos", "4S 7S 2S", "5C 5H", "pass"),
        ("casual", "equal_plays", "5S 7S 9S", "5C", "5S"),
        ("steady", "jokers", "9S 9D XB", None, "9S 9D XB"),
        ("steady", "jokers", "3S 3D XB", "KC", "XB"),
        ("steady", "jokers", "3S 4S 6S 7S XB", "KC", "pass"),
        ("steady", "jokers no_finish_on_two", "9S 2S XB", None, "2S"),
        ("steady", "plain_twos no_finish_on_two", "9S 9D 2S", "5C 5H", "pass"),
        ("steady", "plain_twos no_finish_on_two", "4S 4D 2S", None, "2S"),
        ("steady", "eight_clears", "3S 3D 8S", None, "8S"),
        ("steady", "eight_clears", "6S 8S 8D", "5C", "8S"),
        ("expert", "jokers no_finish_on_two", "9S 9D XB", None, "9S 9D XB"),
        ("expert", "eight_clears", "3S 3D 8S", None, "8S"),
    ],
)
def test_each_level_knows_the_house_rules(level, rules, hand, lead, move):
    assert answer(level, hand, lead, **dict.fromkeys(rules.split(), True)) == move


@pytest.mark.parametrize("level", LEVELS)
def test_eight_of_a_rank_are_led_together_but_do_not_answer_nine_cards(level):
    def eight(rank):
        return " ".join(rank + suit for suit in "SSDDHHCC")

    held = [f"{eight('5')} XB 3S", f"{eight('9')} 4S 4D", f"{eight('J')} 6S 6D"]
    game = dealt(*held, f"{eight('K')} 7S 7D", decks=2, jokers=True)
    assert LEVELS[level](run(game, f"{eight('5')} XB").view(1), Random(0)).move == Move("pass")
    game = dealt(*map(eight, "59JK"), decks=2)
    assert LEVELS[level](game.view(0), Random(0)).move == Move("play", cards(eight("5")))


@pytest.mark.parametrize(("players", "move"), [(12, "play"), (13, "pass")])
def test_in_a_crowd_steady_saves_its_kings_too(players, move):
    mine = cards("3S 4S 5S KS")
    spare = iter(without(DECK * 2, (*mine, *cards("QS"))))
    others = [" ".join(islice(spare, 4)) for _ in range(players - 1)]
    game = run(dealt(f"QS {others[0][3:]}", " ".join(mine), *others[1:], decks=2), "QS")
    assert LEVELS["steady"](game.view(1), Random(0)).move.type == move


@pytest.mark.parametrize("level", ["steady", "expert"])
def test_the_better_levels_do_not_leave_themselves_a_two_when_that_is_punished(level):
    assert answer(level, "9S 9D 2S", no_finish_on_two=True) == "2S"


def test_steady_gives_back_odd_cards_and_keeps_its_pair():
    game = titled(0, 1, 2, 3, exchange=True, hand_size=4)
    game = game.apply(Deal(3, hands("3S 3D 5S 8S", "4S 6S 7S 9S", "4D 6D 7D 9D", "4H 6H AS 2S")))
    assert LEVELS["steady"](game.view(0), Random(0)).move == Move("give", cards("5S 8S"))


@pytest.mark.parametrize("level", LEVELS)
def test_where_the_lowest_go_back_every_level_gives_them(level):
    game = titled(0, 1, 2, 3, exchange=True, return_lowest=True, jokers=True, hand_size=4)
    game = game.apply(Deal(3, hands("3S 3D 5S 8S", "4S 6S 7S 9S", "4D 6D 7D 9D", "4H 6H XB 2S")))
    assert LEVELS[level](game.view(0), Random(0)).move == Move("give", cards("3S 3D"))


def with_other_hidden_cards(game, seat, chance):
    """The same game to this seat, but for the cards that it cannot know."""
    view = game.view(seat)
    swapped = {*view.swap.tribute, *view.swap.returned} if view.swap else set()
    piles = [*game.hands, game.discarded]
    kept = [
        hand if number == seat else tuple(card for card in hand if card in swapped)
        for number, hand in enumerate(piles)
    ]
    seen = chain(*kept, view.swept, *(play.cards for play in view.trick.plays))
    unseen = without(game.options.pack, seen)
    shuffled = iter(chance.sample(unseen, len(unseen)))
    *changed, discarded = (
        in_rank_order((*some, *islice(shuffled, len(pile) - len(some))), view.trick.ranks)
        for some, pile in zip(kept, piles, strict=True)
    )
    return replace(game, hands=tuple(changed), discarded=discarded)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("table", TABLES)
def test_changing_the_hidden_cards_never_changes_a_seeded_move(level, table):
    _, steps = random_session("president", 4, {**TABLES[table], "rounds": 4}, table)
    later = [step.after for step in steps if step.after.rounds and step.after.phase.in_play]
    after_a_fall = [game for game in later if game.discarded][:4]
    assert bool(after_a_fall) == ("downfall" in TABLES[table])
    for game in later[:8] + after_a_fall:
        seat = game.waits()[0].seat
        other = with_other_hidden_cards(game, seat, Random(game.step))
        assert other.hands != game.hands
        assert LEVELS[level](other.view(seat), Random(1)) == LEVELS[level](
            game.view(seat), Random(1)
        )


@pytest.mark.parametrize(("players", "options"), RANDOM_MIXES[::2], ids=str)
def test_every_move_is_legal_and_every_guess_possible_under_any_mix(players, options, monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 0)
    chance = Random(str(options))
    _, steps = random_session("president", players, options, str(options))
    games = [step.after for step in steps if step.after.phase.in_play]
    giving = [game for game in games if game.phase == "exchange"]
    for number, game in enumerate(giving[:1] + chance.sample(games, 12)):
        view = game.view(game.waits()[0].seat)
        if not must_decide(view):
            continue
        levels = LEVELS if number < 2 else ("casual", "steady")
        for move in [*choices(view), *(LEVELS[level](view, chance).move for level in levels)]:
            game.apply(game.event_for(view.seat, move, chance))
        guess = Guesses(view).deal(chance)
        assert list(map(size_of, guess)) == [view.counts[seat] for seat in view.order]
        played = chain(view.swept, *(play.cards for play in view.trick.plays))
        left = pack(without(game.options.pack, played), view.trick.ranks)
        assert all(count_of(sum(guess), n) <= count_of(left, n) for n in range(WILD + 1))


def size_of(hand):
    return sum(count_of(hand, rank) for rank in range(WILD + 1))


def test_a_guess_keeps_identical_cards_apart():
    game = titled(0, 1, 2, 3, exchange=True, decks=2)
    game = game.apply(Deal(3, hands("3S 3S 9H", "4S 6S 7S", "4D 6D 7D", "4H 2S 2S")))
    game = game.apply(Give(0, cards("3S 9H"))).apply(Give(1, cards("4S")))
    guesses, chance = Guesses(run(game, "3S").view(0)), Random(0)
    assert guesses.known[3] == pack(cards("3S 9H"), WEAKEST_FIRST)
    assert (guesses.unseen.count(0), guesses.unseen.count(TWO)) == (6, 6)
    assert guesses.deal(chance)[0] == 2 * ONE_OF[TWO]


def test_the_cards_given_to_a_president_who_falls_are_in_no_guessed_hand():
    game = titled(0, 1, 2, 3, exchange=True, downfall=True, jokers=True)
    game = game.apply(Deal(3, hands("3S 4S 5S", "6S 6D 6H", "4D 5D 6C", "4H XB XR")))
    game = game.apply(Give(0, cards("4S 5S"))).apply(Give(1, cards("6C")))
    game = run(game, "3S, 6S, pass, pass, pass, sweep, 6D 6H")
    assert game.fallen == 0
    guesses, chance = Guesses(game.view(3)), Random(0)
    for deal in (guesses.deal(chance) for _ in range(50)):
        assert (deal[0], count_of(sum(deal), WILD)) == (0, 0)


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
