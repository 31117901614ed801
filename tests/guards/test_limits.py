import pytest
from django.test import Client

from accounts import limits
from accounts.models import Player
from games.models import GameSession
from games.tables import open_table

NEW_TABLE = {"name": "Ann", "game": "president"}


def nearly_spend(limit, who):
    for _ in range(limit.most - 1):
        limit.count(who)


def test_a_party_of_thirty_on_one_address_is_within_every_limit(venue, make_player):
    session = open_table("president", make_player("Host"))
    for number in range(30):
        phone = Client()
        for typo in ("BBBBBB", "CCCCCC"):
            assert phone.get("/join/", {"code": typo}).status_code == 200
        assert phone.get("/join/", {"code": session.code}).status_code == 302
        watch = {"name": f"Guest {number}", "watch": ""}
        assert phone.post(session.get_absolute_url(), watch).status_code == 302


def test_an_address_can_make_only_so_many_guests(db):
    nearly_spend(limits.GUESTS, "127.0.0.1")
    assert Client().post("/tables/new/", NEW_TABLE).status_code == 302
    refused = Client().post("/tables/new/", NEW_TABLE)
    assert refused.status_code == 429
    assert "Too many new guests" in refused.text
    assert Player.objects.count() == 1
    assert Client(REMOTE_ADDR="192.0.2.7").post("/tables/new/", NEW_TABLE).status_code == 302


def test_a_player_can_open_only_so_many_tables(visit, make_player):
    ann = make_player("Ann")
    nearly_spend(limits.TABLES, ann.pk)
    paths = ["/tables/new/", "/tables/new/", "/play/president/"]
    assert [visit(ann).post(path, NEW_TABLE).status_code for path in paths] == [302, 429, 429]
    assert GameSession.objects.count() == 1


@pytest.mark.parametrize(
    "guess",
    ["/t/BBBBBB/", "/join/?code=BBBBBB", "/invitations/x/", "/claim/x/", "/calendars/x.ics"],
)
def test_after_too_many_wrong_guesses_a_right_one_tells_nothing(visit, cast, league, guess):
    session = open_table("president", cast.ann)
    secrets = [session.get_absolute_url(), league.invitations.create().get_absolute_url()]
    nearly_spend(limits.MISSES, "127.0.0.1")
    assert [visit().get(path).status_code for path in secrets] == [200, 200]
    assert visit().get(guess).status_code in (200, 404)
    assert {visit().get(path).status_code for path in [*secrets, guess]} == {429}
    assert visit(cast.ann).get(session.get_absolute_url()).status_code == 200


def test_sockets_are_no_way_round_that(socket, visit, cast):
    session = open_table("president", cast.ann)
    nearly_spend(limits.MISSES, "127.0.0.1")
    assert not socket(visit(), GameSession(code="BBBBBB"), "screen/").accepted
    assert not socket(visit(), session, "screen/").accepted
    assert socket(visit(cast.ann), session).accepted


def test_a_run_of_wrong_passwords_locks_the_right_one_out_too(make_player):
    ann = make_player("Ann")
    ann.set_password("the right horse")
    ann.save()
    client = Client()
    for password in [*["a wrong horse"] * 10, "the right horse"]:
        page = client.post("/accounts/login/", {"login": "ann", "password": password})
    assert "That was too many wrong tries" in page.text


def test_one_ipv6_household_is_one_address(rf):
    one, other = (rf.get("/", REMOTE_ADDR=f"2001:db8::{n}") for n in (1, 2))
    assert limits.address_of(one) == limits.address_of(other) == "2001:db8::/64"
