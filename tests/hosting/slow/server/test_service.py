"""What can be known of the unit without a running systemd."""

import re
import subprocess
import sys

from tests.hosting.checkout import CHECKOUT, DEPLOY
from tests.hosting.slow.server.recipe import adapted, the_units_server
from tests.server import require


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "cardnight.service"
    unit.write_text(adapted(unit.name, {"/opt/cardnight/venv": sys.prefix}))
    command = [require("systemd-analyze", "systemd"), "verify", unit]
    done = subprocess.run(command, capture_output=True, text=True)
    # A mistyped key gets only a warning, as do faults in the machine's own units.
    assert [line for line in done.stderr.splitlines() if unit.name in line] == []
    assert done.returncode == 0


def test_django_finds_no_fault_in_its_settings(tmp_path):
    server = the_units_server(tmp_path, port=0, public_port=443)
    assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING")


def test_the_manual_installs_each_file_and_no_other():
    manual = (CHECKOUT / "docs" / "server.md").read_text()
    installed = re.findall(r"^install .*config/deploy/debian/(\S+)", manual, re.MULTILINE)
    assert set(installed) == {path.name for path in (DEPLOY / "debian").iterdir()}
