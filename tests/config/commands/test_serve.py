"""``cardnight serve`` as a host meets it."""

import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import ifaddr
import pytest
from django.core.management import call_command
from django.db import OperationalError, connection

from config import environment
from config.commands import serve
from config.server import network
from tests.bench.players import Guest
from tests.server import MANAGE, Server, clean_environment

ROOT = Path(__file__).parents[3]


def refusal(data, *arguments):
    command = [*MANAGE, "serve", *arguments]
    done = subprocess.run(command, env=clean_environment(data), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port} is in use" in refusal(tmp_path, "--port", str(port))


def test_an_unwritable_data_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write to the data folder" in refusal(tmp_path / "file" / "data")


@pytest.fixture
def installed(tmp_path):
    """The command from an unpacked wheel, with the checkout off the import path."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    start = (
        f"import sys; sys.path[:] = [{str(tmp_path / 'site')!r}]"
        f" + [p for p in sys.path if p != {str(ROOT)!r}]; from config.cli import main; main()"
    )
    return [sys.executable, "-c", start]


def test_a_wheel_serves_the_whole_site_and_ctrl_c_stops_it_all(tmp_path, installed):
    with Server(tmp_path / "data", command=installed) as server:
        assert "createsuperuser" in server.welcome
        browser = Guest(server.port, "North")
        assert browser.request("/healthz")[::2] == (200, "ok\n")
        _, table, _ = browser.request("/play/president/", {})
        page = browser.request(table)[2]
        script = page.split('<script type="module" src="')[1].split('"')[0]
        assert browser.request(script)[0] == 200
        assert "Nothing here" in browser.request("/nowhere/")[2]
        browser.request("/accounts/language/", {"language": "de"})
        assert "Präsident" in browser.request("/")[2]
        assert "Das Rennen" in browser.request("/words.js?language=de")[2]
        assert "another cardnight serve" in refusal(server.data, "--port", "0")
        tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        children = [int(pid) for task in tasks for pid in task.read_text().split()]
        assert {os.getpriority(os.PRIO_PROCESS, child) for child in children} <= {os.nice(0)}
    assert server.process.returncode == 0
    assert children or sys.platform != "linux"
    assert not any(b"config.server.worker" in _command_line(child) for child in children)
    assert server.log.read_text() == ""


def _command_line(pid):
    path = Path(f"/proc/{pid}/cmdline")
    return path.read_bytes() if path.exists() else b""


LINUX = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.20")]
MACOS = [("bridge100", "172.17.0.1"), ("en0", "192.168.1.20"), ("en5", "169.254.7.7")]
WINDOWS = [("Hyper-V Virtual Ethernet Adapter", "172.17.0.1"), ("Realtek GbE", "192.168.1.20")]
WIRED_TOO = [("Realtek GbE", "172.17.0.1"), ("Intel(R) Wi-Fi 6 AX201", "192.168.1.20")]


@pytest.mark.parametrize("adapters", [LINUX, MACOS, WINDOWS, WIRED_TOO])
def test_lan_puts_the_wifi_address_first_and_allows_the_others(monkeypatch, adapters):
    guid = "{846EE342-7039-11DE-9D20-806E6F6E6963}"
    found = [
        ifaddr.Adapter(guid if " " in name else name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in adapters
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(os, "environ", {})
    assert serve._choose_addresses("0.0.0.0", 8000, lan=True) == (
        "http://127.0.0.1:8000/",
        ["http://192.168.1.20:8000", "http://172.17.0.1:8000"],
    )
    assert os.environ["CARDNIGHT_URL"] == "http://192.168.1.20:8000"
    assert {*environment.host_names()} == {"192.168.1.20", "172.17.0.1"}


def test_lan_prints_a_qr_code_and_the_other_addresses(db, monkeypatch):
    monkeypatch.setattr(connection, "close", lambda: None)
    phones = ["http://192.168.1.20:8000", "http://10.0.0.5:8000"]
    welcome = serve._welcome("http://127.0.0.1:8000/", phones)
    assert "Phones on this Wi-Fi: http://192.168.1.20:8000/" in welcome
    assert "█" in welcome
    assert "try: http://10.0.0.5:8000/" in welcome
    assert "try:" not in serve._welcome("http://127.0.0.1:8000/", phones[:1])


def test_healthz_fails_when_the_database_does(client, db):
    def broken(*arguments):
        raise OperationalError

    with connection.execute_wrapper(broken):
        assert client.get("/healthz").status_code == 503


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
