"""What djLint cannot see in a template."""

import re
from pathlib import Path

import pytest
from django.template.base import Lexer, TokenType

from tests.pseudo_language import english_in

ROOT = Path(__file__).parents[2] / "templates"
TEMPLATES = sorted(str(path.relative_to(ROOT)) for path in ROOT.rglob("*.html"))
NOT_SHOWN = re.compile(r"{% block (width|mode|socket|floor) %}[^{]*")
"""Blocks that fill in a class, an address or another attribute."""


def unmarked_text(source):
    html, closing = "", None
    for token in Lexer(NOT_SHOWN.sub("", source)).tokenize():
        tag = token.contents.split()[0] if token.token_type is TokenType.BLOCK else None
        if closing:
            closing = None if tag == closing else closing
        elif tag in ("blocktranslate", "comment"):
            closing = f"end{tag}"
        elif token.token_type is TokenType.TEXT:
            html += token.contents
        elif "|pluralize" in token.contents:
            html += "pluralize"
        else:
            html += " "
    return sorted(english_in(html))


@pytest.mark.parametrize("name", TEMPLATES)
def test_all_text_is_marked_for_translation(name):
    assert unmarked_text((ROOT / name).read_text()) == []


@pytest.mark.parametrize("name", TEMPLATES)
def test_no_line_is_too_long_to_read(name):
    """A ``translate`` tag cannot be broken, so this is wider than the formatter's lines."""
    assert [line for line in (ROOT / name).read_text().splitlines() if len(line) > 140] == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('<p title="Pass">{% translate "Play" %} now</p>', ["Pass", "now"]),
        ("{% blocktranslate %}<b>Round</b> {{ n }}{% endblocktranslate %} · <kbd>Esc</kbd>", []),
        ("{{ n|pluralize }}", ["pluralize"]),
    ],
)
def test_unmarked_text_is_noticed(source, found):
    assert unmarked_text(source) == found
