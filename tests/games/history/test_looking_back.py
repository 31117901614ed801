import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.history.records import record_of, store_record
from games.models import GameSession, Placing
from games.rules.cards import parse_card
from games.rules.record import Record
from tests.leagues.evenings import simulated


@pytest.fixture
def people(make_player):
    return [make_player(name) for name in ("North", "{0} <b>", "South", "West")]


@pytest.mark.parametrize("game", ["president", "abroasta"])
def test_a_session_has_a_chart_a_replay_and_a_record_that_replays(people, visit, game):
    session, client = simulated(None, game, people), visit(people[0])
    page = client.get(reverse("session", args=[session.pk]))
    assert len(page.context["chart"].series) == len(page.context["rows"]) == 4
    assert "<b>" not in page.text

    record = Record.parse(client.get(reverse("record", args=[session.pk])).content)
    assert len(record.outcome()["rounds"]) == session.rounds.count()
    dealt = [parse_card(card).name for hand in record.events[0]["hands"] for card in hand]
    url = reverse("replay", args=[session.pk, 1])
    assert sorted(
        re.findall(r'class="card [^>]*aria-label="(.+?)"', client.get(url).text)
    ) == sorted(dealt)
    assert "{0} &lt;b&gt;" in client.get(url, {"move": 10**30}).text


def test_a_round_that_is_still_being_played_is_shown_nowhere(people, visit):
    session, client = simulated(None, "president", people), visit(people[0])
    session.rounds.filter(number=3).delete()
    GameSession.objects.update(ended_at=None, status="playing", code="BCDFGH")
    assert client.get(reverse("replay", args=[session.pk, 3])).status_code == 404
    record = Record.parse(client.get(reverse("record", args=[session.pk])).content)
    assert [event["type"] for event in record.events].count("deal") == 2
    assert "still going" in client.get(reverse("session", args=[session.pk])).text


def test_only_those_who_played_can_look_back(people, visit, make_player):
    session, stranger = simulated(None, "president", people), visit(make_player("Stranger"))
    for name, *more in (["session"], ["record"], ["replay", 1]):
        assert stranger.get(reverse(name, args=[session.pk, *more])).status_code == 404


def test_a_tied_round_names_all_its_winners(people, visit):
    session = simulated(None, "abroasta", people)
    first = Placing.objects.filter(round__session=session, round__number=1)
    first.update(score=9, place=3)
    first.filter(seat__number__in=[0, 2]).update(score=4, place=1)
    page = visit(people[0]).get(reverse("session", args=[session.pk])).text
    summary = strip_tags(re.search(r"<summary>\s*Round.*?</summary>", page, re.S)[0])
    assert " ".join(summary.split()) == "Round 1 tied between North, South"


def test_a_family_friendly_replay_has_forfeits_and_leaves_names_alone(make_player, visit):
    people = [make_player(name) for name in ("drinkwater", "Bo", "Cy", "Di")]
    record = record_of(simulated(None, "president", people))
    deal = [n for n, event in enumerate(record.events) if event["type"] == "deal"][1]
    first = Placing.objects.get(round__number=1, place=1).seat.number
    orders = [{"type": "drink", "seat": first, "target": to} for to in (first, (first + 1) % 4)]
    events = [*record.events[: deal + 1], *orders, *record.events[deal + 1 :]]
    session = store_record(replace(record, events=events), people, datetime.now(UTC))
    address, client = reverse("replay", args=[session.pk, 2]), visit(people[0])
    assert "orders a drink for" in client.get(address).text

    GameSession.objects.update(family_friendly=True)
    page = client.get(address).text
    for words in ("takes a forfeit.", "orders a forfeit for", "drinkwater\u2069 plays"):
        assert words in page
    assert "a drink" not in page


def test_a_chart_has_room_for_the_games_spanish_name(people, visit, make_player):
    people = [make_player("Presidente"), *people[1:]]
    session = simulated(None, "president", people)
    chart = visit(people[0]).get(reverse("session", args=[session.pk])).context["chart"]
    assert "\u2068Presidente\u2069" in [stroke.short_name for stroke in chart.strokes]
