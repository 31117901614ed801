"""Work that always fails must hold up no other work."""

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.urls import reverse

from games.history import stats
from games.history.tasks import count_round_stats
from games.models import GameSession, RoundStats
from leagues import tasks
from leagues.ledger import filing
from leagues.ledger.outdating import open_results
from leagues.models import Line, Result
from tests.leagues.evenings import found, played, simulated, table


def without_its_first_deal(session):
    session.events.filter(number=0).delete()
    return session


@pytest.fixture
def unfilable(monkeypatch):
    """The sessions put in this set raise whenever they are filed."""
    doomed, counts_of = set(), filing.counts_of

    def counting(sheet, seat):
        if sheet.session in doomed:
            raise ValueError
        return counts_of(sheet, seat)

    monkeypatch.setattr(filing, "counts_of", counting)
    return doomed


def test_a_round_that_cannot_be_read_holds_up_no_stats_and_no_result(league, four):
    damaged = without_its_first_deal(simulated(league, "president", four, settle=False))
    whole = simulated(league, "president", four, settle=False)
    count_round_stats(damaged.pk, whole.pk)
    assert RoundStats.objects.count() == 4 * 5
    tasks.catch_up()
    assert Result.objects.filter(state="counted").count() == 2


def test_its_page_stops_waiting_for_the_stats(league, cast, four, visit):
    session = without_its_first_deal(simulated(league, "president", four, settle=False))
    client, address = visit(cast.ann), reverse("session", args=[session.pk])
    waiting = client.get(address)
    assert "being counted" in waiting.text
    tasks.catch_up()
    page = client.get(address, headers={"Seen-Stamp": waiting.context["stamp"]})
    assert "being counted" not in page.text
    assert page.text.count("could not be read") == 1
    assert reverse("replay", args=[session.pk, 1]) not in page.text
    assert not page.context["may_change"]
    assert client.get(reverse("replay", args=[session.pk, 1])).url == address


def test_a_busy_database_is_not_taken_for_a_damaged_round(league, four, monkeypatch):
    def locked(finished):
        raise OperationalError

    simulated(league, "president", four, settle=False)
    with monkeypatch.context() as patched:
        patched.setattr(stats, "play_through", locked)
        with pytest.raises(OperationalError):
            tasks.catch_up()
    tasks.catch_up()
    assert Line.objects.first().counts["passes:rounds"] == 3


def test_results_that_cannot_be_filed_hold_up_no_other(league, four, unfilable, monkeypatch):
    monkeypatch.setattr(filing, "BATCH", 2)
    sessions = [played(league, four, settle=False) for _ in range(5)]
    unfilable.update(sessions[:3])
    tasks.catch_up()
    assert table(league)[0] == (1, "Ann", 20)
    assert set(GameSession.objects.filter(result__owed=True)) == unfilable

    unfilable.clear()
    tasks.catch_up()
    assert table(league)[0] == (1, "Ann", 30)


def test_a_ledger_that_cannot_be_added_up_holds_up_no_other(league, cast, four, caplog):
    later = found(cast.bob, cast.eve, name="Later")
    played(league, four, settle=False)
    played(later, [cast.eve, cast.bob], settle=False)
    open_results(GameSession.objects.all())
    list(filing.file_outdated(Result.objects.all()))
    league.ledger.lines.update(exact_points="damaged")
    tasks.catch_up()
    assert table(later)[0] == (1, "Eve", 10)
    assert "could not be added up" in caplog.text


def test_rebuild_does_the_rest_and_says_what_it_could_not(league, four, unfilable):
    damaged, _ = (played(league, four, settle=False) for _ in range(2))
    unfilable.add(damaged)
    with pytest.raises(CommandError, match=f"session {damaged.pk}"):
        call_command("rebuild")
    assert table(league)[0] == (1, "Ann", 10)
