import subprocess
from ipaddress import ip_network

import pytest

from config.server.proxies import BehindProxies
from tests.server import MANAGE, clean_environment


async def seen_as(peer, **headers):
    async def application(scope, receive, send):
        pass

    sent = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": sent}
    await BehindProxies(application)(scope, None, None)
    return scope["client"][0], scope["scheme"]


@pytest.fixture(autouse=True)
def one_proxy(settings):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]


async def test_a_stranger_cannot_name_their_own_address():
    claims = {"x_forwarded_for": "192.0.2.1", "x_forwarded_proto": "https"}
    assert await seen_as("198.51.100.9", **claims) == ("198.51.100.9", "http")
    assert await seen_as("10.0.0.2", **claims) == ("192.0.2.1", "https")


async def test_only_what_our_own_proxies_added_is_believed():
    chain = "192.0.2.1, 198.51.100.9, 10.0.0.3"
    assert await seen_as("10.0.0.2", x_forwarded_for=chain) == ("198.51.100.9", "http")
    assert await seen_as("10.0.0.2", x_forwarded_for="nonsense") == ("10.0.0.2", "http")


async def test_an_https_site_is_secure_unless_its_proxy_says_otherwise(settings):
    settings.PUBLIC_URL = "https://cards.example.org"
    assert (await seen_as("198.51.100.9"))[1] == "https"
    assert (await seen_as("10.0.0.2", x_forwarded_proto="http"))[1] == "http"


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    environment = clean_environment(tmp_path, CARDNIGHT_URL="https://cards.example.org")
    command = [*MANAGE, "check", "--deploy", "--fail-level", "DEBUG"]
    checked = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "no issues" in checked.stdout, checked.stderr
