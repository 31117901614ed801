import pytest

from leagues import tasks
from leagues.importing.confirming import confirm
from leagues.importing.plan import make_plan
from leagues.importing.reader import read_results
from leagues.importing.tasks import carry_out_imports
from tests.leagues.evenings import played, table


@pytest.fixture
def merge(visit, league, cast):
    def merge(extra, kept):
        entries = {"extra": extra.memberships.get().pk, "kept": kept.memberships.get().pk}
        address = f"/leagues/{league.slug}/merge/"
        page = visit(cast.bob).post(address, entries | {"sure": "on"}, follow=True)
        tasks.catch_up()
        return page.text

    return merge


def test_an_imported_name_is_merged_and_its_file_still_adds_nothing(merge, league, cast, gus):
    reading = read_results(b"date,game,Gus,Ann\n2025-03-06,Scum,1,2")
    confirm(make_plan(league, reading), "results.csv")
    carry_out_imports()
    played(league, [cast.cat, cast.ann])
    merge(gus, cast.cat)
    assert table(league) == [(1, "Cat", 20), (2, "Ann", 0)]
    assert make_plan(league, reading).fresh == []


def test_an_account_gives_up_only_its_results_in_this_league(merge, league, cast):
    played(league, [cast.dan, cast.ann])
    elsewhere = played(None, [cast.dan, cast.eve])
    cast.cat.memberships.update(joined_at=elsewhere.ended_at.replace(year=2026))
    merge(cast.dan, cast.cat)
    assert table(league) == [(1, "Cat", 10), (2, "Ann", 0)]
    assert [seat.session for seat in cast.dan.seats.all()] == [elsewhere]
    assert not cast.dan.memberships.exists()


def test_merges_that_cannot_be_right_are_refused(merge, league, cast, gus):
    played(league, [gus, cast.cat], source="scored")
    assert "sat at the same table" in merge(gus, cast.cat)
    assert "two different entries" in merge(gus, gus)
    assert "Keep Dan instead" in merge(cast.dan, gus)
    assert "You cannot remove Ann" in merge(cast.ann, cast.bob)
    assert league.club.memberships.count() == 5
