import pytest

from games.rules.events import Deal
from games.rules.president.view import Phase
from tests.games.rules.scripts import NAMES, cards, cards_in, dealt, hands, run, titled

EAST_IS_QUICK = ("3S 9D KH", "2S 6D 6H", "7S 7D TH", "8S 8D JH")
WEST_IS_QUICK = ("3S 9D 9H", "4S 6H TS", "5S 7D TH", "2S 8S 8D")


def second_round(*texts, **options):
    game = titled(*range(len(texts)), downfall=True, **options)
    return game.apply(Deal(len(texts) - 1, hands(*texts)))


def said(game):
    return game.exclaim(game.turns[-1]), game.tell(game.turns[-1], NAMES)


def test_the_president_falls_when_someone_else_is_first_out():
    game = run(second_round(*EAST_IS_QUICK), "3S, 2S, sweep, 6D 6H")
    assert game.view(None).places == {1: 1, 0: 4}
    assert said(game) == (
        "Downfall!",
        "East plays two 6s and is out. North falls from President to the bottom.",
    )
    assert (game.is_out(0), game.legal_moves(0), game.discarded) == (True, [], cards("9D KH"))
    assert not {"9D", "KH"} & {*cards_in([game.view(seat) for seat in (None, 1, 2, 3)])}
    assert said(run(game, "7S 7D"))[0] == ""
    assert run(game, "7S 7D, 8S 8D, pass, sweep, JH").order == (1, 3, 2, 0)


def test_nobody_falls_in_the_establishing_round():
    game = run(dealt(*EAST_IS_QUICK, downfall=True), "3S, 2S, sweep, 6D 6H")
    assert game.view(None).places == {1: 1}


def test_a_president_who_is_first_out_stays():
    game = run(second_round("3S 3D 3H", "4S 4D 4H", "5S 6S 7S", "5D 6D 7D"), "3S 3D 3H, 4S 4D 4H")
    assert (game.fallen, game.view(None).places) == (None, {0: 1, 1: 2})


def test_falling_while_due_to_act_hands_the_turn_on():
    game = run(second_round(*WEST_IS_QUICK), "3S, pass, pass, 2S, sweep, 8S 8D")
    assert (game.phase, game.turn) == (Phase.PLAY, 1)
    assert run(game, "pass, pass").phase is Phase.SWEEP


def test_falling_while_due_to_lead_hands_the_lead_on():
    game = second_round("3S 3D 9H", "4S 6H TS", "5S 7D TH", "2S 8S 8D")
    game = run(game, "3S 3D, pass, pass, 8S 8D, pass, pass, pass, sweep, 2S, sweep")
    assert (game.phase, game.turn, game.fallen) == (Phase.PLAY, 1, 0)


def test_a_skip_is_not_spent_on_the_fallen():
    # West goes out by matching South's 9, with the President next in line.
    game = second_round("3S 3D 4H", "5H 6H 7H", "2S 9D JD", "8S 8D 9S", equal_skips=True)
    game = run(game, "3S 3D, pass, pass, 8S 8D, pass, pass, 2S, sweep, 9D, 9S")
    assert (game.fallen, game.trick.skipped, game.turn) == (0, 1, 2)


SHY = {"no_finish_on_two": True}


@pytest.mark.parametrize(
    ("table", "script", "order"),
    [
        pytest.param(
            ("3S 3D KH", "6D 6H 2S", "7S 7D 7H", "8S 9D JH", "4S 5S TS"),
            "3S 3D, 6D 6H, pass, pass, pass, pass, sweep, 2S, sweep, 7S 7D 7H, pass, pass, sweep,"
            " 8S, TS, JH, pass, sweep, 9D",
            (2, 3, 4, 0, 1),
            id="a 2 is not first out, and came earlier",
        ),
        pytest.param(
            ("3S 9D KH", "2S 6D 6H", "7S 7D 2H", "8S 9S JH", "4S 5S TS"),
            "3S, 2S, sweep, 6D 6H, 7S 7D, pass, pass, sweep, 2H, sweep,"
            " 8S, TS, JH, pass, sweep, 9S",
            (1, 3, 4, 2, 0),
            id="the fall came earlier",
        ),
        pytest.param(
            ("3S 3D KH", "6D 6H 2S", "7S 7D 2H", "8S 8D 8H"),
            "3S 3D, 6D 6H, 7S 7D, pass, pass, 2S, sweep, 2H, sweep, 8S 8D 8H",
            (3, 0, 2, 1),
            id="nobody is left with cards",
        ),
        pytest.param(
            ("3S 3D 2H", "6D 6H 6S", "7S 7D 7H", "8S 9D JH"),
            "3S 3D, pass, pass, pass, sweep, 2H, sweep, 6D 6H 6S, 7S 7D 7H",
            (1, 2, 3, 0),
            id="the President had dropped already",
        ),
    ],
)
def test_a_downfall_and_a_finish_on_a_two_in_one_round(table, script, order):
    game = run(second_round(*table, **SHY), script)
    assert (game.rounds, game.order) == (2, order)
