"""Does a page cost at most twice as much at ten times the size?

Each function builds a site in a process of its own, times the sizes in turn, and returns its
ratios by name. A ratio is the worst among the cases tried.
"""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

from tests.server import clean_environment


def preview_growth() -> dict:
    """An import's preview in a league of 500, over one of 50."""
    cases = _on_a_new_site("time_previews", (50, 500))
    return {
        "preview_growth": _worst(cases, "ms", 50, 500),
        "preview_bytes_growth": _worst(cases, "bytes", 50, 500),
    }


def standings_growth() -> dict:
    """The standings of a league of 500, over those of one of 50."""
    cases = _on_a_new_site("time_standings", (50, 500))
    season = {case: cases[case] for case in ("a season", "a season of one game")}
    return {
        "standings_growth": _worst(cases, "ms", 50, 500),
        "standings_first_growth": _worst(season, "first_ms", 50, 500),
        "all_time_standings_first_growth": _worst(cases, "first_ms", 50, 500),
    }


def session_growth() -> dict:
    """A session's page. ``first_ms`` is for its first reader, with nothing in the cache."""
    cases = _on_a_new_site("time_sessions", (100, 1_000, 10_000))
    return {
        "session_growth": max(_worst(cases, each, 100, 1_000) for each in ("ms", "first_ms")),
        "long_session_growth": _worst(cases, "ms", 1_000, 10_000),
        "long_session_first_growth": _worst(cases, "first_ms", 1_000, 10_000),
    }


def main(quick) -> dict:
    return standings_growth() | preview_growth() | session_growth()


def _worst(cases, figure, small, large):
    return round(max(each[large][figure] / each[small][figure] for each in cases.values()), 2)


def _on_a_new_site(name, sizes):
    with (
        tempfile.TemporaryDirectory(prefix="cardnight-growth-") as folder,
        ProcessPoolExecutor(1, get_context("spawn")) as site,
    ):
        cases = site.submit(_run, folder, name, sizes).result()
    for case, by_size in cases.items():
        for size, figures in by_size.items():
            shown = ", ".join(f"{value:,.0f} {unit}" for unit, value in figures.items())
            print(f"{case:32}{size:8,}  {shown}", file=sys.stderr)
    return cases


def _run(folder, name, sizes):
    """The site's modules can be imported only in a process that has been given its database."""
    environment = clean_environment(folder, DJANGO_SETTINGS_MODULE="config.settings")
    os.environ.clear()
    os.environ.update(environment)
    import_module("django").setup()
    import_module("django.core.management").call_command("migrate", verbosity=0)
    import_module("config.storage").collect_static_files()
    return getattr(import_module("tests.bench.growth_pages"), name)(sizes)
