from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.access.people import Person
from games.live import commands, door
from games.models import Club, GameSession
from games.starting import practice_table
from games.tables import Setup

PASSWORD = "a long enough phrase"


def names(session):
    return [seat.name for seat in session.seats.all()]


def as_host(session, *requests):
    for request in requests:
        door.send_sync(session.pk, request(Person.of(session.host)))
    session.refresh_from_db()


def test_one_tap_reaches_a_dealt_table_with_no_account(client):
    page = client.post("/play/abroasta/", follow=True)
    session = GameSession.objects.get()
    assert "ws-connect" in page.text
    assert names(session) == ["Guest", "Otter", "Badger", "Heron"]
    assert session.events.get().data["type"] == "deal"


def test_a_guest_types_a_name_and_is_seated(session, visit):
    east, link = visit(), session.get_absolute_url()
    assert "Come and play President" in east.get(link).text
    assert "required" in east.post(link, {"name": "\u200b "}).context["form"].errors["name"][0]
    assert "ws-connect" in east.post(link, {"name": "East"}, follow=True).text
    assert names(session) == ["North", "East"]


def test_watching_takes_no_seat(session, visit):
    form = {"name": "Watcher", "watch": ""}
    assert "ws-connect" in visit().post(session.get_absolute_url(), form, follow=True).text
    assert names(session) == ["North"]


def test_a_latecomer_to_abroasta_is_told_why_and_offered_to_watch(client, visit):
    link = client.post("/play/abroasta/").url
    for page in (visit().get(link).text, visit().post(link, {"name": "Late"}).text):
        assert "play in the rematch" in page
        assert "Take a seat" not in page
        assert "Just watch" in page


@pytest.mark.parametrize(("rounds", "offered"), [(1, False), (2, True)])
def test_no_seat_is_offered_in_the_last_round(make_player, visit, rounds, offered):
    table = practice_table("president", make_player("North"), Setup({"rounds": rounds}))
    page = visit().get(table.get_absolute_url()).text
    assert ("Take a seat" in page, "This is the last round" in page) == (offered, not offered)


@pytest.mark.parametrize(
    "spelling",
    [
        "{code}",
        " {lower} ",
        "http://example.org/t/{code}/",
        "/t/{code}/?watch",
        "http://example.org/t/{code}/screen/",
        "example.org/t/{code}#top",
        "Come and play: http://example.org/t/{code}/. See you!",
        "http://example.org/join/?code={code}",
        "http://example.org/accounts/login/?next=%2Ft%2F{code}%2F",
    ],
)
def test_a_code_is_found_however_it_is_typed(session, visit, spelling):
    typed = spelling.format(code=session.code, lower=" ".join(session.code.lower()))
    assert visit().get("/join/", {"code": typed}).url == session.get_absolute_url()


def test_a_code_is_found_in_the_full_width_of_a_japanese_keyboard(session, visit):
    typed = "\u3000".join(chr(ord(letter) + 0xFEE0) for letter in session.code.lower())
    assert visit().get("/join/", {"code": typed}).url == session.get_absolute_url()


def test_a_wrong_code_gets_a_clear_error(client):
    assert "No open table has that code" in client.get("/join/?code=AAAAAA").text
    assert "has 6 letters" in client.get("/join/?code=AB").text
    assert client.get("/t/AAAAAA/").status_code == 404


def test_an_invitation_that_no_friend_could_open_says_so(client, session, settings):
    link, warning = session.get_absolute_url(), "works only on this computer"
    assert warning in client.get(link, headers={"Host": "localhost"}).text
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    assert warning not in client.get(link, headers={"Host": "localhost"}).text


def test_invitations_carry_the_public_address(client, session, settings):
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    page = client.get(session.get_absolute_url())
    assert f"http://192.168.1.20:8000/t/{session.code}/" in page.text


def test_only_listed_tables_with_someone_at_them_are_on_the_front_page(client, session, visit):
    shown = []
    for listed, attended in [(False, True), (True, False), (True, True)]:
        GameSession.objects.update(listed=listed, attended=attended)
        shown.append(session.code in visit().get("/").text)
    assert shown == [False, False, True]
    assert "Resume" in client.get("/").text


def test_a_code_does_not_open_a_private_clubs_table_or_an_old_session(client, session, visit):
    link = session.get_absolute_url()
    GameSession.objects.update(ended_at=timezone.now() - timedelta(hours=2))
    assert (client.get(link).status_code, visit().get(link).status_code) == (200, 404)
    GameSession.objects.update(ended_at=None, club=Club.objects.create(name="Private"))
    assert visit().get(link).status_code == 404


def test_only_the_host_changes_the_rules(client, session, visit):
    east, url = visit(), reverse("table_setup", args=[session.code])
    east.post(session.get_absolute_url(), {"name": "East"})
    assert "Only the host" in east.post(url, {"rounds": 2}).text
    assert "errorlist" in client.post(url, {"rounds": 0}).text
    assert "Saved" in client.post(url, {"rounds": 2, "turn_seconds": 15}).text
    session.refresh_from_db()
    assert (session.options, session.turn_seconds) == ({"rounds": 2}, 15)


def test_everyone_who_asks_for_a_rematch_gets_the_same_table(client, session, visit):
    east, url = visit(), reverse("rematch", args=[session.code])
    east.post(session.get_absolute_url(), {"name": "East"})
    assert client.post(url).url == session.get_absolute_url()
    as_host(
        session, lambda host: commands.AddBot(host, "casual"), commands.Start, commands.EndSession
    )
    assert east.post(url).url == client.post(url).url
    session.refresh_from_db()
    assert names(session.rematch) == ["East", "Otter", "North"]


@pytest.mark.parametrize("way", ["signup", "login"])
def test_a_guest_keeps_live_and_finished_games_on_getting_an_account(client, session, way):
    as_host(session, commands.Start, commands.EndSession)
    client.post("/play/president/")
    if way == "login":
        Player.objects.create_user("north", password=PASSWORD, display_name="North")
    form = {"username": "north", "login": "north", "password": PASSWORD, "password1": PASSWORD}
    client.post(f"/accounts/{way}/", form)
    account = Player.objects.get()
    assert (account.username, account.name) == ("north", "North")
    assert GameSession.objects.visible_to(account).filter(host=account).count() == 2


def test_every_model_has_a_working_admin_page(session, admin_client):
    as_host(session, commands.Start)
    for model in filter(admin.site.is_registered, apps.get_models()):
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert admin_client.get(listing).status_code == 200
    assert admin_client.get(f"/admin/games/gamesession/{session.pk}/change/").status_code == 200
    deal = session.events.get()
    assert admin_client.get(f"/admin/games/event/{deal.pk}/change/").status_code == 302
