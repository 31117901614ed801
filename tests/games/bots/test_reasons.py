from collections import Counter
from random import Random

import pytest

from games.bots.president import by_habit, must_decide
from games.bots.president.habits import Casual, Steady
from games.bots.president.reasons import Point, reason_for
from games.rules.events import Deal
from games.rules.game import Move
from games.rules.president.game import President
from games.rules.president.presets import PRESETS
from tests.games.bots.oracle import CHECKS, PASS, Case, ranks
from tests.games.bots.test_playout import lumpy_deal
from tests.games.rules.scripts import cards, dealt, random_mix, run

WILD = {"jokers": True, "decks": 2, "revolution": True, "no_finish_on_two": True}
TABLES = [
    *((players, preset.options) for preset in PRESETS.values() for players in (4, 5)),
    *((players, WILD | {"exchange": True}) for players in (4, 5, 6)),
    (4, {"duplicate": True, "exchange": True, "downfall": True}),
    *((4 + n % 3, random_mix(4, Random(n)) | {"hand_size": 4 + n % 5}) for n in range(36)),
    (13, {"equal_skips": True, "hand_size": 3}),
]


def positions(players, options, chance):
    """Two rounds of mostly sensible play, the second dealt rich in large sets."""
    game = President.start(players, options | {"rounds": 2})
    game = game.apply(game.opening_deal(chance))
    while not game.over:
        seat = game.waits()[0].seat
        move, view = chance.choice(game.legal_moves(seat)), game.view(seat)
        if must_decide(view):
            yield game, seat
            move = by_habit(Steady, view) if chance.random() < 0.6 else move
        if move.type == "deal" and not game.options.duplicate:
            lumps = lumpy_deal(game, chance)
            by_seat = dict(zip(game.order, lumps.hands, strict=True))
            game = game.apply(Deal(seat, tuple(by_seat[each] for each in range(players))))
        else:
            game = game.apply(game.event_for(seat, move, chance))


def check(game, seat, better, made):
    """The reason, once the rule book has borne it out."""
    view = game.view(seat)
    if reason := reason_for(view, better, made):
        others = [made] if made else [by_habit(Casual, view), PASS]
        holds, values = CHECKS[reason.words.code.text], reason.words.values
        against = [each for each in others if each != better] or others
        # A hint is set against the lowest cards first, and only then against playing nothing.
        cases = (Case(game, seat, better, other, values) for other in against)
        assert any(map(holds, cases)), (reason.words, better, made, view)
    return reason


def survey(seed):
    """How many positions with a choice were tried, and each reason that was given."""
    chance, tried, reasons = Random(seed), 0, []
    for players, options in TABLES:
        for game, seat in positions(players, options, chance):
            better, *others = chance.sample(moves := game.legal_moves(seat), len(moves))
            reasons.append(check(game, seat, better, None))
            if made := next((m for m in others if ranks(m.cards) != ranks(better.cards)), None):
                reasons += check(game, seat, better, made), check(game, seat, made, better)
                tried += 1
    return tried, list(filter(None, reasons))


def test_every_reason_is_true_by_the_rule_book_and_every_kind_is_given():
    tried, reasons = survey(0)
    assert tried > 2000
    assert {reason.point for reason in reasons} == set(Point)
    said = Counter(reason.words.code.text for reason in reasons)
    assert said.keys() == CHECKS.keys()


def move(text):
    return Move("play", cards(text)) if text else PASS


OTHERS = ("4D 8S 9S", "5S TS JS", "6S QS KS")


@pytest.mark.parametrize(
    ("hand", "better", "made", "words"),
    [
        ("3S 3D 7H", "3S 3D", "3S", "Playing a 3 splits your only pair."),
        ("3S 7H 2S", "3S", "2S", "Keep the 2♠: it wins you the lead for your last card."),
        ("3S 7H AS", "3S", "AS", "The lead is your best chance to shed your weakest card."),
        ("3S 3D 3H", "3S 3D 3H", "3S", "That empties your hand."),
        ("3S 7H 7D", "7H 7D", "3S", "That is harder to beat than a 3, and if it wins you can"),
    ],
)
def test_the_weightiest_of_several_true_reasons_is_the_one_given(hand, better, made, words):
    reason = reason_for(dealt(hand, *OTHERS).view(0), move(better), move(made))
    assert reason.words.startswith(words)


def test_a_small_difference_gets_no_reason():
    assert reason_for(dealt("5H 6H KH", *OTHERS).view(0), move("6H"), move("5H")) is None


def test_a_play_is_not_called_unbeatable_for_what_the_others_happen_to_hold():
    reason = reason_for(dealt("3S AH AD", *OTHERS).view(0), move("AH AD"), move("3S"))
    assert reason.point is Point.HARDER


def test_a_sweep_or_a_deal_needs_no_reason():
    game = run(dealt("3S 7H 2S", *OTHERS), "2S")
    assert reason_for(game.view(game.turn), Move("sweep")) is None
