from datetime import timedelta
from functools import partial

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.utils import timezone
from tqdm import tqdm

from accounts.models import Player
from games import tasks
from games.models import GameSession
from games.tables import open_table
from leagues.ledger.rebuilding import rebuild
from tests.games.live.kit import Tab
from tests.leagues import evenings

PASSWORD = {"password": "the right horse"}
pytestmark = pytest.mark.usefixtures("venue")


@pytest.fixture
def owner(cast, four, league):
    ann = cast.ann
    ann.username, ann.display_name, ann.email = "zebedee", "Zebedee", "zebedee@example.org"
    ann.set_password(PASSWORD["password"])
    ann.save()
    EmailAddress.objects.create(user=ann, email=ann.email)
    evenings.simulated(league, "president", four)
    return ann


def test_the_download_has_a_players_own_rows_and_nobody_elses(visit, owner):
    response = visit(owner).get("/accounts/data.json")
    data = response.json()
    assert "attachment" in response["Content-Disposition"]
    assert [row["email"] for row in data["accounts.player"]] == ["zebedee@example.org"]
    assert len(data["games.placing"]) == len(data["games.roundstats"]) == 3
    assert len(data["games.gamesession"]) == len(data["leagues.line"]) == 1
    rows = [row for kind in data.values() for row in kind]
    assert {row["player_id"] for row in rows if "player_id" in row} == {owner.pk}
    assert "argon2" not in response.text


def test_the_download_can_be_read_in_any_script(visit, make_player):
    download = visit(make_player("Lucía 花子")).get("/accounts/data.json")
    assert '"display_name": "Lucía 花子"' in download.content.decode()


def test_deleting_takes_the_password(visit, owner):
    page = visit(owner).post("/accounts/delete/", {"password": "a wrong horse"})
    assert "That is not your password." in page.text
    assert Player.objects.get(pk=owner.pk).name == "Zebedee"


def test_a_deleted_account_leaves_its_results_but_not_its_name(visit, owner, cast, league):
    before, phone = evenings.table(league), visit(owner)
    assert visit(owner).post("/accounts/delete/", PASSWORD).status_code == 302
    assert phone.get("/accounts/profile/").status_code == 302
    rebuild(partial(tqdm, disable=True))
    anonymous = f"Former player {owner.pk}"
    assert evenings.table(league) == [(r, n.replace("Zebedee", anonymous), p) for r, n, p in before]
    for model in apps.get_models():
        assert "zebedee" not in str(list(model.objects.values())).lower(), model
    assert cast.bob.memberships.get().role == "owner"


def test_an_open_table_forgets_the_name_too(venue, visit, owner, cast):
    session = open_table("president", owner, others=[cast.bob])
    visit(owner).post("/accounts/delete/", PASSWORD)
    assert [seat.name for seat in session.seats.all()] == ["Bob"]
    assert "Zebedee" not in str(Tab(venue, session, cast.bob).frames)


def test_a_guest_needs_no_password_to_be_forgotten(visit):
    guest = visit()
    guest.post("/tables/new/", {"name": "Zebedee", "game": "president"})
    assert guest.post("/accounts/delete/").status_code == 302
    assert Player.objects.get().kind == "deleted"


def test_forgotten_tables_end_and_guests_who_never_played_are_cleared(four, league):
    names = ("Idle", "Waited", "Played", "Joined", "New")
    _, waited, played, joined, new = map(Player.without_account, names)
    session = open_table("president", waited)
    evenings.played(None, [played, *four[:3]])
    league.club.memberships.create(player=joined)
    long_ago = timezone.now() - timedelta(days=31)
    Player.objects.exclude(pk=new.pk).update(date_joined=long_ago)
    GameSession.objects.filter(pk=session.pk).update(attended_at=long_ago)
    tasks.end_abandoned_tables()
    assert GameSession.objects.filter(status="abandoned").update(ended_at=long_ago) == 1
    tasks.clear_away()
    guests = Player.objects.filter(kind="guest")
    assert {guest.name for guest in guests} == {"Played", "Joined", "New"}
