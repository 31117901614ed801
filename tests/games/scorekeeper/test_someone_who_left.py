import re
from urllib.parse import urlencode

import pytest

from games.scorekeeper.lifecycle import open_sheet
from tests.games.scorekeeper.pen import button, enter, page, words
from tests.leagues.evenings import found


@pytest.fixture
def league(cast):
    return found(cast.ann, cast.bob, cast.cat, cast.dan, cast.fay, name="Kitchen Table")


@pytest.fixture
def session(league, cast, keeper):
    session = open_sheet(league.club, "president", cast.bob, [cast.cat, cast.dan, *"XYZ"])
    enter(keeper, session, 1, order="0 1 2 3")
    return session


def test_a_former_member_sees_their_ended_sheet_and_nothing_of_the_league(
    session, league, keeper, visit, cast
):
    dan, sheet = visit(cast.dan), f"/sheets/{session.pk}/"
    dan.post(f"/leagues/{league.slug}/leave/")
    assert dan.get(sheet).status_code == 404
    button(keeper, sheet, "End early")()
    for address in (sheet, f"{sheet}screen/"):
        answer = dan.get(address)
        assert "Ended after 1 round" in words(answer)
        assert [each for each in ("Kitchen Table", league.slug, "Bob") if each in answer.text] == []
    for path in ("rounds", "rounds/1", "players", "carry-on", "take-over", "discard"):
        answer = dan.post(f"{sheet}{path}/")
        assert answer.status_code == 403
        assert "Bob" not in answer.text


def test_someone_who_left_the_league_is_not_seated_again(session, league, keeper, visit, cast):
    players = f"/sheets/{session.pk}/players/"
    button(keeper, players, "Dan Leaves")()
    back, join = (button(keeper, players, label) for label in ("Dan Comes back", "Give"))
    for player in (cast.dan, cast.fay):
        visit(player).post(f"/leagues/{league.slug}/leave/")
    assert "Dan is no longer a member" in words(back())
    assert "no longer a member" in words(join(player=cast.fay.pk))
    assert session.seats.filter(state="seated").count() == 4
    assert "Comes back" not in words(keeper.get(players))


def test_any_member_takes_over_from_a_keeper_who_left(session, league, keeper, visit, cast):
    keeper.post(f"/leagues/{league.slug}/leave/")
    fay = visit(cast.fay)
    assert "Bob keeps the score" not in page(fay, session)
    assert "Bob keeps the score" not in words(fay.get(league.get_absolute_url()))
    assert "Save round 2" in words(button(fay, f"/sheets/{session.pk}/", "Keep the score")())


def test_an_open_page_loses_its_form_when_its_keeper_leaves(session, league, keeper):
    league.club.is_public = True
    league.club.save()
    keeper.get(f"/sheets/{session.pk}/")
    drawn = re.findall(
        'name="(seen|reader)" value="([^"]+)"', keeper.get(f"/sheets/{session.pk}/").text
    )
    poll = f"/sheets/{session.pk}/?{urlencode(drawn)}"
    assert keeper.get(poll).status_code == 204
    keeper.post(f"/leagues/{league.slug}/leave/")
    redrawn = words(keeper.get(poll))
    assert "Round 2" in redrawn
    assert "Save round" not in redrawn
    assert "Carry on" not in words(keeper.get(league.get_absolute_url()))
