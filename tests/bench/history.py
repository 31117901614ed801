"""Do dashboards and the job after a session stay quick as a league's history grows?

Each size has a process and a database of its own, and the two are timed in turn, so that the
machine's moods fall on both alike.
"""

import os
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from multiprocessing import get_context
from statistics import median

from tests.server import clean_environment

REPEATS = 9


def main(quick: bool) -> dict:
    sizes = (200, 2_000) if quick else (2_000, 20_000)
    with ExitStack() as stack:
        sites = {}
        for size in sizes:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="cardnight-history-"))
            pool = ProcessPoolExecutor(1, get_context("spawn"), _set_up, (folder,))
            sites[size] = stack.enter_context(pool)
        rebuilds = {}
        for size, site in sites.items():
            print(f"Building a league of {size:,} sessions ...", file=sys.stderr)
            rebuilds[size] = site.submit(_call, "build", size).result()
        samples = defaultdict(list)
        for _ in range(REPEATS):
            for size, site in sites.items():
                for name, milliseconds in site.submit(_call, "time_everything").result().items():
                    samples[name, size].append(milliseconds)

    small, large = (
        {n: median(ms) for (n, s), ms in samples.items() if s == size} for size in sizes
    )
    for name in large:
        print(f"{name:32}{small[name]:8.1f} ms{large[name]:8.1f} ms", file=sys.stderr)
    updates = [times.pop("update") for times in (small, large)]
    per_session = [rebuilds[size] / size for size in sizes]
    return {
        "sessions": sizes,
        "slowest_page": max(large, key=large.get),
        "slowest_page_ms": round(max(large.values()), 1),
        "page_growth": round(max(large[name] / small[name] for name in large), 2),
        "update_ms": round(updates[1], 1),
        "update_growth": round(updates[1] / updates[0], 2),
        "rebuild_seconds": [round(rebuilds[size], 1) for size in sizes],
        "rebuild_growth_per_session": round(per_session[1] / per_session[0], 2),
    }


def _set_up(folder):
    environment = clean_environment(folder, DJANGO_SETTINGS_MODULE="config.settings")
    os.environ.clear()
    os.environ.update(environment)
    import_module("django").setup()


def _call(name, *arguments):
    """The site's modules can be imported only in a process that has been given its database."""
    return getattr(import_module("tests.bench.old_league"), name)(*arguments)
