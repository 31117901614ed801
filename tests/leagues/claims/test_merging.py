import re

import pytest

from accounts.models import Player
from leagues import tasks
from leagues.actions.members import join, leave
from leagues.importing.confirming import confirm
from leagues.importing.plan import make_plan
from leagues.importing.reader import read_results
from leagues.importing.tasks import carry_out_imports
from tests.leagues.evenings import played, table


def entry_of(player):
    return player.memberships.values_list("pk", flat=True).first() or f"former-{player.pk}"


@pytest.fixture
def merge(visit, league, cast):
    def merge(extra, kept):
        entries = {"extra": entry_of(extra), "kept": entry_of(kept)}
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


@pytest.mark.parametrize("kind", ["name_only", "guest"])
def test_someone_who_was_removed_can_be_merged_once(merge, league, cast, kind):
    gone = Player.without_account("Gus", kind)
    membership = join(league, gone)
    played(league, [gone, cast.ann], source="scored")
    leave(league, membership)
    merge(gone, cast.cat)
    assert table(league) == [(1, "Cat", 10), (2, "Ann", 0)]
    assert "may have been merged already" in merge(gone, cast.cat)


def test_a_merge_neither_moves_a_ban_nor_brings_back_someone_who_left(merge, league, cast, gus):
    leave(league, cast.dan.memberships.get(), banned=True)
    leave(league, cast.cat.memberships.get())
    played(league, [gus, cast.ann], source="scored")
    assert "Dan is banned" in merge(cast.dan, cast.ann)
    page = merge(gus, cast.cat)
    assert "Cat has left, so neither is a member now." in page
    assert "Cat (has left; account, 1 session" in page
    assert table(league)[0] == (1, "Cat", 10)
    assert not cast.cat.memberships.exists()


def test_namesakes_can_be_told_apart(visit, league, cast):
    namesakes = [join(league, Player.without_account("Gus")).player for _ in range(3)]
    played(league, [namesakes[1], cast.ann], source="scored")
    page = visit(cast.bob).get(f"/leagues/{league.slug}/merge/").text
    assert set(re.findall(r">(Gus.*?)</option>", page)) == {
        "Gus (guest, no sessions)",
        "Gus (guest, no sessions, no. 2)",
        "Gus (guest, 1 session to 3 Mar 2025)",
    }
    assert "1 session to 3 Mar" in visit(cast.bob).get(f"/leagues/{league.slug}/members/").text
