"""The real ``cardnight serve``, on loopback, for tests and benchmarks."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def require(program, package):
    """The path of a program. Without it a test skips, except in CI, where it fails."""
    if path := shutil.which(program):
        return path
    missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return missing(f"This test needs {program}: install the package {package}.")


def clean_environment(data, **extra):
    ours = ("CARDNIGHT_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"CARDNIGHT_DATA_DIR": str(data)} | extra


class Server:
    def __init__(self, data, *, command=MANAGE, arguments=(), **environment):
        self.data, self.command, self.arguments = Path(data), command, arguments
        self.environment = clean_environment(data, **environment)
        self.data.mkdir(parents=True, exist_ok=True)
        self.log = self.data / "server.log"
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        """Starts on a free port, or on the same one as before, and waits until it answers."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.data,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.welcome = ""
        while "Ctrl-C" not in self.welcome:
            line = self.process.stdout.readline()
            assert line, f"The server did not start:\n{self.welcome}{self.log.read_text()}"
            self.welcome += line
        self.url, port = re.search(r"is at (http://[^/]+:(\d+))/", self.welcome).groups()
        self.port = int(port)
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(30)

    def run(self, *arguments):
        """Runs another ``cardnight`` command on the same data, and returns what it printed."""
        command = [*self.command, *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout
