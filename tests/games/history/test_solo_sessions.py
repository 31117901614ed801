"""Looking back at a table that was one player's alone."""

from datetime import date

import pytest
from django.urls import reverse

from games.models import DealSet, GameSession
from tests.leagues.evenings import simulated


@pytest.fixture
def player(make_player):
    return make_player("Ann")


@pytest.fixture
def session(player):
    return simulated(None, "president", [player, None, None, None], settle=False)


def test_a_daily_deal_is_named_for_its_day_and_leads_to_its_board(session, player, visit):
    day = date(2025, 3, 3)
    GameSession.objects.update(purpose="daily", deals=DealSet.objects.create(day=day))
    page = visit(player).get(reverse("session", args=[session.pk])).text
    assert page.count("The daily deal of 3 Mar 2025") >= 2
    assert f'href="{reverse("daily_day", args=[day])}"' in page


@pytest.mark.parametrize("purpose", ["drill", "guided"])
def test_a_lesson_is_no_history(session, player, visit, purpose):
    GameSession.objects.update(purpose=purpose)
    for name, *more in (["session"], ["record"], ["replay", 1]):
        assert visit(player).get(reverse(name, args=[session.pk, *more])).status_code == 404
