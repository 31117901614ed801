from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import GameSession
from tests.games.scorekeeper.pen import button_on, enter, words
from tests.open_pages import is_outdated

WRITES = ["rounds", "rounds/1", "rounds/1/remove", "players", "end", "carry-on", "discard"]


@pytest.mark.parametrize("view", ["", "screen/"])
def test_a_follower_is_sent_the_sheet_only_when_it_has_changed(visit, cast, keeper, start, view):
    session, follower = start(), visit(cast.fay)
    address = f"/sheets/{session.pk}/{view}?seen=0"
    assert follower.get(address).status_code == 204
    enter(keeper, session, 1, order="2 1 0")
    update = follower.get(address)
    assert "Cat ♛ President" in words(update)
    assert "Save round" not in words(update)
    assert "<html" not in update.text


def test_outsiders_find_nothing_and_other_members_cannot_write(visit, cast, club, start):
    sheet = f"/sheets/{start().pk}/"
    for stranger in (visit(), visit(cast.eve)):
        pages = [sheet, f"{sheet}screen/", f"/sheets/new/{club.pk}/"]
        assert {stranger.get(address).status_code for address in pages} == {404}
        assert {stranger.post(f"{sheet}{path}/").status_code for path in WRITES} == {404}
    assert {visit(cast.cat).post(f"{sheet}{path}/").status_code for path in WRITES} == {403}


def test_only_someone_at_the_table_can_take_over(visit, cast, keeper, start):
    session = start()
    assert visit(cast.fay).post(f"/sheets/{session.pk}/take-over/").status_code == 403
    visit(cast.cat).post(f"/sheets/{session.pk}/take-over/")
    assert enter(keeper, session, 1, order="0 1 2").status_code == 403
    assert enter(visit(cast.cat), session, 1, order="0 1 2").status_code == 204


def test_a_day_after_the_end_only_organisers_can_correct(visit, cast, keeper, start):
    session = start(rounds=1)
    enter(keeper, session, 1, order="0 1 2")
    GameSession.objects.update(ended_at=timezone.now() - timedelta(hours=25))
    address, order = f"/sheets/{session.pk}/rounds/1/", {"order": "1 0 2"}
    assert keeper.post(address, order).status_code == 403
    assert visit(cast.ann).post(address, order).status_code == 302


@pytest.mark.parametrize("view", ["", "screen/"])
def test_an_open_sheet_is_told_of_a_round_a_new_role_and_the_end_of_corrections(
    visit, cast, keeper, start, view, move_clock
):
    session = start(rounds=1)
    for change in (
        lambda: enter(keeper, session, 1, order="2 1 0"),
        lambda: cast.fay.memberships.update(role="organiser"),
        lambda: move_clock(hours=25),
        lambda: cast.fay.memberships.all().delete(),
    ):
        page = visit(cast.fay).get(f"/sheets/{session.pk}/{view}")
        assert not is_outdated(page)
        change()
        assert is_outdated(page)


def test_an_ended_sheet_folds_away_its_other_pages(keeper, start):
    session = start()
    enter(keeper, session, 1, order="2 1 0")
    address = f"/sheets/{session.pk}/"
    assert "More options" not in words(keeper.get(address))
    button_on(keeper.get(address), "End early")()
    shown, folded = words(keeper.get(address)).split("More options")
    assert "The result New score sheet Carry on playing" in shown
    assert folded.startswith(" Show on a television Big screen Players Change the day")
