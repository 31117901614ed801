"""Lists what the installed Card Night offers, a line for each thing.

``python tests/release/offers.py FOLDER``, run by a release's own Python, writes the lists there.
"""

import ast
import inspect
import io
import os
import pkgutil
import re
import sys
from contextlib import redirect_stdout, suppress
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import FunctionType, MethodType
from unittest.mock import patch

import django
from django.apps import apps
from django.urls import URLResolver, get_resolver

APPS = ("accounts", "games", "leagues")
COMMANDS = (
    *("serve", "backup", "restore", "replay", "simulate"),
    *("demo", "rebuild", "import-results", "invite", "reset-link"),
)
PACKAGES = ("games.rules", "leagues.actions", "leagues.scoring")
MODULES = (
    *("games.bots", "games.bots.plan", "games.bots.simulation", "games.tables"),
    *("games.history.records", "games.live.door", "games.live.commands"),
)
ENTRY_POINTS = ("config.asgi:application", "config.celery:app", "config.cli:main()")


def routes(resolver=None, prefix="/"):
    """An address for each route. The admin's are Django's own."""
    for each in (resolver or get_resolver()).url_patterns:
        route = prefix + re.sub(r"<(\w+:)?\w+>", "1", str(each.pattern))
        if not isinstance(each, URLResolver):
            yield re.sub(r"\(\?P.*?\)", "1", route).replace("^", "").replace("$", "")
        elif route == "/admin/":
            yield route
        else:
            yield from routes(each, route)


def flags():
    for command in COMMANDS:
        arguments = patch.object(sys, "argv", ["cardnight", command, "--help"])
        with arguments, redirect_stdout(io.StringIO()) as said, suppress(SystemExit):
            import_module("config.cli").main()
        usage = said.getvalue().partition("\n\n")[0]
        yield from (f"{command} {flag}" for flag in re.findall(r"(?<![\w-])--?\w[\w-]*", usage))


def tasks():
    app = import_module("config.celery").app
    app.loader.import_default_modules()
    return (name for name in app.tasks if not name.startswith("celery."))


def _models():
    return (model for app in APPS for model in apps.get_app_config(app).get_models())


def fields():
    for model in _models():
        yield from (f"{model._meta.label}.{field.name}" for field in model._meta.get_fields())


def migrations():
    for app in APPS:
        for path in Path(apps.get_app_config(app).path).glob("migrations/0*.py"):
            yield f"{app}/{path.name} {sha256(path.read_text().encode()).hexdigest()}"


def names():
    """As ``module:name``, and then the parameters of anything that can be called."""
    yield from ENTRY_POINTS
    for model in _models():
        yield from _members(f"{model._meta.app_label}.models:{model.__name__}", model)
    inside = (
        found.name
        for package in PACKAGES
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    )
    for module in map(import_module, (*MODULES, *PACKAGES, *inside)):
        for name in _defined_in(module):
            value, path = getattr(module, name), f"{module.__name__}:{name}"
            yield path + _parameters(value)
            if inspect.isclass(value) and value.__module__ == module.__name__:
                yield from _members(path, value)


def _defined_in(module):
    found = []
    for statement in ast.parse(Path(module.__file__).read_text()).body:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                found.append(statement.name)
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                found += [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [name for name in found if not name.startswith("_")]


def _members(path, owner):
    yield path
    kinds = (property, cached_property, classmethod, staticmethod, str, int)
    for name, member in vars(owner).items():
        if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, kinds)):
            yield f"{path}.{name}{_parameters(getattr(owner, name))}"


def _parameters(value):
    """With no annotations, and with None for every default."""
    if not isinstance(inspect.unwrap(value), FunctionType | MethodType | type):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        # An exception that takes what the built-in ones take.
        return ""
    empty = inspect.Parameter.empty
    bare = [
        each.replace(annotation=empty, default=empty if each.default is empty else None)
        for each in parameters
    ]
    return str(inspect.Signature(bare))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    for listing in (routes, flags, tasks, fields, migrations, names):
        lines = sorted(set(listing()))
        Path(sys.argv[1], f"{listing.__name__}.txt").write_text("\n".join(lines) + "\n")
