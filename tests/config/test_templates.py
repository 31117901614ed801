"""What djLint cannot see in a template."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.template.base import Lexer, TokenType

ROOT = Path(__file__).parents[2] / "templates"
TEMPLATES = sorted(str(path.relative_to(ROOT)) for path in ROOT.rglob("*.html"))
READ_ALOUD = {"alt", "aria-label", "data-confirm", "hx-confirm", "placeholder", "title"}
NOT_PROSE = {"code", "kbd", "samp"}
NOT_SHOWN = re.compile(r"{% block (width|mode|socket) %}[^{]*")
"""Blocks that fill in a class or an address."""
WORD = re.compile(r"[^\W\d_]{2,}")


class Prose(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.inside = [], ""

    def handle_starttag(self, tag, attributes):
        self.found += [value for name, value in attributes if name in READ_ALOUD and value]
        self.inside = tag

    def handle_endtag(self, tag):
        self.inside = ""

    def handle_data(self, text):
        if self.inside not in NOT_PROSE:
            self.found.append(text.strip())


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
    prose = Prose()
    prose.feed(html)
    prose.close()
    return [text for text in prose.found if WORD.search(text.replace("Card Night", ""))]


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
