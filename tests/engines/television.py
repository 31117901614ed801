"""Chromium 87 at a television's smallest size. No WebDriver fits it, so qt_window.py drives it."""

import json
import os
import select
import subprocess
from pathlib import Path

from tests.browser.conftest import OFFLINE_FLAGS
from tests.engines.window import Window

WIDTH, HEIGHT = 960, 540
DEBIANS_PYTHON = "/usr/bin/python3"


class Television(Window):
    name = "chromium87"

    def __init__(self, display, folder):
        flags = [*OFFLINE_FLAGS, "--disable-gpu", "--no-proxy-server"]
        flags += ["--force-prefers-reduced-motion", *["--no-sandbox"] * (os.geteuid() == 0)]
        environment = {
            "DISPLAY": display,
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "QT_QUICK_BACKEND": "software",
            "QTWEBENGINE_CHROMIUM_FLAGS": " ".join(flags),
        }
        script = Path(__file__).with_name("qt_window.py")
        self.process = subprocess.Popen(
            [DEBIANS_PYTHON, "-I", script, str(WIDTH), str(HEIGHT)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=environment,
        )

    def _ask(self, command, argument=None):
        print(json.dumps([command, argument]), file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], 60)[0], f"No answer to {command}."
        return json.loads(self.process.stdout.readline())

    def open(self, address):
        self._ask("open", address)

    def evaluate(self, expression):
        return self._ask("evaluate", expression)

    def save_picture(self, path):
        self.evaluate("requestAnimationFrame(() => requestAnimationFrame(() => (drawn = true)))")
        self.wait_until(lambda: self.evaluate("window.drawn && delete window.drawn"), "No frame.")
        self._ask("picture", str(path))

    def close(self):
        self.process.communicate(timeout=30)
