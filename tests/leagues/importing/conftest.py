import json
import shlex
from io import StringIO

import pytest
from django.core.management import call_command

from tests.leagues.importing.organiser import Organiser


@pytest.fixture
def run_import(tmp_path, league):
    """Runs ``import-results`` on this text, and returns what it printed."""

    def run_import(text, *arguments, into=league):
        path = tmp_path / "results.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        printed = StringIO()
        call_command("import_results", path, "--league", into.slug, *arguments, stdout=printed)
        return printed.getvalue()

    return run_import


@pytest.fixture
def bob(visit, cast, league):
    return Organiser(visit(cast.bob), league)


@pytest.fixture
def preview(tmp_path):
    def preview(content, flags=""):
        path, out, preview.notes = tmp_path / "results", StringIO(), StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        arguments = path, "--preview", *shlex.split(flags)
        call_command("import_results", *arguments, stdout=out, stderr=preview.notes)
        return [tuple(each.values()) for each in json.loads(out.getvalue())["sessions"]]

    return preview
