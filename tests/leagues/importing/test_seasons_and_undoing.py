import pytest
from django.core.management import CommandError

from accounts.models import Player
from tests.forms import words_of
from tests.leagues.evenings import all_figures, played, table
from tests.leagues.importing.organiser import members, orders, spans

SEASON_1 = ("Season 1", "2025-03-01", "2025-05-31")


def nights(*days, names="Ann,Gus"):
    """A day may be followed by a space and its season."""
    rows = (f"{day},Scum,{season},1,2\n" for day, _, season in (d.partition(" ") for d in days))
    return f"date,game,season,{names}\n{''.join(rows)}"


def test_a_date_that_is_still_to_come_must_be_mended(bob, run_import, league):
    file = nights("2025-03-06", "2162-03-13")
    with pytest.raises(CommandError, match="Row 3: 13 March 2162 is still to come"):
        run_import(file)
    mend = {"row::3": ["2025-03-13", "Scum", "", "1", "2"]}
    bob.confirm(bob.press(bob.upload(file), "Read it again", **mend))
    assert (spans(league), len(orders(league))) == ([SEASON_1], 2)


def test_a_year_long_before_the_rest_is_pointed_out(bob):
    page = bob.upload(nights("2025-03-06", "2005-03-13"))
    assert "Row 3: Nothing follows 13 March 2005 until 2025. Is the year right?" in page.text


@pytest.mark.parametrize("label", ["", " Summer"])
def test_a_later_files_nights_join_the_season_that_they_belong_to(run_import, league, four, label):
    played(league, four)
    run_import(nights(f"2023-06-02{label}", f"2023-07-07{label}"))
    run_import(nights(f"2023-05-05{label}", f"2023-09-01{label}", names="Gus,Bob"))
    assert spans(league) == [(label.strip() or "2023", "2023-05-05", "2023-09-01"), SEASON_1]
    assert {name: points for _, name, points in table(league)} == {"Ann": 20, "Gus": 20, "Bob": 0}


def test_a_night_just_before_a_stretched_season_stretches_it_again(run_import, league):
    run_import(nights("2024-11-07"))
    run_import(nights("2024-10-31"))
    assert spans(league) == [("Season 1", "2024-10-31", "2025-05-31")]


def test_a_name_comes_round_again_only_in_another_year(bob, league, four):
    played(league, four)
    bob.import_file(nights("2023-01-06 Winter", "2023-02-03 Cup"))
    page = bob.upload(nights("2023-02-10 Winter"))
    assert "In no season" in page.text
    bob.press(page, "Choose another file")
    bob.import_file(nights("2024-01-05 Winter"))
    assert [name for name, *_ in spans(league)] == ["Winter", "Cup", "Winter", "Season 1"]


def test_an_imported_session_keeps_its_day_in_another_time_zone(bob, league):
    bob.import_file(nights("2025-03-09"))
    bob.press(bob.client.get(f"{bob.home}settings/"), "Save", time_zone="Pacific/Auckland")
    league.refresh_from_db()
    assert (league.time_zone, str(league.results.get().day)) == ("Pacific/Auckland", "2025-03-09")


def test_undoing_spares_the_sessions_that_a_later_import_has_too(bob, league):
    before = all_figures(), Player.objects.count()
    first = bob.import_file(nights("2024-10-03", "2024-11-07"))
    second = bob.import_file(nights("2024-11-07", "2024-12-05"))
    page = words_of(bob.client.get(f"{bob.home}imports/"))
    assert page.count("that another import also has stays") == 1
    assert page.count("Remove 1 session ") == 2
    bob.undo(first)
    assert [str(each.day) for each in league.results.order_by("day")] == [
        "2024-11-07",
        "2024-12-05",
    ]
    assert spans(league) == [("Season 1", "2024-11-07", "2025-05-31")]
    assert "It has taken over sessions" in bob.client.get(f"{bob.home}imports/").text
    bob.undo(second)
    assert (all_figures(), Player.objects.count(), spans(league)) == (*before, [SEASON_1])


@pytest.mark.parametrize(("order", "has_results"), [((0, 1, 2), True), ((1, 0, 2), False)])
def test_undoing_every_import_leaves_nothing_behind(bob, league, four, order, has_results):
    if has_results:
        played(league, four)
    imports = [bob.import_file(nights(day)) for day in ("2023-06-02", "2023-01-06", "2023-03-03")]
    for index in order:
        bob.undo(imports[index])
    assert (members(league), spans(league)) == (["Ann", "Bob", "Cat", "Dan"], [SEASON_1])


def test_a_season_that_was_renamed_since_still_shrinks(bob, league):
    source = bob.import_file(nights("2024-11-07"))
    league.seasons.update(name="Our first")
    bob.undo(source)
    assert spans(league) == [("Our first", *SEASON_1[1:])]


@pytest.mark.parametrize(("extra", "kept"), [("Gustav", "Gus"), ("Gus", "Gustav")])
def test_undoing_spares_a_member_who_was_merged_with_an_imported_one(bob, league, extra, kept):
    bob.post("names/", name="Gustav")
    source = bob.import_file(nights("2025-03-06"))
    bob.merge(extra, kept)
    bob.undo(source)
    assert members(league) == ["Ann", "Bob", "Cat", "Dan", kept]


def test_undoing_takes_two_imported_members_who_were_merged(bob, league):
    source = bob.import_file("date,game,Ann,Gus,Guss\n2025-03-06,Scum,1,2,\n2025-03-13,Scum,1,,2")
    bob.merge("Guss", "Gus")
    assert "Guss" not in members(league)
    bob.undo(source)
    assert members(league) == ["Ann", "Bob", "Cat", "Dan"]


@pytest.mark.parametrize(("how", "word"), [({}, "former member"), ({"ban": ""}, "banned")])
def test_someone_who_was_removed_gets_their_results_and_stays_out(bob, league, how, word):
    source = bob.import_file(nights("2025-03-06"))
    gus = bob.membership("Gus").player
    bob.post(f"members/{gus.pk}/remove/", **how)
    if how:
        bob.undo(source)
    page = bob.upload(nights("2025-03-13"))
    assert f'<option value="{gus.pk}" selected>Gus ({word})' in page.text
    bob.confirm(page)
    assert "Gus" not in members(league)
    assert Player.objects.get(display_name="Gus").seats.filter(session__imported__day__day=13)
