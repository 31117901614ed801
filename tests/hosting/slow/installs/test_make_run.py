"""``make run`` on a machine like a new Mac, whose ``python3`` is a real 3.9."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from config.deploy import version
from tests.hosting.checkout import copy_checkout
from tests.hosting.slow.conda import from_conda_forge
from tests.release.visitors import Visitor
from tests.server import clean_environment, require
from tests.services import free_port


class Laptop:
    """Its PATH has one folder, so it finds only the Pythons that it is given."""

    def __init__(self, folder):
        self.programs, self.checkout = folder / "bin", copy_checkout(folder / "card night")
        self.programs.mkdir()
        self.port = free_port()
        self.make_run = [require("make", "make"), "run", f"PORT={self.port}"]
        inherited = clean_environment(folder / "data", PATH=str(self.programs))
        outer = ("MAKE", "PYTHON")
        self.environment = {k: v for k, v in inherited.items() if not k.startswith(outer)}

    @property
    def venv(self):
        return self.checkout / ".venv"

    def get(self, name, python):
        (self.programs / name).symlink_to(Path(python).resolve())

    def get_a_good_python(self):
        self.get(f"python3.{sys.version_info.minor}", sys.executable)

    def fail_to_run(self, **environment):
        """Returns the lines that it printed, without make's own last word."""
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        environment = self.environment | environment
        done = subprocess.run(self.make_run, cwd=self.checkout, env=environment, **output)
        assert done.returncode != 0
        return done.stdout.splitlines()[:-1]

    def run(self, **environment):
        """Sees that the site answers, presses Ctrl-C, and returns what was printed."""
        with self._started(self.environment | environment) as process:
            said = ""
            while "Ctrl-C" not in said:
                line = process.stdout.readline()
                assert line, said
                said += line
            assert Visitor(self.port).read("/healthz") == "ok\n"
        return said

    @contextmanager
    def _started(self, environment):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        place = {"cwd": self.checkout, "env": environment, "process_group": 0}
        with subprocess.Popen(self.make_run, **place, **output) as process:
            try:
                yield process
            finally:
                os.killpg(process.pid, signal.SIGINT)


OFFLINE = {"PIP_NO_INDEX": "1"}


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


@pytest.fixture
def mac(laptop, tmp_path_factory):
    laptop.get("python3", from_conda_forge("python=3.9", tmp_path_factory) / "python3")
    return laptop


def test_with_no_python_it_says_so_in_one_line(laptop):
    [line] = laptop.fail_to_run()
    assert line.startswith("Card Night needs Python 3.11")


def test_with_only_3_9_it_says_how_to_get_another_and_makes_nothing(mac):
    [line] = mac.fail_to_run()
    assert line.startswith("Card Night needs Python 3.11")
    assert "install" in line
    assert not mac.venv.exists()


def test_it_gets_past_each_earlier_try_and_then_needs_no_network(mac, monkeypatch):
    subprocess.run([mac.programs / "python3", "-m", "venv", mac.venv], check=True)
    mac.get_a_good_python()
    said = mac.fail_to_run(**OFFLINE)
    assert said[0].startswith("Replacing .venv")
    assert said[-1].endswith("Run the same command to try again.")

    assert "Replacing .venv" in mac.run()
    assert mac.run(**OFFLINE).startswith("Card Night is at")

    (mac.checkout / "games" / "newly_pulled.py").touch()
    assert "Installing" not in mac.run(**OFFLINE)
    monkeypatch.setattr(version, "CHECKOUT", mac.checkout)
    printed = subprocess.check_output([mac.venv / "bin/cardnight", "--version"], text=True)
    assert printed == f"cardnight {version.version()}\n"

    # An upgrade that cannot be fetched costs nothing that was installed.
    with (mac.checkout / "constraints.txt").open("a") as constraints:
        constraints.write("# Newly pulled\n")
    for _ in range(2):
        assert mac.fail_to_run(**OFFLINE)[0].startswith("Installing")


def lose_its_python(laptop):
    for link in laptop.venv.glob("bin/python*"):
        link.unlink()
        link.symlink_to("removed-by-an-upgrade")


def lose_its_pip(laptop):
    shutil.rmtree(next(laptop.venv.glob("lib/*/site-packages/pip")))


def move_the_checkout(laptop):
    laptop.checkout = laptop.checkout.rename(laptop.checkout.with_name("moved"))


def copy_the_checkout(laptop):
    copy = laptop.checkout.with_name("copied")
    laptop.checkout = shutil.copytree(laptop.checkout, copy, symlinks=True)


@pytest.mark.parametrize(
    "mishap", [lose_its_python, lose_its_pip, move_the_checkout, copy_the_checkout]
)
def test_a_venv_that_was_sound_once_is_replaced(mac, mishap):
    mac.get_a_good_python()
    subprocess.run([sys.executable, "-m", "venv", mac.venv], check=True)
    (mac.venv / "installed").touch()
    mishap(mac)
    assert mac.fail_to_run(**OFFLINE)[0].startswith("Replacing .venv")
    assert subprocess.run([mac.venv / "bin/pip", "--version"]).returncode == 0
