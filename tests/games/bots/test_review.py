from random import Random
from statistics import fmean, linear_regression

import pytest

from games.bots.president import review as reviewing
from games.bots.president.review import expected_place, lesson, review
from games.rules.events import Deal, dump_event
from games.rules.game import Move
from games.rules.president.game import President
from tests.bench.bots import expected_and_actual, played
from tests.games.rules.scripts import cards, dealt, hands, run, titled

HANDS = ("3S 3D 2S", "4S 8S 9S", "5S TS JS", "6S QS KS")


def test_a_hand_is_worth_more_in_a_better_chair_and_whatever_the_others_really_hold():
    def worth(hand, seat, game):
        return expected_place(cards(hand), seat, game, Random(0))

    game = dealt(*HANDS)
    assert worth("3S 3D 3H", 0, game) == 1
    assert worth("3S 3D 3H", 3, game) > 3
    assert worth("AS AD 2S", 1, game) < 2 < 3 < worth("3S 4S 5S", 1, game)
    assert worth(HANDS[0], 0, game) == worth(HANDS[0], 0, dealt(HANDS[0], *HANDS[:0:-1]))


def test_the_expectation_allows_for_the_tribute():
    deal = Deal(3, hands("4S 8S 9S", "5S TS JS", "6S QS KS", "3S 2D 2S"))
    plain, taxed = (titled(0, 1, 2, 3, exchange=on).apply(deal) for on in (False, True))
    worths = [expected_place(deal.hands[3], 3, game, Random(0)) for game in (plain, taxed)]
    assert worths[0] + 1 < worths[1]


def test_throwing_away_a_sure_win_is_pointed_out_and_taking_it_is_not():
    view = dealt("3S 3D 3H", *HANDS[1:]).view(0)
    found = lesson(view, Move("play", cards("3S")), Random(0))
    assert found.better == Move("play", cards("3S 3D 3H"))
    assert found.gain > 0.25
    assert lesson(view, found.better, Random(0)) is None


@pytest.mark.parametrize(("marks", "indexes"), [({}, [1]), ({"by": "clock"}, [])])
def test_only_a_persons_own_moves_are_judged(marks, indexes):
    held = ["3S 3D 3H", *HANDS[1:]]
    events = [
        {"type": "deal", "seat": 3, "hands": hands(*held)},
        {"type": "play", "seat": 0, "cards": ["3S"], **marks},
    ]
    verdicts = review(President.start(4, {"hand_size": 3}), events, Random(0))
    assert list(verdicts[0].lessons) == indexes


def test_the_expectation_allows_for_the_downfall_and_for_who_leads():
    def worth(hand, seat, **options):
        game = titled(0, 1, 2, 3, **options).apply(Deal(3, hands(*HANDS)))
        return expected_place(cards(hand), seat, game, Random(0))

    assert worth("4S 9S KS", 0) + 0.5 < worth("4S 9S KS", 0, downfall=True)
    assert worth("3S 3D 3H", 3, first_lead="last_chair") == 1
    assert worth("3C 3S 3H", 2, first_lead="lowest_card") == 1
    assert worth("3D 3S 3H", 2, first_lead="lowest_card") > 1.2


def test_a_joker_kept_for_last_is_pointed_out_where_that_is_punished():
    view = dealt("7S 7D XB", *HANDS[1:], jokers=True, no_finish_on_two=True).view(0)
    found = lesson(view, Move("play", cards("7S 7D")), Random(0))
    assert found.better == Move("play", cards("7S 7D XB"))


@pytest.mark.parametrize("made", ["7S 7S XB XR", "XR 7S XB 7S"])
def test_the_move_that_was_made_is_never_advised_in_whatever_order_it_was_picked(made):
    others = (f"{hand} {rank}C" for hand, rank in zip(HANDS[1:], "456", strict=True))
    view = dealt("7S 7S XB XR", *others, jokers=True, decks=2).view(0)
    assert lesson(view, Move("play", cards(made)), Random(0)) is None


def test_drinks_and_written_rules_are_stepped_over():
    options = {"hand_size": 3, "social": "3", "own_rules": ["No pointing."]}
    reign = {"seat": 0, "rounds": 3, "unused": True, "decrees": []}
    past = {"seats": 4, "order": range(4), "rounds": 3, "absent_assholes": [], "reign": reign}
    game, deal = President.resume(options, past), Deal(3, hands("3S 3D 3H", *HANDS[1:]))
    (toast,) = run(game.apply(deal), "3S").toasts()
    events = [
        dump_event(deal),
        {"type": "decree", "seat": 0, "text": "No names."},
        {"type": "repeal", "seat": 0, "text": "No names."},
        {"type": "play", "seat": 0, "cards": ["3S"]},
        dump_event(toast),
        {"type": "play", "seat": 1, "cards": ["4S"], "by": "bot"},
    ]
    assert list(review(game, events, Random(0))[0].lessons) == [3]


@pytest.mark.parametrize(("rules", "rounds"), [("classic", 1), ("daifugo", 2)])
def test_the_expectation_is_calibrated(monkeypatch, rules, rounds):
    monkeypatch.setattr(reviewing, "DEALS", 60)
    levels = ["casual", "steady"] * 2
    records = (played(levels, seed, rules, rounds) for seed in range(150 // rounds**2))
    pairs = [p for n, record in enumerate(records) for p in expected_and_actual(record, f"r{n}")]
    expected, actual = zip(*pairs, strict=True)
    assert fmean(expected) == pytest.approx(2.5, abs=0.08)
    assert linear_regression(expected, actual).slope == pytest.approx(1, abs=0.15)
