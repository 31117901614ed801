import json
import subprocess
from datetime import date

import pytest
from django.core.management import CommandError

from accounts.models import Player
from games.models import GameSession
from leagues import tasks
from leagues.actions.errors import NotAllowed
from leagues.importing import confirming
from leagues.importing.plan import make_plan
from leagues.importing.reader import read_results
from leagues.importing.tasks import carry_out_imports
from leagues.importing.writing import carry_out
from leagues.models import Line
from tests.leagues.evenings import all_figures, played, table
from tests.leagues.importing.files import LONG
from tests.leagues.importing.organiser import spans
from tests.server import MANAGE, clean_environment

NIGHTS = """\
date,game,ann,BOB,Gus
2025-03-06,President,2,1,3
2025-03-06,President,2,1,3
2025-03-13,Abroasta,1,,2
"""
STANDINGS = [(1, "Bob", 20), (2, "Ann", 20), (3, "Gus", 0)]


def test_a_preview_needs_no_database_and_prints_only_json(tmp_path):
    (tmp_path / "results.csv").write_text("Our results\n" + LONG, "cp1252")
    command = [*MANAGE, "import-results", tmp_path / "results.csv", "--preview"]
    done = subprocess.run(command, env=clean_environment(tmp_path / "data"), capture_output=True)
    assert json.loads(done.stdout) == {
        "sessions": [
            {
                "date": "2026-03-06",
                "game": "president",
                "places": {"Zoë": 1, "North": 2, "South": 3},
            },
            {"date": "2026-03-13", "game": "abroasta", "places": {"North": 1, "South": 1}},
        ],
        "standings": [
            {"rank": 1, "player": "Zoë", "points": 10.0},
            {"rank": 2, "player": "North", "points": 10.0},
            {"rank": 3, "player": "South", "points": 5.0},
        ],
    }
    assert b"Windows-1252" in done.stderr
    assert not list(tmp_path.glob("data/*.sqlite3"))


def test_names_match_members_and_the_rest_join_by_name(run_import, league):
    assert "New member: Gus" in run_import(NIGHTS)
    assert table(league) == STANDINGS
    assert league.club.memberships.get(player__display_name="Gus").player.kind == "name_only"


def test_the_same_results_add_nothing_even_after_a_renaming(run_import, league, cast):
    run_import(NIGHTS)
    Player.objects.filter(pk=cast.bob.pk).update(display_name="Robert")
    before = all_figures()
    assert "Added 0 sessions" in run_import(NIGHTS.replace(",", ";"))
    assert all_figures() == before
    assert "Added 1 session " in run_import(NIGHTS + "2025-03-06,President,2,1,3")


def test_a_session_that_was_played_on_the_site_is_not_added_again(run_import, league, four):
    played(league, four)
    assert "Added 0" in run_import("date,game,Ann,Bob,Cat,Dan\n2025-03-03,Scum,1,2,3,4")


def test_one_bad_row_keeps_the_whole_file_out(run_import):
    with pytest.raises(CommandError, match="Row 5: “Rummy” is an unknown game"):
        run_import(NIGHTS + "2025-03-20,Rummy,1,2,3")
    assert not GameSession.objects.exists()
    assert not Player.objects.filter(kind="name_only").exists()


def test_the_command_names_the_option_that_settles_the_dates(run_import, league):
    unsure = "date,game,Ann,Bob\n04/03/2025,Scum,1,2"
    with pytest.raises(CommandError, match=r"Row 2: .* --dates dmy\|mdy"):
        run_import(unsure)
    run_import(unsure, "--dates", "mdy")
    assert league.results.get().day == date(2025, 4, 3)


def test_a_name_that_two_members_share_is_not_guessed(run_import, cast):
    Player.objects.filter(pk=cast.cat.pk).update(display_name="Ann")
    with pytest.raises(CommandError, match="Row 2: Several members are called “ann”"):
        run_import(NIGHTS)


def test_an_import_that_is_cut_short_counts_for_nothing_until_it_is_finished(league, monkeypatch):
    monkeypatch.setattr(confirming, "SEATS_A_BATCH", 1)
    source = confirming.confirm(make_plan(league, read_results(NIGHTS.encode())), "results.csv")
    next(carry_out(source))
    tasks.catch_up()
    assert (GameSession.objects.count(), Line.objects.count(), table(league)) == (1, 0, [])
    carry_out_imports()
    list(carry_out(source))
    tasks.catch_up()
    assert table(league) == STANDINGS


def test_of_two_organisers_who_confirm_one_file_only_the_first_adds_it(league):
    first, second = (make_plan(league, read_results(NIGHTS.encode())) for _ in range(2))
    confirming.confirm(first, "results.csv")
    with pytest.raises(NotAllowed, match="still being worked on"):
        confirming.confirm(second, "results.csv")
    carry_out_imports()
    with pytest.raises(NotAllowed, match="Another import came first"):
        confirming.confirm(second, "results.csv")


def test_an_empty_league_stretches_its_season_over_the_file(run_import, league):
    run_import(NIGHTS.replace("2025-03-06", "2024-11-07"))
    assert spans(league) == [("Season 1", "2024-11-07", "2025-05-31")]
    assert table(league) == STANDINGS


def test_a_season_column_names_the_seasons(run_import, league):
    rows = ["2024-01-05,Winter", "2024-02-09,Winter", "2024-06-07,Summer", "2024-10-04,Autumn"]
    run_import("date,season,game,Ann,Bob\n" + "".join(f"{row},Scum,1,2\n" for row in rows))
    assert spans(league) == [
        ("Winter", "2024-01-05", "2024-02-09"),
        ("Summer", "2024-06-07", "2024-06-07"),
        ("Autumn", "2024-10-04", "2025-05-31"),
    ]


@pytest.mark.parametrize("has_results", [False, True])
def test_undoing_leaves_the_league_as_it_was(run_import, league, four, has_results):
    if has_results:
        played(league, four)
    before = all_figures(), spans(league), Player.objects.count()
    run_import(NIGHTS + "2023-05-05,Scum,1,2,3\n2024-05-05,Scum,1,2,3")
    names = ["2023", "2024", "Season 1"] if has_results else ["Season 1"]
    assert [name for name, *_ in spans(league)] == names
    confirming.undo(league.imports.get())
    carry_out_imports()
    tasks.catch_up()
    assert (all_figures(), spans(league), Player.objects.count()) == before
    assert "Added 3 sessions" in run_import(NIGHTS)
