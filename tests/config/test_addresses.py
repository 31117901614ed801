"""A site on a port of its own, under a name of its own."""

import subprocess
from functools import partial
from http.client import HTTPConnection
from importlib.metadata import version

import pytest

from tests.server import MANAGE, Server, clean_environment

HOSTS = "cards.test:8010, http://Club.test/ [fd00::1]:8010,fd00::2 .games.test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), CARDNIGHT_HOSTS=HOSTS) as server:
        yield server


def ask_for(server, host):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", "/", headers={"Host": host})
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


def test_a_host_may_be_named_as_a_browser_shows_it(server):
    hosts = ["cards.test:8010", "club.test", "[fd00::1]:8010", "[fd00::2]", "my.games.test"]
    assert [ask_for(server, host)[0] for host in hosts] == [200] * 5


def test_another_name_is_told_which_setting_is_missing(server):
    status, page = ask_for(server, "other.test")
    assert status == 400
    assert "CARDNIGHT_HOSTS" in page


def test_a_command_links_to_the_port_that_is_served(server):
    assert server.run("invite").startswith(f"{server.url}/accounts/invited/")


def test_doctor_finds_the_servers_worker(server):
    """A try takes about as long as the worker needs to start."""
    doctor = partial(
        subprocess.run, [*MANAGE, "doctor"], env=server.environment, capture_output=True
    )
    assert any(b"GOOD     Worker" in doctor().stdout for _ in range(30))


@pytest.mark.parametrize("argument", ["--version", "version"])
def test_the_version_is_card_nights(tmp_path, argument):
    printed = subprocess.check_output([*MANAGE, argument], env=clean_environment(tmp_path))
    assert printed.decode() == f"cardnight {version('cardnight')}\n"
