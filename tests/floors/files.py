"""The files that browsers are sent, and which of them reach a big screen."""

import posixpath
import re
from pathlib import Path

import django_htmx

from tests.floors import scripts

ROOT = Path(__file__).parents[2]
HTMX = Path(django_htmx.__file__).parent / "static/django_htmx"
VENDORED = [HTMX / "htmx-2.min.js", HTMX / "ext/hx-ws-2.min.js"]

FOR_TELEVISIONS = re.compile(r"{% block floor %}\s*television\s*{% endblock")
NAMED_TEMPLATE = re.compile(r"""(game_template:)?["']([\w/-]+\.html)[#"']""")
NAMED_STATIC = re.compile(r"""{% static ["']([^"']+\.(?:css|js))["']""")


def ours(root=ROOT):
    kinds = ["*/static/**/*.css", "*/static/**/*.js", "templates/**/*.html"]
    return sorted(path for kind in kinds for path in root.glob(kind))


def on_big_screens(root=ROOT):
    """All that can be reached from the pages whose ``floor`` block says ``television``."""
    pages = root.glob("templates/**/*.html")
    reached = [page for page in pages if FOR_TELEVISIONS.search(page.read_text())]
    for path in reached:
        reached.extend({*_named_in(path, root)}.difference(reached))
    return {*reached, *VENDORED}


def _named_in(path, root):
    source = path.read_text()
    if path.suffix == ".js":
        # The apps' static folders are served as one.
        folder = posixpath.join(*path.relative_to(root).parts[1:-1])
        for address in scripts.imports(source):
            yield from root.glob(f"*/{posixpath.normpath(f'{folder}/{address}')}")
    elif path.suffix == ".html":
        for of_each_game, name in NAMED_TEMPLATE.findall(source):
            yield from root.glob(f"templates/{'games/*/' if of_each_game else ''}{name}")
        for name in NAMED_STATIC.findall(source):
            yield from root.glob(f"*/static/{name}")
