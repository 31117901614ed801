"""Twenty tables play while a crowd uses the site. docs/performance.md explains each figure."""

import tempfile
from importlib import import_module
from pathlib import Path

from tests.bench.party.venue import Venue

SCENES = ("dashboards", "night", "signing_up", "spectators", "importing")
"""Modules of this package, each with a ``measure(venue)`` that returns its figures."""


def main(quick, only=None):
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        venue = Venue(Path(scratch), quick)
        for scene in [only] if only else SCENES:
            figures[scene] = import_module(f"{__name__}.{scene}").measure(venue)
            print(scene, figures[scene], flush=True)
    return figures
