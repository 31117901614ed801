import pytest
from django.test import Client

from games.live import consumer
from games.tables import open_table
from leagues.actions.members import leave
from tests.forms import form_on


@pytest.fixture
def ann(venue, make_player):
    return make_player("Ann")


@pytest.fixture
def session(ann):
    return open_table("president", ann)


def test_logging_out_closes_that_browsers_socket_and_no_other(socket, visit, ann, session):
    laptop, phone = visit(ann), visit(ann)
    on_laptop, on_phone = socket(laptop, session), socket(phone, session)
    laptop.post("/accounts/logout/")
    assert on_laptop.close_code() == 4001
    assert on_phone.is_open()


def test_a_new_password_closes_every_socket_that_knew_the_old_one(socket, visit, ann, session):
    opened = [socket(visit(ann), session), socket(visit(ann), session, "screen/")]
    ann.set_password("a different horse")
    ann.save()
    assert [each.close_code() for each in opened] == [4001, 4001]


def test_being_removed_closes_the_socket_for_good(socket, visit, make_player, ann):
    bob = make_player("Bob")
    session = open_table("president", ann, others=[bob])
    host, removed = socket(visit(ann), session), socket(visit(bob), session)
    host.send(do="remove", seat=1, name="Bob")
    assert removed.close_code() == 4001
    assert socket(visit(bob), session).close_code() == 4001
    assert not socket(visit(bob), session, "screen/").accepted


def test_leaving_a_private_league_closes_the_socket_to_its_table(socket, visit, cast, league):
    session = open_table("president", cast.ann, club=league.club)
    watching = socket(visit(cast.cat), session)
    leave(league, cast.cat.memberships.get())
    assert watching.close_code() == 4001


def test_a_league_that_turns_private_closes_its_onlookers_sockets(socket, visit, cast, league):
    league.club.is_public = True
    league.club.save()
    session = open_table("president", cast.ann, club=league.club)
    onlooker, member = socket(visit(), session, "screen/"), socket(visit(cast.cat), session)
    outsider = socket(visit(cast.eve), session)
    form_on(visit(cast.ann), f"/leagues/{league.slug}/settings/", "Save").send(is_public="False")
    assert [onlooker.close_code(), outsider.close_code()] == [4001, 4001]
    assert member.is_open()


@pytest.mark.parametrize(
    "origin",
    ["", "null", "https://localhost", "http://localhost:81", "http://localhost.example.org"],
)
def test_the_whole_origin_must_be_ours(socket, visit, ann, session, origin):
    assert not socket(visit(ann), session, origin=origin).accepted


def test_another_address_of_the_lan_may_post_and_play(socket, ann, session, settings):
    settings.PUBLIC_URL, other = "http://192.168.1.20:8000", "10.0.0.5:8000"
    settings.ALLOWED_HOSTS = ["192.168.1.20", "10.0.0.5"]
    settings.CSRF_TRUSTED_ORIGINS = [settings.PUBLIC_URL]
    phone = Client(enforce_csrf_checks=True, headers={"Host": other, "Origin": f"http://{other}"})
    phone.force_login(ann)
    token = phone.get("/").context["csrf_token"]
    assert phone.post("/play/president/", {"csrfmiddlewaretoken": token}).status_code == 302
    assert socket(phone, session, origin=f"http://{other}", host=other).is_open()


def test_one_socket_too_many_is_told_why(socket, visit, ann, session, monkeypatch):
    monkeypatch.setattr(consumer, "SOCKETS_PER_OWNER", 2)
    client = visit(ann)
    first, _, third = (socket(client, session) for _ in range(3))
    assert "Close some tabs" in third.signal("refused")["text"]
    assert third.close_code() == 4000
    first.venue.run(first.wire.disconnect())
    assert socket(client, session).signal("ping")


def test_a_flood_is_refused_and_then_dropped(socket, visit, ann, session, caplog):
    flooder = socket(visit(ann), session)
    for _ in range(consumer.COMMANDS_AT_ONCE + 1):
        flooder.send(do="withdraw")
    assert flooder.signal("refused")["text"] == "That is too many taps at once."
    for _ in range(consumer.EXCESS_BEFORE_CLOSING):
        flooder.send(do="withdraw")
    assert flooder.close_code() == 4000
    assert f"Table {session.pk} dropped player {ann.pk}" in caplog.text
