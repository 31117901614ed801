"""Every form of the scorekeeper, sent twice, or after someone else has changed the sheet."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import GameSession, ScoreSheet
from games.scorekeeper import lifecycle
from tests.games.scorekeeper.pen import button, button_on, enter, markup, piles, winners, words


@pytest.fixture
def session(keeper, start):
    """Ann, Bob, Cat and Dan have each won a round, in that order."""
    session = start(rounds=9)
    for number, order in enumerate(["0 1 2", "1 2 3", "2 3 0", "3 0 1"], 1):
        enter(keeper, session, number, order=order)
    return session


def at(session, path=""):
    return f"/sheets/{session.pk}/{path}"


def version(session):
    return ScoreSheet.objects.get(pk=session.pk).version


def test_a_correction_follows_its_round_when_an_earlier_one_is_removed(session, keeper, organiser):
    save = button(keeper, at(session, "rounds/3/"), "Save the correction")
    button(organiser, at(session, "rounds/1/"), "Remove round 1")()
    answer = words(save(order="0 1 2"))
    assert winners(session) == ["Bob", "Ann", "Dan"]
    assert "It is now round 2" in answer


@pytest.mark.parametrize("number", [3, 4])
def test_a_correction_of_a_removed_round_changes_no_other(session, keeper, organiser, number):
    save = button(keeper, at(session, f"rounds/{number}/"), "Save the correction")
    button(organiser, at(session, f"rounds/{number}/"), "Remove")()
    before = winners(session)
    assert "That round has been removed" in words(save(order="0 1 2"))
    assert winners(session) == before


def test_the_second_of_two_corrections_is_told_of_the_first(session, keeper, organiser):
    save = button(keeper, at(session, "rounds/3/"), "Save the correction")
    button(organiser, at(session, "rounds/3/"), "Save the correction")(order="1 0 2")
    answer = save(order="0 1 2")
    assert winners(session)[2] == "Bob"
    assert "It now says: Bob, Ann, Cat, Dan." in words(answer)
    assert 'name="order" value="0 1 2"' in answer.text
    button_on(answer, "Save the correction")()
    assert winners(session)[2] == "Ann"


def test_a_correction_that_changes_nothing_needs_no_new_approval(session, keeper):
    before = version(session)
    assert "already says that" in words(button(keeper, at(session, "rounds/3/"), "Save")())
    assert version(session) == before


def test_a_refused_correction_comes_back_as_it_was_typed(keeper, start):
    session = start("abroasta")
    enter(keeper, session, 1, **piles(9, 9, 9, 9))
    answer = button(keeper, at(session, "rounds/1/"), "Save")(**piles(31, 9, 9, 9))
    assert 'name="pile-0" value="31"' in markup(answer)


def test_removing_takes_the_round_that_was_opened_and_only_once(session, keeper, organiser):
    mine, theirs = (button(who, at(session, "rounds/3/"), "Remove") for who in (keeper, organiser))
    button(organiser, at(session, "rounds/1/"), "Remove")()
    mine()
    assert winners(session) == ["Bob", "Dan"]
    assert "already been removed" in words(theirs())
    assert winners(session) == ["Bob", "Dan"]


def test_a_round_that_was_corrected_meanwhile_is_not_removed(session, keeper, organiser):
    remove = button(keeper, at(session, "rounds/3/"), "Remove")
    button(organiser, at(session, "rounds/3/"), "Save")(order="0 1 2")
    assert "was corrected after you opened it" in words(remove())
    assert len(winners(session)) == 4


def test_going_back_to_a_removed_round_leads_to_the_sheet(session, keeper):
    button(keeper, at(session, "rounds/4/"), "Remove")()
    assert "no round 4" in words(keeper.get(at(session, "rounds/4/"), follow=True))


def test_a_second_end_or_carry_on_says_so_and_changes_nothing(session, keeper, organiser):
    for label, answer in [("End early", "already ended"), ("Carry on", "already going on")]:
        first, second = (button(who, at(session), label) for who in (keeper, organiser))
        first()
        before = version(session)
        assert answer in words(second())
        assert version(session) == before


def test_nobody_ends_a_session_over_rounds_that_they_have_not_seen(session, keeper, organiser):
    theirs, own = (button(who, at(session), "End early") for who in (organiser, keeper))
    enter(keeper, session, 5, order="0 1 2")
    assert "Round 6 of 9" in words(theirs())
    assert "Ended after 5 rounds" in words(own())


def test_a_keeper_who_lost_the_sheet_is_told_who_has_it(session, keeper, visit, cast):
    end = button(keeper, at(session), "End early")
    button(visit(cast.cat), at(session), "Keep the score")()
    answer = end()
    assert answer.status_code == 403
    assert "Nothing was changed. Cat keeps the score." in words(answer)
    assert f'href="{at(session)}"' in answer.text


def test_of_two_who_take_over_at_once_the_first_keeps_the_score(session, visit, cast):
    cat, dan = (button(visit(who), at(session), "Keep the score") for who in (cast.cat, cast.dan))
    cat()
    assert "Cat has taken the sheet" in words(dan())
    assert "You keep the score" in words(cat())


def test_taking_over_a_session_that_has_just_ended_says_so(session, keeper, visit, cast):
    take_over = button(visit(cast.cat), at(session), "Keep the score")
    button(keeper, at(session), "End early")()
    answer = words(take_over())
    assert "The session has ended" in answer
    assert "Bob keeps the score" in answer


def test_a_discarded_sheet_says_so_to_members_only(keeper, organiser, visit, cast, start):
    session = start()
    first, second = (button(who, at(session), "Throw away") for who in (keeper, organiser))
    join = button(organiser, at(session, "players/"), "Give them a seat")
    assert "Keep score" in words(first())
    assert "already been thrown away" in words(second())
    for answer in (join(player=cast.fay.pk), enter(keeper, session, 1), keeper.get(at(session))):
        assert answer.status_code == 410
        assert "thrown away" in words(answer)
    assert visit(cast.eve).get(at(session)).status_code == 404


def test_a_page_that_names_the_wrong_person_does_not_move_the_right_one(
    keeper, organiser, start, cast
):
    session = start(players=[cast.ann, cast.bob, cast.cat, cast.dan, "Gus"])
    players, seat = at(session, "players/"), session.seats.get(player=cast.dan)
    leave, correct = (button(keeper, players, label) for label in ("Dan Leaves", "Correct"))
    button(organiser, players, "Correct")(seat=seat.pk, player=cast.fay.pk)
    for answer in (leave(), correct(seat=seat.pk, player=cast.dan.pk)):
        assert "That seat is now Fay’s" in words(answer)
    assert session.seats.get(pk=seat.pk).player == cast.fay


@pytest.mark.parametrize(("rounds", "answer"), [(0, "no longer on"), (1, "Dan has already left")])
def test_leaving_twice_says_so(keeper, organiser, start, cast, rounds, answer):
    session = start(players=[cast.ann, cast.bob, cast.cat, cast.dan, "Gus"])
    if rounds:
        enter(keeper, session, 1, order="0 1 2 3")
    players = at(session, "players/")
    first, second = (button(who, players, "Dan Leaves") for who in (keeper, organiser))
    first()
    assert answer in words(second())


def test_joining_twice_gives_one_seat(session, keeper, organiser, cast):
    for tap in [button(who, at(session, "players/"), "Give") for who in (keeper, organiser)]:
        answer = words(tap(player=cast.fay.pk))
    assert "Fay is already on this sheet" in answer
    assert session.seats.count() == 5


@pytest.fixture
def opener(club, cast):
    def opener(client):
        tap = button(client, f"/sheets/new/{club.pk}/", "Open the score sheet")
        return lambda: tap(game="abroasta", order=f"{cast.ann.pk} {cast.bob.pk}", visitors="Gus")

    return opener


def test_a_double_tap_or_a_second_phone_opens_no_second_sheet(opener, keeper, organiser):
    mine, theirs = opener(keeper), opener(organiser)
    assert mine().redirect_chain == mine().redirect_chain
    assert "already open" in words(theirs())
    assert GameSession.objects.count() == 1


def test_a_blank_sheet_under_earlier_rules_does_not_stand_in_for_a_new_one(opener, keeper, club):
    opener(keeper)()
    club.table_settings = {"abroasta": {"options": {"limit": 50}}}
    club.save()
    opened = opener(keeper)().context["session"]
    assert opened.options == {"limit": 50}


def test_the_same_form_opens_another_sheet_once_the_first_is_gone(opener, keeper):
    tap = opener(keeper)
    tap()
    button(keeper, at(GameSession.objects.get()), "Throw away")()
    assert "Round 1" in words(tap())


def test_the_sweep_spares_a_sheet_that_was_written_on_while_it_ran(session, keeper, monkeypatch):
    GameSession.objects.update(attended_at=timezone.now() - timedelta(hours=13))
    changing = lifecycle.changing

    def after_a_round(forgotten):
        enter(keeper, session, 5, order="0 1 2")
        return changing(forgotten)

    monkeypatch.setattr(lifecycle, "changing", after_a_round)
    lifecycle.close_forgotten_sheets()
    assert GameSession.objects.get().status == "playing"
