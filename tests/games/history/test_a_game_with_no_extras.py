"""A game need not give its history any stats, chart, open hands or review."""

from dataclasses import replace

import pytest
from django.urls import reverse

from games.history.stats import uncounted
from games.history.tasks import count_round_stats
from games.models import Review, Round, RoundStats
from games.parts.history import History
from games.registry import SPECS
from games.review.tasks import review_rounds
from tests.leagues.evenings import simulated


@pytest.fixture
def people(make_player):
    return [make_player(name) for name in ("North", "East", "South", "West")]


@pytest.fixture
def session(people, monkeypatch):
    monkeypatch.setitem(SPECS, "president", replace(SPECS["president"], history=History()))
    session = simulated(None, "president", people)
    RoundStats.objects.all().delete()
    return session


def test_its_page_has_the_score_sheet_and_waits_for_nothing(session, people, visit):
    page = visit(people[0]).get(reverse("session", args=[session.pk])).text
    assert "Score sheet" in page
    assert "Replay round 1" in page
    for extra in ("being counted", "Tricks won", "Who rose", "see its review"):
        assert extra not in page
    assert 'hx-target="#rounds"' not in page


def test_its_replay_tells_the_moves(session, people, visit):
    page = visit(people[0]).get(reverse("replay", args=[session.pk, 1])).text
    assert "deals round 1." in page
    assert 'class="hands"' not in page
    assert "the cards or the play" not in page


def test_the_sweeps_are_done_with_it_at_once(session):
    count_round_stats(session.pk)
    review_rounds()
    assert not uncounted(Round.objects.all()).exists()
    assert not Review.objects.exists()
    assert set(RoundStats.objects.values_list("tricks_won", flat=True)) == {None}


def test_a_round_that_does_not_replay_is_still_noticed(session, people, visit):
    session.events.filter(number=1).delete()
    count_round_stats(session.pk)
    page = visit(people[0]).get(reverse("replay", args=[session.pk, 1]), follow=True)
    assert "moves could not be read" in page.text
