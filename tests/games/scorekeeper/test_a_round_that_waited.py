"""What the server makes of a round that a phone has kept for a while."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import GameSession
from games.scorekeeper.tasks import close_forgotten_sheets
from tests.games.scorekeeper.pen import button, enter, marks, piles, winners


def seats_of(session):
    return " ".join(str(seat.pk) for seat in session.seats.all())


@pytest.mark.parametrize(("page", "label"), [("rounds/1/", "Remove"), ("", "End early")])
def test_a_round_whose_answer_was_lost_is_not_entered_again(keeper, start, page, label):
    session = start()
    enter(keeper, session, 1, key="a1", order="0 1 2")
    button(keeper, f"/sheets/{session.pk}/{page}", label)()
    before = winners(session)
    assert enter(keeper, session, 1, key="a1", order="0 1 2").status_code == 204
    assert winners(session) == before


@pytest.mark.parametrize("order", ["0 1 2", "3 2 1"])
def test_another_round_of_the_same_number_is_never_taken_for_it(keeper, organiser, start, order):
    session = start()
    enter(organiser, session, 1, key="a1", order="0 1 2")
    answer = enter(keeper, session, 1, key="b1", order=order)
    assert answer.status_code == 409
    assert answer.text == "The sheet already has a round 1: Ann, Bob, Cat, Dan."
    assert enter(keeper, session, 2, key="b1", order=order, insist=1).status_code == 204
    assert len(winners(session)) == 2


def test_a_round_that_would_leave_a_gap_is_asked_about(keeper, start):
    answer = enter(keeper, start(), 3, key="a3", order="0 1 2", insist=1)
    assert answer.status_code == 409
    assert "no round 1" in answer.text


def test_a_sheet_that_the_sweep_closed_takes_the_rounds_when_asked_to(keeper, start):
    session = start(rounds=2)
    GameSession.objects.update(attended_at=timezone.now() - timedelta(hours=13))
    close_forgotten_sheets()
    assert enter(keeper, session, 1, key="a1", order="0 1 2").status_code == 409
    outcomes = []
    for number in (1, 2, 3):
        answer = enter(keeper, session, number, key=f"a{number}", order="0 1 2", insist=1)
        outcomes.append((answer.status_code, GameSession.objects.get().status))
    assert outcomes == [(204, "abandoned"), (204, "finished"), (409, "finished")]


def test_someone_who_joined_meanwhile_is_not_put_last_in_it(keeper, organiser, start, cast):
    session = start()
    entry = {"key": "a1", "order": "0 1 2 3", "seats": seats_of(session)}
    button(organiser, f"/sheets/{session.pk}/players/", "Give")(player=cast.fay.pk)
    assert enter(keeper, session, 1, **entry).status_code == 409
    assert enter(keeper, session, 1, **entry, insist=1).status_code == 204
    assert marks(session, 1, "place") == {"Ann": 1, "Bob": 2, "Cat": 3, "Dan": 4}


def test_a_pile_is_never_given_to_whoever_got_the_same_seat_number(keeper, start, cast):
    session = start("abroasta")
    entry, players = (
        piles(9, 9, 9, 9) | {"seats": seats_of(session)},
        f"/sheets/{session.pk}/players/",
    )
    button(keeper, players, "Dan Leaves")()
    button(keeper, players, "Give")(player=cast.fay.pk)
    assert enter(keeper, session, 1, key="a1", **entry, insist=1).status_code == 422
    assert not session.rounds.exists()
