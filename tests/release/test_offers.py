"""Whatever the release offered is still offered. Adding to it is free."""

import ast
import inspect
import pkgutil

import pytest
from django.urls import is_valid_path

from tests.release import offers
from tests.release.evening import FIXTURES


def released(listing):
    return (FIXTURES / "offers" / f"{listing.__name__}.txt").read_text().splitlines()


def test_every_address_leads_somewhere():
    assert [path for path in released(offers.routes) if not is_valid_path(path)] == []


@pytest.mark.parametrize("listing", [offers.flags, offers.tasks, offers.fields, offers.migrations])
def test_nothing_is_gone_or_edited(listing):
    assert set(released(listing)) - set(listing()) == set()


def test_python_names_take_the_same_calls():
    assert [line for line in released(offers.names) if not still_works(line)] == []


def still_works(line):
    name, bracket, parameters = line.partition("(")
    try:
        value = pkgutil.resolve_name(name)
        if bracket:
            check_calls(inspect.signature(value), ast.parse(f"def old({parameters}: ...").body[0])
    except (ImportError, AttributeError, TypeError):
        return False
    return True


def check_calls(signature, definition):
    """Raises TypeError unless the longest and the shortest of the old calls mean what they did."""
    old = definition.args
    in_order = [each.arg for each in old.posonlyargs + old.args]
    by_name = {each.arg: each.arg for each in old.kwonlyargs}
    longest = signature.bind(*in_order, **by_name).arguments
    if any(longest.get(each.arg) != each.arg for each in old.args):
        raise TypeError("A parameter has moved, or has another name.")
    required = [
        each.arg
        for each, default in zip(old.kwonlyargs, old.kw_defaults, strict=True)
        if not default
    ]
    signature.bind(*in_order[: len(in_order) - len(old.defaults)], **dict.fromkeys(required))


@pytest.mark.parametrize(
    ("line", "works"),
    [
        ("textwrap:indent(text, prefix)", True),
        ("textwrap:indent(text, prefix, predicate=None)", True),
        ("textwrap:indent(prefix, text)", False),
        ("textwrap:indent(text, prefix=None)", False),
        ("textwrap:indent(text, prefix, *, width=None)", False),
        ("textwrap:outdent", False),
    ],
)
def test_a_call_that_no_longer_fits_is_noticed(line, works):
    assert still_works(line) == works
