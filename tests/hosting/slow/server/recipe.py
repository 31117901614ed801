"""The files of docs/server.md, with only their ports and paths changed to a test's own."""

import re
import shlex
import sys

from tests.hosting.checkout import DEPLOY
from tests.server import Server

DOMAIN = "cards.test"


def adapted(name, changes):
    """It fails on a change that finds nothing, so the files cannot drift apart unnoticed."""
    text = (DEPLOY / "debian" / name).read_text()
    for old, new in changes.items():
        assert old in text, f"{name} no longer has {old}"
        text = text.replace(old, str(new))
    return text


def unit_setting(unit, key):
    [value] = re.findall(rf"^{key}=(.*)$", unit, re.MULTILINE)
    return value


def the_units_server(data, port, public_port):
    """The unit's own ``ExecStart``, with its own environment file."""
    unit = adapted("cardnight.service", {"/opt/cardnight/venv": sys.prefix, "8000": port})
    program, command, *arguments = shlex.split(unit_setting(unit, "ExecStart"))
    assert command == "serve"
    changes = {
        "cards.example.org": f"{DOMAIN}:{public_port}",
        f"/var/lib/{unit_setting(unit, 'StateDirectory')}": data,
    }
    text = adapted(unit_setting(unit, "EnvironmentFile").removeprefix("/etc/"), changes)
    settings = dict(line.split("=", 1) for line in shlex.split(text, comments=True))
    return Server(data, command=[program], arguments=arguments, **settings)
