"""A PostgreSQL and a Redis of our own, on loopback.

``python -m tests.services COMMAND ...`` runs a command with DATABASE_URL set to a new PostgreSQL.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import psycopg

from tests.server import require


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    ready: str
    shutdown: signal.Signals

    def __init__(self):
        # Not pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="cardnight-service-"))
        self.port = free_port()
        self.identity = {}

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        self.process = subprocess.Popen(self.command(), cwd=self.folder, **output, **self.identity)
        said = ""
        while self.ready not in said:
            line = self.process.stdout.readline()
            assert line, f"{type(self).__name__} did not start:\n{said}"
            said += line
        threading.Thread(target=self._drain, args=[self.process.stdout], daemon=True).start()
        return self

    @staticmethod
    def _drain(pipe):
        with pipe:
            pipe.read()

    def stop(self):
        self.process.send_signal(self.shutdown)
        self.process.wait(60)


class Redis(Service):
    ready, shutdown = "Ready to accept connections", signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        program = require("redis-server", "redis-server")
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class PostgreSQL(Service):
    ready, shutdown = "ready to accept connections", signal.SIGINT

    def __init__(self):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = debians[-1] if debians else Path(require("initdb", "postgresql"))
        super().__init__()
        self.program = initdb.resolve().with_name("postgres")
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self.identity = {"user": "nobody", "extra_groups": []}
            shutil.chown(self.folder, "nobody")
        options = ["--no-sync", "-A", "trust", "-U", "cardnight", "-E", "UTF8", "--locale", "C"]
        command = [initdb, "-D", "data", *options]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.identity)

    def url(self, database="postgres"):
        return f"postgres://cardnight@127.0.0.1:{self.port}/{database}"

    def command(self):
        # No test cuts the power, and a killed process loses nothing that the kernel has.
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        return [self.program, "-D", "data", *options]

    def new_database(self):
        name = f"cardnight_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


if __name__ == "__main__":
    with PostgreSQL() as postgresql:
        environment = os.environ | {"DATABASE_URL": postgresql.new_database()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
