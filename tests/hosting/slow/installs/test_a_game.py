"""A short game, on versions that the other tests never meet."""

import os
import subprocess

import pytest

from config.deploy.pythons import SUPPORTED
from config.deploy.version import version
from tests.hosting.checkout import CHECKOUT, PROJECT, copy_checkout
from tests.hosting.slow.conda import from_conda_forge
from tests.hosting.slow.evening import found_a_league, play_a_round, upload
from tests.hosting.slow.platforms import INTEL_MAC
from tests.release.visitors import Visitor
from tests.server import Server

RESULTS = "date,game,Ann,Bob,Cat,Dan\n2025-05-16,President,4,3,2,1\n"


@pytest.fixture
def install(tmp_path, tmp_path_factory):
    """Installs Card Night on the newest Python, as a wheel. Returns a server of it."""
    python = from_conda_forge(f"python={SUPPORTED[-1]}", tmp_path_factory) / "python"
    programs, source = tmp_path / "venv" / "bin", copy_checkout(tmp_path / "source")
    subprocess.run([python, "-m", "venv", programs.parent], check=True)

    def install(*pins):
        command = [programs / "pip", "install", "--quiet", "--no-compile", source, *pins]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": ""})
        settings = {"CARDNIGHT_PACE": "0.02", "PYTHONPATH": ""}
        return Server(tmp_path / "data", command=[programs / "cardnight"], **settings)

    return install


async def spend_an_evening(server):
    """It needs the pages, a socket, the worker, and the processes that bots and reviews use."""
    with server:
        host = Visitor(server.port)
        league = found_a_league(host, "ann")
        session = await play_a_round(host, bots=["casual", "steady", "expert"])
        await host.wait_for(f"{session}rounds/1/", "Player and hand dealt")
        host.submit(upload(host, league, RESULTS).location, {"confirm": ""})
        await host.wait_for(f"{league}results.csv?season=all", "2025-05-16")
        assert "Saved" in server.run("backup", server.data / "backup.zip")
    assert (server.process.returncode, server.log.read_text()) == (0, "")


async def test_on_the_newest_python_and_the_newest_of_every_library(install):
    server = install()
    assert server.run("--version") == f"cardnight {version()}\n"
    await spend_an_evening(server)


async def test_on_the_older_libraries_that_an_intel_mac_gets(install, tmp_path):
    pins = (CHECKOUT / "constraints.txt").read_text().splitlines()
    chosen = INTEL_MAC.resolve(SUPPORTED[-1], PROJECT["dependencies"], pins, tmp_path)
    await spend_an_evening(install(*chosen))
