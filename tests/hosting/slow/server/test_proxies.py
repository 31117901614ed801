"""The recipe's service, behind each of the recipe's proxies, over TLS."""

import re
import signal
from contextlib import contextmanager

import pytest

from tests.hosting.slow.evening import found_a_league, play_a_round, upload
from tests.hosting.slow.server.phone import Phone
from tests.hosting.slow.server.proxies import Caddy, Nginx
from tests.hosting.slow.server.recipe import the_units_server

# Nearly the 10 MB that an import may be, in few enough rows to be read at once.
LARGE_SPREADSHEET = "date,game,Ann,Bob,Cat,Dan,notes\n" + "".join(
    f"{2000 + row // 12}-{1 + row % 12:02}-01,President,1,2,3,4,{'x' * 50_000}\n"
    for row in range(200)
)


@contextmanager
def hosted_behind(proxy, data):
    with proxy:
        server = the_units_server(data, proxy.upstream, proxy.port).start()
        try:
            yield proxy
        finally:
            # As systemd stops it.
            status = server.stop(signal.SIGTERM)
    assert status == 0
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module", params=[Caddy, Nginx])
def proxy(request, tmp_path_factory):
    with hosted_behind(request.param(), tmp_path_factory.mktemp("data")) as proxy:
        yield proxy


async def test_four_phones_play_a_round(proxy):
    host, *friends = [Phone(proxy) for _ in range(4)]
    session = await play_a_round(host, friends)
    assert "Friend 2" in host.read(session)


def test_pages_are_secure_and_link_to_the_public_address(proxy):
    host = Phone(proxy)
    table = host.submit("/tables/new/", {"name": "Host", "game": "abroasta"})
    assert {"Secure" in cookie for cookie in host.last_headers.get_all("Set-Cookie")} == {True}
    assert "max-age" in host.last_headers["Strict-Transport-Security"]
    script = re.search(r'<script type="module" src="([^"]+)"', host.read(table))[1]
    assert host.read(script)
    league = found_a_league(host, "links")
    host.submit(f"{league}invitations/")
    assert f"{host.origin}/invitations/" in host.read(f"{league}members/")


def test_one_visitors_wrong_codes_do_not_shut_out_the_rest(proxy):
    guesser, other = Phone(proxy, "127.0.0.2"), Phone(proxy, "127.0.0.3")
    # Twice the limit, in case its ten minutes end on the way.
    assert any(guesser.ask("GET", "/t/BBBBBB/").status == 429 for _ in range(202))
    assert other.ask("GET", "/t/BBBBBB/").status == 404


def test_the_largest_import_gets_through(proxy):
    host = Phone(proxy)
    answer = upload(host, found_a_league(host, "importer"), LARGE_SPREADSHEET)
    assert "/imports/uploads/" in answer.location


def test_with_its_default_limit_nginx_would_refuse_one_over_a_megabyte(tmp_path):
    with hosted_behind(Nginx({"client_max_body_size 16m;": ""}), tmp_path) as proxy:
        host = Phone(proxy)
        answer = upload(host, found_a_league(host, "importer"), LARGE_SPREADSHEET[:1_100_000])
    assert answer.status == 413
    assert "nginx" in answer.text
