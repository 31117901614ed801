"""The environment variables that Card Night reads, found in its source."""

import ast
import re

from config.deploy.version import CHECKOUT, FOLDERS

_OUR_NAME = re.compile(r"CARDNIGHT_[A-Z0-9_]+")
_READ = re.compile(r"""(?:environ\.get\(|environ\[|getenv\()\s*["']([A-Z0-9_]+)["']""")


def settings_in_the_code():
    modules = (path for folder in FOLDERS for path in (CHECKOUT / folder).rglob("*.py"))
    return {name for path in modules for name in settings_in(path.read_text())}


def settings_in(source):
    """Any text that is a name with our prefix, and any other name that is read directly."""
    nodes = ast.walk(ast.parse(source)) if "CARDNIGHT_" in source else ()
    texts = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
    return {*filter(_OUR_NAME.fullmatch, texts), *_READ.findall(source)}
