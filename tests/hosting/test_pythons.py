from importlib.metadata import metadata

import pytest
from packaging.specifiers import SpecifierSet

from config.deploy import pythons
from tests.hosting.checkout import CHECKOUT, PROJECT

CLASSIFIER = "Programming Language :: Python :: "


def test_the_supported_pythons_are_those_that_both_we_and_django_allow():
    classifiers = metadata("django").get_all("Classifier")
    djangos = [c.removeprefix(CLASSIFIER) for c in classifiers if c.startswith(f"{CLASSIFIER}3.")]
    assert tuple(SpecifierSet(PROJECT["requires-python"]).filter(djangos)) == pythons.SUPPORTED


@pytest.mark.parametrize("file", ["README.md", "Makefile"])
def test_hosts_are_told_the_same_range(file):
    span = f"Python {pythons.SUPPORTED[0]} to {pythons.SUPPORTED[-1]}"
    assert span in (CHECKOUT / file).read_text()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Has only these programs, each a script that answers as that version would, or fails."""

    def machine(programs):
        for name, version in programs.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"#!/bin/sh\n{f'echo {version}' if version else 'exit 1'}")
            (tmp_path / name).chmod(0o755)
        folders = [str((tmp_path / name).parent) for name in programs]
        monkeypatch.setenv("PATH", ":".join(folders))
        monkeypatch.setattr(pythons.sys, "executable", str(tmp_path / next(iter(programs))))

    return machine


@pytest.mark.parametrize(
    ("programs", "chosen"),
    [
        ({"a/python3": "3.11", "a/python3.14": "3.14"}, "a/python3"),
        ({"a/python3": "3.9", "a/python3.11": "3.11", "b/python3.13": "3.13"}, "b/python3.13"),
        ({"a/python3": "3.9", "shims/python3.12": None, "b/python3.12": "3.12"}, "b/python3.12"),
        ({"a/python3": "3.10", "b/python3": "3.12"}, "b/python3"),
        ({"a/python3": "3.99", "a/python3.11": "3.11"}, "a/python3.11"),
        ({"a/python3": "3.9", "b/python3": "3.99"}, "b/python3"),
        ({".venv/bin/python3": "3.12", "a/python3": "3.11"}, "a/python3"),
    ],
)
def test_the_best_python_is_chosen(machine, tmp_path, programs, chosen):
    machine(programs)
    assert pythons.find(outside=tmp_path / ".venv") == [str(tmp_path / chosen)]


def test_a_mac_with_no_good_python_is_told_where_to_get_one(machine, tmp_path, monkeypatch):
    machine({"a/python3": "3.9"})
    with monkeypatch.context() as patch:
        patch.setattr(pythons.sys, "platform", "darwin")
        with pytest.raises(SystemExit, match=r"python\.org, or run `brew install python@3\.\d+`"):
            pythons.find(outside=tmp_path / ".venv")
