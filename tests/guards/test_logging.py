import logging

import pytest
from django.urls import reverse

from config.logs import DiscreetFormatter


def logged(message, error=None):
    record = logging.makeLogRecord({"msg": message, "exc_info": error and (OSError, error, None)})
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize("route", ["table", "invitation", "claim", "calendar", "invited"])
def test_an_error_page_is_logged_without_the_secret_in_its_address(route):
    line = logged(f"Internal Server Error: {reverse(route, args=['SECRET'])}")
    assert "Internal Server Error: /" in line
    assert "SECRET" not in line


def test_someones_text_cannot_forge_a_line():
    assert logged("Ann\nERROR \x1b[2J") == "Ann\\nERROR \\x1b[2J"


def test_a_row_that_postgresql_quotes_is_left_out():
    error = OSError('It violates a constraint.\nDETAIL:  Failing row contains (1, ["AS", "KD"]).')
    assert "violates" in logged("Table 1 stopped", error)
    assert "AS" not in logged(f"Table 1 stopped: {error}", error)
