"""No source file has words for players that are not marked, even in a branch that is seldom run."""

import ast
import re

import pytest
import tree_sitter_javascript
from django.template.base import Lexer, TokenType
from tree_sitter import Language, Parser

from tests.pseudo_language import ROOT, english_in

APPS = ("accounts", "config", "games", "leagues")
SENTENCE = re.compile(r"[A-Z][a-z]+[ ,.!?…]")
WORDS = re.compile(r"[A-Z][a-z]|[a-z]{2} [a-z]{2}")
# A parent template puts this block into its class attribute.
CLASSES = re.compile(r"{% block width %}.*")
SCRIPTS_MARKS = re.compile(r"[np]?gettext|console\.\w+|\w*Error")
SHOWING = re.compile(r"messages\.\w+|(\w+\.)?(ValidationError|add_error|announce|tell)")


def in_template(source):
    html, skipping = "", False
    for token in Lexer(CLASSES.sub("", source)).tokenize():
        tag = token.contents.split(" ")[0] if token.token_type is TokenType.BLOCK else ""
        if tag in ("blocktranslate", "comment", "endblocktranslate", "endcomment"):
            skipping = not tag.startswith("end")
        elif token.token_type is TokenType.TEXT and not skipping:
            html += token.contents
    return {piece for piece in english_in(html) if WORDS.search(piece)}


def in_script(source):
    found = set()
    nodes = [Parser(Language(tree_sitter_javascript.language())).parse(source.encode()).root_node]
    for node in nodes:
        called = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        if node.type == "string_fragment" and SENTENCE.match(text := node.text.decode()):
            found.add(text)
        elif not (called and SCRIPTS_MARKS.fullmatch(called.text.decode())):
            nodes += node.children
    return found - {"Card Night"}


def in_module(source):
    """Text that is handed straight to a page or a table, or to a form as a label."""
    found = set()
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        given = [each.value for each in call.keywords if each.arg in ("label", "empty_label")]
        if SHOWING.fullmatch(ast.unparse(call.func).removeprefix("self.")):
            given += call.args
        for value in given:
            parts = value.values if isinstance(value, ast.JoinedStr) else [value]
            texts = [part.value for part in parts if isinstance(part, ast.Constant)]
            found |= {text for text in texts if text and SENTENCE.search(f"{text} ")}
    return found


def sources(folders, pattern):
    paths = (path for folder in folders for path in (ROOT / folder).rglob(pattern))
    # The admin is for whoever runs the site, and is in English like the commands.
    return [path for path in paths if not {"admin", "admin.py", "vendor"} & set(path.parts)]


@pytest.mark.parametrize(
    ("find", "folders", "pattern"),
    [
        (in_template, ["templates"], "*.html"),
        (in_template, ["templates"], "*.txt"),
        (in_script, APPS, "*.js"),
        (in_module, APPS, "*.py"),
    ],
)
def test_all_that_players_read_is_marked(find, folders, pattern):
    paths = sources(folders, pattern)
    found = {str(path.relative_to(ROOT)): find(path.read_text("utf-8")) for path in paths}
    assert found
    assert {path: texts for path, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    ("find", "source"),
    [
        (in_template, '{% if x %}<p>Too late.</p>{% else %}{% translate "In time." %}{% endif %}'),
        (in_template, '<img alt="Too late.">{% blocktranslate %}In time.{% endblocktranslate %}'),
        (in_script, 'say(late ? "Too late." : gettext("In time."));'),
        (in_module, 'messages.info(r, "Too late."); messages.info(r, gettext("In time."))'),
    ],
)
def test_an_unmarked_string_is_found(find, source):
    assert find(source) == {"Too late."}
