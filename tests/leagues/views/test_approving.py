import pytest

from games.scorekeeper.corrections import correct_round
from games.scorekeeper.lifecycle import carry_on, end_early, open_sheet
from games.scorekeeper.rounds import enter_round
from leagues import tasks
from leagues.models import Line


@pytest.fixture
def score(league, cast):
    """Three rounds that Cat wins from Dan and two visitors, ended early."""

    def score():
        session = open_sheet(league.club, "president", cast.cat, [cast.cat, cast.dan, "X", "Y"])
        for number in (1, 2, 3):
            enter_round(session, number, order(session, "X", "Cat", "Dan"))
        end_early(session)
        return session

    return score


def order(session, *names):
    numbers = {seat.name: str(seat.number) for seat in session.seats.all()}
    return {"order": " ".join(numbers[name] for name in names)}


def counted():
    tasks.catch_up()
    return {line.player.name: line.points for line in Line.objects.filter(counted=True)}


def test_a_sheet_counts_without_its_visitors_and_follows_corrections(score):
    session = score()
    assert counted() == {"Cat": 10, "Dan": 0}
    for number in (1, 2):
        correct_round(session, number, order(session, "Dan", "Cat", "X"))
    assert counted() == {"Cat": 0, "Dan": 10}
    carry_on(session)
    assert counted() == {}


def test_a_sheet_adds_no_figure_that_needs_the_moves(score, cast):
    score()
    tasks.catch_up()
    kinds = {name.split(":")[0] for name in cast.cat.lines.get().counts}
    assert kinds == {"rounds", "title", "move", "place"}


def test_an_approval_covers_the_sheet_as_the_organiser_saw_it(score, visit, league, cast):
    league.approves_scores = True
    league.save()
    session, organiser = score(), visit(cast.bob)
    address = f"/leagues/{league.slug}/results/{session.pk}/approve/"
    assert counted() == {}
    assert "Waiting for approval" in organiser.get(league.get_absolute_url()).text

    organiser.post(address, {"version": 4})
    assert counted() == {"Cat": 10, "Dan": 0}
    correct_round(session, 1, order(session, "Dan", "Cat", "X"))
    assert "has changed" in organiser.post(address, {"version": 4}, follow=True).text
    assert counted() == {}


def test_a_sessions_open_page_follows_a_correction(score, visit, cast):
    session, client = score(), visit(cast.dan)
    page = f"/sessions/{session.pk}/"
    seen = {"Seen-Stamp": client.get(page).context["stamp"]}
    assert client.get(page, headers=seen).status_code == 204
    correct_round(session, 1, order(session, "Dan", "Cat", "X"))
    assert client.get(page, headers=seen).status_code == 200
