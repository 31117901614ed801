from random import Random

import pytest

from games.abroasta.pile_checks import check_round
from games.bots.simulation import Simulation
from games.rules.abroasta.state import PENALTY
from tests.games.scorekeeper.pen import enter, marks, page, piles


def test_a_finishing_order_gives_titles_chairs_and_a_dealer(keeper, start):
    session = start()
    assert enter(keeper, session, 1, order="2 0 3").status_code == 204
    assert marks(session, 1, "title") == {
        "Cat": "president",
        "Ann": "vice_president",
        "Dan": "normal",
        "Bob": "asshole",
    }
    assert "Bob deals, and Cat leads." in page(keeper, session)


def test_a_family_friendly_club_has_scum(keeper, start, club):
    session = start()
    enter(keeper, session, 1, order="0 1 2 3")
    club.family_friendly = True
    club.save()
    assert "Scum" in page(keeper, session)
    assert "Asshole" not in page(keeper, session)


def test_a_round_that_is_sent_twice_is_entered_once_even_if_it_was_the_last(keeper, start):
    session = start(rounds=1)
    assert [enter(keeper, session, 1, order="0 1 2").status_code for _ in range(2)] == [204, 204]
    assert enter(keeper, session, 1, order="1 0 2").status_code == 409
    assert enter(keeper, session, 2, order="1 0 2").status_code == 422
    session.refresh_from_db()
    assert (session.rounds.count(), session.status) == (1, "finished")


def test_abroasta_keeps_the_totals_moves_the_deal_and_calls_the_end(keeper, start):
    session = start("abroasta", limit=30)
    enter(keeper, session, 1, **piles(13, 9, 3, 9, fours=[2]))
    assert marks(session, 1, "score") == {"Ann": 13, "Bob": 9, "Cat": 11, "Dan": 9}
    assert marks(session, 1, "place") == {"Ann": 4, "Bob": 1, "Cat": 3, "Dan": 1}
    assert "Ann deals" in page(keeper, session)
    enter(keeper, session, 2, **piles(9, 7, 6, 3, fours=[0]))
    assert "Dan Wins 12 Bob 16 Cat 17 Ann Loses 30" in page(keeper, session)


@pytest.mark.parametrize(
    ("game", "options", "entry", "reason"),
    [
        ("president", {}, {"order": "0 1"}, "no place yet: Cat, Dan"),
        ("president", {}, {"order": "0 1 0 2"}, "Ann can only finish once"),
        ("president", {}, {"order": "0 1 2 9"}, "not playing this round"),
        ("abroasta", {}, piles(9, 9, 9), "Dan’s pile is not counted yet"),
        ("abroasta", {}, piles(9, 9, 9, -1), "must be a whole number"),
        ("abroasta", {}, piles(9, 9, 9, 0), "Dan’s pile cannot be empty"),
        ("abroasta", {}, piles(13, 13, 13, 14), "53 cards, but only 52 were dealt"),
        ("abroasta", {}, piles(3, 3, 3, 3), "12 cards, but whoever went out laid 13"),
        ("abroasta", {}, piles(14, 3, 3, 3), "need 5 aces, but the pack has 4"),
        ("abroasta", {}, piles(9, 9, 2, 2, fours=[0, 1]), "counted 2 times"),
        ("abroasta", {}, piles(9, 9, 9, 9, fours=[0]), "too few 4s"),
        ("abroasta", {"four_of_clubs": "hand_or_pile"}, piles(9, 9, 9, 9), "Who has it?"),
    ],
)
def test_an_impossible_round_is_refused_with_the_reason(
    keeper, start, game, options, entry, reason
):
    session = start(game, **options)
    response = enter(keeper, session, 1, **entry)
    assert response.status_code == 422
    assert reason in response.text
    assert not session.rounds.exists()


@pytest.mark.parametrize("four_of_clubs", ["hand", "hand_or_pile"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 7, 9])
def test_no_round_that_was_really_played_is_called_impossible(players, four_of_clubs):
    options = {"limit": 60, "four_of_clubs": four_of_clubs}
    record = Simulation("abroasta", ["casual"] * players, options, Random(players)).run()
    ends = [step.after for step in record.steps() if step.ends_round]
    assert len(ends) > 1
    for game in ends:
        sizes, penalties = zip(*game.scores, strict=True)
        check_round(sizes, [points // PENALTY for points in penalties], game.options)
