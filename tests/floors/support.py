"""The floors, and what MDN says that each of them can do."""

import json
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

DATA = Path(sys.prefix) / "compat/node_modules/@mdn/browser-compat-data/data.json"


class Browser(NamedTuple):
    key: str
    version: float

    def __str__(self):
        return f"{self.key} {self.version:g}"


EVERY_PAGE = (
    Browser("safari", 16),
    Browser("safari_ios", 16),
    Browser("chrome", 109),
    Browser("firefox", 115),
)
BIG_SCREEN = (*EVERY_PAGE, Browser("chrome", 87))


class Fault(NamedTuple):
    line: int
    feature: str
    """Its path in MDN's data, such as ``css.selectors.has``."""
    lacking: tuple[Browser, ...]


@cache
def data():
    if not DATA.exists():
        raise SystemExit("MDN's data is not installed: run `make lint-browsers`.")
    return json.loads(DATA.read_bytes())


def entry(feature):
    """What MDN has under a path, or nothing."""
    found = data()
    for name in feature.split("."):
        found = found.get(name, {})
    return found


def children(feature):
    return [name for name in entry(feature) if name != "__compat"]


def _has(browser, statement, prefix):
    def reached(version):
        if not version or version == "preview":
            return False
        return float(".".join(version.lstrip("≤").split(".")[:2])) <= browser.version

    return (
        statement.get("prefix") == prefix
        and not {"flags", "alternative_name"} & statement.keys()
        and reached(statement["version_added"])
        and not reached(statement.get("version_removed"))
    )


def lacking(feature, browsers, prefix=None):
    """Those of the browsers that lack it. A feature that MDN does not list is lacked by none."""
    if not (compat := entry(feature).get("__compat")):
        return ()

    def statements(browser):
        found = compat["support"].get(browser.key, [])
        return found if isinstance(found, list) else [found]

    return tuple(
        browser
        for browser in browsers
        if not any(_has(browser, statement, prefix) for statement in statements(browser))
    )


def faults_among(uses, browsers):
    """``uses`` are pairs of a line and a feature."""
    found = (Fault(line, feature, lacking(feature, browsers)) for line, feature in uses)
    return [fault for fault in found if fault.lacking]
