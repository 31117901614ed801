import pytest

from games.scorekeeper.lifecycle import open_sheet
from leagues.claims.names import add_names
from leagues.importing.packing import PackedFile
from leagues.importing.uploads import keep_upload
from leagues.models import Import
from tests.leagues.evenings import found


@pytest.fixture
def paths(league, four):
    """Every address under a league at which paper results are handled, by what it names."""
    upload = keep_upload(league, "results.csv", PackedFile())
    source = league.imports.create(file_name="old.csv", size=0, state=Import.State.PUBLISHED)
    [gus] = add_names(league, ["Gus"])
    sheet = open_sheet(league.club, "president", four[2], four)
    return {
        "the league": ["imports", "names", "merge", f"imports/uploads/{upload.pk}"],
        "a row": [
            f"imports/{source.pk}/undo",
            f"names/{gus.claim.pk}/renew",
            f"results/{sheet.pk}/approve",
        ],
    }


def statuses(client, league, paths):
    return {client.post(f"/leagues/{league.slug}/{path}/").status_code for path in paths}


def test_only_organisers_import_approve_add_names_and_merge(visit, league, cast, paths):
    every = paths["the league"] + paths["a row"]
    assert statuses(visit(), league, every) == {404}
    assert statuses(visit(cast.eve), league, every) == {404}
    assert statuses(visit(cast.cat), league, every) == {403}
    assert statuses(visit(cast.bob), league, every) == {200, 302}


def test_another_leagues_organiser_reaches_nothing_of_this_one(visit, league, cast, paths):
    eve, own = visit(cast.eve), found(cast.eve, name="Elsewhere")
    assert statuses(eve, own, paths["a row"]) == {404}
    eve.post(f"/leagues/{own.slug}/{paths['the league'][-1]}/", {"discard": ""})
    assert league.uploads.exists()
