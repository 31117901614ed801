"""This checkout beside another commit, turn about. docs/performance.md explains each figure."""

import asyncio
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median

from tests.bench.load import cardnight
from tests.bench.load.driving import BUSIEST_LOAD_CPU, LOAD_CORE, drive, resident_kb
from tests.server import Server, clean_environment

ROOT = Path(__file__).parents[3]
PACKAGES = ("accounts", "config", "games", "leagues")


def check_out(commit, folder):
    archive = folder.with_suffix(".zip")
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    return folder


class Version:
    """The code in one folder, with waiting rooms that it has made for itself."""

    def __init__(self, name, source, data):
        self.name, self.source, self.data = name, source.resolve(), data
        # The worker is started by its module's name, which would otherwise find the installed code.
        self.launch = {
            "command": [sys.executable, str(self.source / "manage.py")],
            "PYTHONPATH": str(self.source),
        }

    def imported_from(self):
        """The folders in which a process started as the worker is finds our packages."""
        script = f"for name in {PACKAGES}: print(__import__(name).__path__[0])"
        environment = clean_environment(self.data, PYTHONPATH=self.launch["PYTHONPATH"])
        found = subprocess.check_output([sys.executable, "-P", "-c", script], env=environment)
        return {Path(line).parent for line in found.decode().splitlines()}

    def prepare(self, tables):
        assert self.imported_from() == {self.source}, f"{self.name} would run other code."
        with Server(self.data, **self.launch) as server:
            pass
        self.rooms = cardnight.seed(server, "president", tables)

    def run(self, tables, **pace):
        with cardnight.serving(self.data, **self.launch) as server:
            pid = server.process.pid
            seated = cardnight.tables_at(server, self.rooms[:tables])
            figures = asyncio.run(drive(seated, pid, **pace))
            megabytes = round(resident_kb(pid) / 1024)
        print(f"{self.name:10}{tables:5} tables  {figures}  {megabytes} MB", flush=True)
        assert figures.load_cpu < BUSIEST_LOAD_CPU, "The load generator was the limit."
        return figures._asdict() | {"megabytes": megabytes}


def alternate(versions, times, keys, tables, **pace):
    """Each key's median for each version. They swap places, so that a drift favours neither."""
    runs = {version.name: [] for version in versions}
    for turn in range(times):
        for version in reversed(versions) if turn % 2 else versions:
            runs[version.name].append(version.run(tables, **pace))
    return {
        key: {name: round(median(run[key] for run in own), 2) for name, own in runs.items()}
        for key in keys
    }


def main(commit, quick):
    os.sched_setaffinity(0, {LOAD_CORE})
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        versions = [
            Version("checkout", ROOT, scratch / "ours"),
            Version(commit, check_out(commit, scratch / "source"), scratch / "theirs"),
        ]
        for version in versions:
            version.prepare(50 if quick else 1000)
        times, seconds = (4, 6) if quick else (8, 10)
        figures = alternate(versions, times, ["moves_per_s"], 50, seconds=seconds)
        if not quick:
            keys = ["p99_ms", "longest_ms", "megabytes"]
            figures["1000_tables"] = alternate(versions, 2, keys, 1000, interval=2, seconds=40)
        ours, theirs = figures["moves_per_s"].values()
        return {"ratio": round(ours / theirs, 2), **figures}
