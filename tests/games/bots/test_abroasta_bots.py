from dataclasses import replace
from random import Random

import pytest

from games.bots import BOTS
from games.bots.simulation import Simulation
from games.rules.abroasta.options import Options
from games.rules.abroasta.piles import Middle, Pile
from games.rules.abroasta.view import Phase
from tests.games.rules.scripts import cards, random_session
from tests.games.rules.test_abroasta import racing, slapping

LEVELS = BOTS["abroasta"]


def moves(level, view):
    return {LEVELS[level](view, Random(seed)).move for seed in range(20)}


def middle(*piles):
    return Middle((None,) * len(piles), tuple(Pile(n, cards(p)) for n, p in enumerate(piles)))


@pytest.mark.parametrize("level", LEVELS)
def test_changing_the_hidden_cards_never_changes_a_seeded_move(level):
    _, steps = random_session("abroasta", 3, {"limit": 10}, 0)
    for game in (step.after for step in steps if step.after.racing):
        held = [card for hand in game.hands[1:] for card in hand if card]
        others = tuple(tuple(card and held.pop() for card in hand) for hand in game.hands[1:])
        other = replace(game, hands=(game.hands[0], *others))
        assert LEVELS[level](other.view(0), Random(1)) == LEVELS[level](game.view(0), Random(1))


def test_the_better_levels_shed_the_four_of_clubs_first():
    view = racing().view(0)._replace(slots=cards("2S 4S 4C"), middle=middle("AS 2D 3D", "AD"))
    assert len(moves("casual", view)) == 3
    assert {move.cards for move in moves("steady", view) | moves("expert", view)} == {cards("4C")}


def test_expert_opens_the_way_for_its_four_of_clubs():
    view = racing().view(0)._replace(slots=cards("2S 2H 3S 4C"), middle=middle("AS 2D", "AD"))
    assert {move.cards for move in moves("expert", view)} == {cards("3S")}


@pytest.mark.parametrize(("counts", "pile"), [((2, 9), 1), ((2, 0), 0)])
def test_expert_keeps_a_pile_thin_only_when_it_expects_to_slap_first(counts, pile):
    piles = middle("AS", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AC")
    view = racing().view(0)._replace(slots=cards("2S 9S"), middle=piles, counts=counts)
    assert {move.pile for move in moves("expert", view)} == {pile}


@pytest.mark.parametrize(("four_of_clubs", "pile"), [("hand", 0), ("hand_or_pile", 1)])
def test_expert_slaps_the_cheapest_pile(four_of_clubs, pile):
    piles = middle("AS 2S 3S 4C", "AD 2D 3D 4D 5D 6D")
    view = slapping().view(0)._replace(middle=piles, options=Options(100, four_of_clubs))
    assert view.phase is Phase.SLAP
    assert {move.pile for move in moves("expert", view)} == {pile}


def test_each_level_beats_the_one_below():
    for seed in range(3):
        record = Simulation("abroasta", list(LEVELS), {"limit": 300}, Random(seed)).run()
        casual, steady, expert = record.outcome()["totals"]
        assert casual > steady > expert
