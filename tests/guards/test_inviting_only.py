from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command

from accounts.models import Player


@pytest.fixture(autouse=True)
def invited_only(db, settings):
    settings.INVITED_ONLY = True


def signs_up(client):
    client.post("/accounts/signup/", {"username": "newcomer", "password1": "a fine long horse"})
    return Player.objects.filter(username="newcomer").exists()


def test_a_stranger_cannot_sign_up(client):
    assert "By invitation only" in client.get("/accounts/signup/").text
    assert client.get("/accounts/invited/made.up.token/").status_code == 404
    assert not signs_up(client)


def test_the_hosts_link_lets_them(client):
    call_command("invite", stdout=(link := StringIO()))
    assert client.get(urlsplit(link.getvalue().strip()).path).url == "/accounts/signup/"
    assert signs_up(client)


def test_so_does_a_leagues_invitation(client, league):
    client.get(league.invitations.create().get_absolute_url())
    assert signs_up(client)
