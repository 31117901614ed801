"""Finds a Python that can run Card Night."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SUPPORTED = ("3.11", "3.12", "3.13", "3.14")
"""From our own ``requires-python`` to the newest that Django supports."""

_HOW_TO_GET_ONE = {
    "darwin": "install it from python.org, or run `brew install python@{newest}`",
    "win32": "run `winget install Python.Python.{newest}`",
    "linux": "on Debian 12 or Ubuntu 24.04 and later, run `sudo apt install python3-venv`;"
    " elsewhere, use your package manager or pyenv",
}
# Debian's Python lacks ensurepip until asked, and a home-built one often lacks the other two.
_PROBE = "import ensurepip, sqlite3, ssl, sys; print('%d.%d' % sys.version_info[:2])"


def find(outside: Path) -> list[str]:
    """The command of a supported Python, or failing that of a newer one, which may well work."""
    newer = None
    for command in _candidates():
        if outside in Path(command[0]).parents:
            continue
        version = output_of(*command, "-I", "-c", _PROBE)
        if version in SUPPORTED:
            return command
        if version and is_new_enough(version):
            newer = newer or command
    if newer is None:
        raise SystemExit(advice())
    print(f"This Python is newer than Django supports. If it fails, install {SUPPORTED[-1]}.")
    return newer


def advice() -> str:
    how = _HOW_TO_GET_ONE.get(sys.platform, "install one").format(newest=SUPPORTED[-1])
    return f"Card Night needs Python {SUPPORTED[0]} to {SUPPORTED[-1]}, with venv: {how}."


def is_new_enough(version: str) -> bool:
    return [*map(int, version.split("."))] >= [*map(int, SUPPORTED[0].split("."))]


def output_of(*command: str | Path) -> str:
    """What it prints, or nothing if it fails or cannot be run at all."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.strip()


def _candidates() -> Iterator[list[str]]:
    yield [sys.executable]
    for version in reversed(SUPPORTED):
        yield from _on_path(f"python{version}")
        if sys.platform == "win32":
            yield ["py", f"-{version}"]
    yield from _on_path("python3")
    yield from _on_path("python")


def _on_path(name: str) -> Iterator[list[str]]:
    """Every one of that name, since an old one or a pyenv shim may stand before a good one."""
    for folder in os.get_exec_path():
        if program := shutil.which(name, path=folder):
            yield [program]
