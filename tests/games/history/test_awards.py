"""The awards at a table's ending."""

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import Player
from games.history.awards import awards_of
from games.history.tasks import count_round_stats
from games.models import RoundStats
from tests.leagues.evenings import played, simulated


@pytest.fixture
def people(make_player):
    return [make_player(name) for name in ("North", "<b>East", "South", "West")]


def won(session):
    return {award.name: (award.names, award.feat) for award in awards_of(session)}


def test_a_reign_is_rounds_in_a_row_and_a_climb_is_made_in_one_round(people):
    n, e, s, w = people
    orders = [n, e, s, w], [s, n, e, w], [n, e, s, w], [w, n, e, s], [w, n, e, s]
    assert won(played(None, *orders)) == {
        "The longest reign": (["West"], "2 rounds in a row"),
        "The great climb": (["West"], "Up 3 places in one round"),
    }


def test_two_may_share_an_award_but_what_three_did_is_no_distinction(people):
    n, e, s, w = people
    shared = won(played(None, [n, e, s, w], [e, n, w, s]))
    assert shared == {"The great climb": (["<b>East", "West"], "Up 1 place in one round")}
    assert won(played(None, [n, e, s, w], [e, s, w, n])) == {}


def test_the_quickest_slap_comes_once_the_stats_are_counted(people):
    session = simulated(None, "abroasta", people, settle=False)
    assert "The quickest slap" not in won(session)
    count_round_stats(session.pk)
    RoundStats.objects.update(slap_ms=900)
    RoundStats.objects.filter(placing__seat__number=2, placing__round__number=1).update(slap_ms=310)
    assert won(session)["The quickest slap"] == (["South"], "0.31\xa0s")


def test_a_session_that_goes_on_has_no_awards_yet(people):
    session = played(None, people, people)
    assert won(session)
    session.ended_at = None
    assert won(session) == {}


def test_the_ending_shows_them_to_all_but_someone_who_was_removed(people, visit):
    order = [people[1], people[0]]
    session = played(None, order, order, at=timezone.now(), code="AWARDS")
    address = reverse("table_awards", args=[session.code])
    words = " ".join(strip_tags(visit().get(address).text).split())
    assert words == "The longest reign &lt;b&gt;East 2 rounds in a row"
    session.barred.add(people[3])
    assert visit(people[3]).get(address).status_code == 403


def test_namesakes_are_told_apart_as_they_were_at_the_table(people):
    first, second = people[0], Player.without_account("north")
    session = played(None, [first, second], [second, first])
    assert won(session)["The great climb"][0] == ["north 2"]
