"""A preview that was left open, and everything sent twice."""

import pytest

from tests.forms import form_in, words_of
from tests.leagues.importing.organiser import members, orders

NIGHT = "date,game,Ann,Gus,Hal\n2025-03-06,President,1,2,3\n"
LATER = "2025-03-13,President,3,2,1\n"
SIX = ["Ann", "Bob", "Cat", "Dan", "Gus", "Hal"]
OUT_OF_DATE = "Nothing has been imported, because that preview was out of date."


def again(page):
    return page.client.get(page.request["PATH_INFO"], follow=True)


def test_two_open_previews_both_confirmed_add_everything_once(bob, league):
    first, second = bob.upload(NIGHT), bob.upload(NIGHT + LATER)
    bob.confirm(first)
    page = bob.confirm(second)
    assert (orders(league), members(league)) == (["Ann Gus Hal"], SIX)
    assert OUT_OF_DATE in page.text
    bob.press(page, "Import 1 session")
    assert (orders(league), members(league)) == (["Ann Gus Hal", "Hal Gus Ann"], SIX)


def test_so_do_posts_that_say_nothing_of_their_page(bob, league):
    new = {"name:gus": "0", "name:hal": "0", "shown": None}
    first, second, third = (bob.upload(NIGHT) for _ in range(3))
    bob.press(third, "Update the preview", **new)
    bob.confirm(first, **new)
    assert "already has every session" in bob.confirm(second, **new).text
    assert "Nothing new" in again(third).text
    assert (orders(league), members(league)) == (["Ann Gus Hal"], SIX)


def test_a_namesake_can_still_be_chosen_on_seeing_the_other(bob, league):
    first, second = bob.upload(NIGHT), bob.upload(NIGHT.replace("03-06", "03-13"))
    bob.confirm(first)
    bob.confirm(again(second), **{"name:gus": "0"})
    assert members(league) == sorted([*SIX, "Gus"])


def merge(bob):
    bob.merge("Gus", "Cat")


def add_namesake(bob):
    bob.post("names/", name="Hal")


def change_season(bob):
    bob.league.seasons.update(ends_on="2025-03-02")


def undo_earlier(bob):
    bob.undo(bob.league.imports.get())


@pytest.mark.parametrize("change", [merge, add_namesake, change_season, undo_earlier])
def test_a_preview_that_the_league_has_outrun_is_shown_again(bob, league, cast, change):
    bob.import_file("date,game,Ann,Gus\n2025-03-01,Scum,1,2")
    page = bob.upload(NIGHT)
    change(bob)
    page = bob.confirm(page, **{"name:ann": str(cast.dan.pk)})
    assert OUT_OF_DATE in page.text
    assert league.imports.count() == 1
    bob.confirm(page)
    assert orders(league)[-1] == ("Dan Cat Hal" if change is merge else "Dan Gus Hal")
    assert members(league).count("Hal") == 1


def test_a_chosen_member_is_followed_through_a_merge(bob, league):
    bob.post("names/", name="Gustav")
    chosen = {"name:gus": str(bob.membership("Gustav").player_id)}
    page = bob.press(bob.upload(NIGHT), "Update the preview", **chosen)
    bob.merge("Gustav", "Cat")
    bob.confirm(again(page))
    assert orders(league) == ["Ann Cat Hal"]


def test_a_member_who_is_banned_meanwhile_stays_out(bob, league, cast):
    page = bob.upload(NIGHT.replace("Gus", "Cat"))
    bob.post(f"members/{cast.cat.pk}/remove/", ban="")
    bob.confirm(page)
    assert (cast.cat.seats.count(), "Cat" in members(league)) == (1, False)


def test_a_stale_page_changes_only_what_its_reader_changed(bob, league, cast):
    stale = bob.upload(NIGHT)
    bob.press(again(stale), "Update the preview", **{"name:gus": str(cast.cat.pk)})
    bob.confirm(bob.press(stale, "Update the preview", **{"name:hal": str(cast.dan.pk)}))
    assert orders(league) == ["Ann Cat Dan"]


def test_a_stale_page_does_not_unmend_a_row(bob, league):
    stale = bob.upload((NIGHT + LATER).replace("President", "Poker"))
    first = {"row::2": ["2025-03-06", "Scum", "1", "2", "3"]}
    bob.press(again(stale), "Read it again", **first)
    second = {"row::2": ["2025-03-06", "Poker", "1", "2", "3"], "leave_out": ":3"}
    bob.confirm(bob.press(stale, "Read it again", **second))
    assert orders(league) == ["Ann Gus Hal"]


def test_a_preview_that_has_gone_says_what_became_of_it(bob, league):
    discarded, confirmed = bob.upload(NIGHT), bob.upload(NIGHT)
    bob.press(discarded, "Choose another file")
    assert "no longer here" in bob.confirm(discarded).text
    bob.confirm(again(confirmed))
    for button in ("Import 1 session", "Choose another file"):
        assert "results.csv has already been imported" in bob.press(confirmed, button).text
    bob.undo(league.imports.get())
    assert "was imported, and then undone" in bob.confirm(confirmed, corrections="add").text
    assert orders(league) == []


def test_a_second_undo_says_that_the_first_worked(bob, league):
    bob.import_file(NIGHT)
    one, two, three = (bob.client.get(f"{bob.home}imports/") for _ in range(3))
    form_in(one, "Remove 1 session").send()
    assert "is already being undone" in words_of(bob.press(two, "Remove 1 session"))
    assert "has already been undone" in words_of(bob.press(three, "Remove 1 session"))
