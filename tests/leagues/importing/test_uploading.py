from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import GameSession
from leagues import tasks
from leagues.importing.tasks import carry_out_imports
from tests.leagues.evenings import found, played, table
from tests.leagues.importing.organiser import Organiser

NIGHT = "date,game,Ann,Bobby,Gus\n2025-03-06,President,2,1,3\n"


@pytest.fixture
def organiser(visit, cast, league):
    return visit(cast.bob)


def upload(client, league, content):
    content = content if isinstance(content, bytes) else content.encode()
    file = SimpleUploadedFile("results.csv", content)
    return client.post(f"/leagues/{league.slug}/imports/", {"file": file}, follow=True)


def answer(client, page, **fields):
    page = client.post(page.request["PATH_INFO"], fields, follow=True)
    carry_out_imports()
    tasks.catch_up()
    return page


def test_the_preview_shows_matches_and_seasons_and_writes_nothing(organiser, league, cast):
    page = upload(organiser, league, NIGHT).text
    assert f'<option value="{cast.ann.pk}" selected>' in page
    assert f'<option value="{cast.bob.pk}" selected>' not in page
    assert "Season 1" in page
    assert (GameSession.objects.count(), league.club.memberships.count()) == (0, 4)


def test_a_match_is_chosen_once_and_remembered(organiser, league, cast):
    answer(organiser, upload(organiser, league, NIGHT), confirm="", **{"name:bobby": cast.bob.pk})
    assert table(league) == [(1, "Bob", 10), (2, "Ann", 5), (3, "Gus", 0)]
    assert "Nothing new" in upload(organiser, league, NIGHT).text


def test_two_names_at_one_table_cannot_be_one_member(organiser, league, cast):
    page = upload(organiser, league, NIGHT)
    page = answer(organiser, page, confirm="", **{"name:bobby": cast.ann.pk})
    assert "Row 2: “Bobby” and “Ann” both played" in page.text
    assert not GameSession.objects.exists()


def test_an_outsider_cannot_be_given_results(organiser, league, cast):
    answer(organiser, upload(organiser, league, NIGHT), confirm="", **{"name:gus": cast.eve.pk})
    assert (GameSession.objects.count(), cast.eve.seats.count()) == (1, 0)


def test_rows_are_mended_or_left_out_and_then_the_dates_are_asked_about(organiser, league):
    page = upload(organiser, league, "date,game,Ann,Bob\n04/03/2025,Presidnet,1,2\nTotal,,1,2")
    assert "Row 2: “Presidnet” is an unknown game" in page.text
    mends = {"row::2": ["04/03/2025", "President", "1", "2"], "row::3": ["Total", "", "1", "2"]}
    page = answer(organiser, page, leave_out=":3", **mends)
    assert "could be 4 March 2025 or 3 April 2025" in page.text
    page = answer(organiser, page, dates="mdy")
    assert "You left 1 row out" in page.text
    answer(organiser, page, confirm="")
    assert str(league.results.get().day) == "2025-04-03"


def test_seasons_can_be_left_alone(organiser, league):
    page = upload(organiser, league, NIGHT.replace("2025", "2020"))
    assert "In no season" in answer(organiser, page, seasons_asked="").text
    answer(organiser, page, confirm="", seasons_asked="")
    assert (league.results.get().counts, league.seasons.get().starts_on.year) == (True, 2025)


def test_a_file_that_is_no_spreadsheet_is_refused_at_once(organiser, league):
    assert "not an xlsx workbook" in upload(organiser, league, b"PK\x03\x04junk").text
    assert not league.uploads.exists()


def test_a_files_text_stays_text(organiser, league):
    for content in (NIGHT.replace("Gus", "<i>Gus"), NIGHT.replace("President", "<i>Gus")):
        page = upload(organiser, league, content).text
        assert "<i>Gus" not in page
        assert "<i>Gus" in unescape(page)


def test_an_export_gives_the_same_standings_in_an_empty_league(visit, league, four, make_player):
    for player, name in zip(four, ["=1+1", "Zoë", "zoë", "'t Hooft"], strict=True):
        player.display_name = name
        player.save()
    for order in (four, four[::-1], four, four[1:], four[:2], four):
        played(league, order)
    export = visit(four[0]).get(f"/leagues/{league.slug}/results.csv").content
    owner = make_player("Owner")
    empty, client = found(owner, name="Copy"), visit(owner)
    answer(client, upload(client, empty, export), confirm="")
    expected = [(rank, name.replace("zoë", "zoë (2)"), n) for rank, name, n in table(league)]
    assert table(empty) == expected != []


def test_a_table_of_sixteen_is_imported(organiser, league):
    names = [f"{letter * 3}son" for letter in "FGHIJKLMNOPQRSTU"]
    places = ",".join(str(place) for place in range(1, 17))
    Organiser(organiser, league).import_file(
        f"date,game,{','.join(names)}\n2025-03-06,President,{places}\n"
    )
    assert [name for _, name, _ in table(league)] == names
