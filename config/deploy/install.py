"""``python3 -m config.deploy.install [--dev]``: brings the checkout's ``.venv`` up to date."""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from config.deploy import pythons
from config.deploy.version import CHECKOUT, version

VENV = CHECKOUT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
CONSTRAINTS = CHECKOUT / "constraints.txt"

_UNFINISHED = VENV / "unfinished"
"""There until the first install succeeds, so that a try which ends in any other way is undone."""
_INSTALLED = VENV / "installed"
_INSTALLED_DEV = VENV / "installed-dev"


def install(dev: bool = False) -> None:
    if not _is_sound():
        _make_afresh()
    stamp = _INSTALLED_DEV if dev else _INSTALLED
    if _is_stale(stamp):
        print("Installing Card Night into .venv ...", flush=True)
        if not _INSTALLED.exists():
            _UNFINISHED.touch()
        _pip_install("hatchling", "editables", "--editable", ".[dev]" if dev else ".")
        _INSTALLED.touch()
        stamp.touch()
        _UNFINISHED.unlink(missing_ok=True)
    elif _installed_version() != version():
        # Only the source has changed. With the build tools at hand, this needs no network.
        _pip_install("--no-deps", "--no-build-isolation", "--editable", ".")


def _is_sound() -> bool:
    """Running pip finds a Python that has gone, and a checkout that was moved or copied."""
    said = pythons.output_of(PROGRAMS / "pip", "--version")
    found = re.search(r" from (.+) \(python (\d+\.\d+)\)", said)
    if found is None or _UNFINISHED.exists():
        return False
    is_ours = VENV.resolve() in Path(found[1]).resolve().parents
    return is_ours and pythons.is_new_enough(found[2])


def _make_afresh() -> None:
    python = pythons.find(outside=VENV)
    if VENV.is_symlink() or VENV.is_file():
        VENV.unlink()
    elif VENV.exists():
        print("Replacing .venv, which is unfinished, broken or of too old a Python.", flush=True)
        shutil.rmtree(VENV)
    VENV.mkdir()
    _UNFINISHED.touch()
    _run(*python, "-m", "venv", VENV)


def _is_stale(stamp: Path) -> bool:
    changed = max(path.stat().st_mtime for path in (CHECKOUT / "pyproject.toml", CONSTRAINTS))
    return not stamp.exists() or stamp.stat().st_mtime < changed


def _installed_version() -> str:
    ask = "from importlib.metadata import version; print(version('cardnight'))"
    return pythons.output_of(PROGRAMS / "python", "-I", "-c", ask)


def _pip_install(*arguments: str) -> None:
    options = ["--quiet", "--disable-pip-version-check", "--constraint", CONSTRAINTS.name]
    _run(PROGRAMS / "python", "-m", "pip", "install", *options, *arguments)


def _run(*command: str | Path) -> None:
    try:
        subprocess.run(command, cwd=CHECKOUT, check=True)
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("Card Night was not installed. Run the same command to try again.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Install Card Night into .venv.")
    parser.add_argument("--dev", action="store_true", help="add what the tests and linters need")
    install(parser.parse_args().dev)
