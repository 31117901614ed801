"""This checkout, and copies of it that a test may change or install."""

import shutil
import tomllib

from config.deploy.version import CHECKOUT

DEPLOY = CHECKOUT / "config" / "deploy"
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]


def copy_checkout(folder):
    """What Docker's build is given: the source, with no ``.git`` and no ``.venv``."""
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "docs", "tests")
    return shutil.copytree(CHECKOUT, folder, ignore=unwanted)
