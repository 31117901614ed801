"""The evening that the release left behind, and servers that take it up again."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

from tests.release.visitors import environment_at
from tests.server import Server

FIXTURES = Path(__file__).parent / "0.1.0"
EVENING = json.loads((FIXTURES / "evening.json").read_text())
LINKS, TABLES = EVENING["links"], EVENING["tables"]
LEAGUE = LINKS["league"]
MEMBERS = ("Ann", "Bob", "Cat", "Dan")


def unpack(data):
    with ZipFile(FIXTURES / "data-folder.zip") as folder:
        folder.extractall(data)
    return data


def server_on(data, **environment):
    """Its clock stands a few minutes after the backup, whatever today's date."""
    with ZipFile(FIXTURES / "backup.zip") as backup:
        made_at = datetime.fromisoformat(json.loads(backup.read("manifest.json"))["made_at"])
    return Server(data, **environment_at(made_at + timedelta(minutes=5)), **environment)
