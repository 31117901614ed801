"""A made-up language: English in wide letters, with a plural form of its own for two.

It is made as a real one would be, from what ``makemessages`` finds, so whatever that misses stays
in narrow letters.
"""

import re
import shutil
import subprocess
import sys
import unicodedata
from html.parser import HTMLParser
from pathlib import Path

import allauth
import django
import polib
import pytest

from tests.server import clean_environment, require

CODE, LOCALE = "en-xa", "en_XA"
DUAL = "◆"
ROOT = Path(__file__).parent.parent
READ_ALOUD = {"alt", "aria-label", "data-confirm", "hx-confirm", "placeholder", "title"}
_HEADER = {
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=3; plural=(n == 1 ? 0 : n == 2 ? 1 : 2);",
}
# A single letter is left narrow, since a date's pattern is made of them.
_MARKUP_OR_WORD = re.compile(r"<[^>]*>|&\w+;|\{[^}]*\}|%(?:\(\w+\))?[sdr]|([A-Za-z]{2,})")
_WIDE = {letter: letter + 0xFEE0 for letter in range(ord("A"), ord("z") + 1)}


def widened(text):
    return _MARKUP_OR_WORD.sub(lambda m: m[0].translate(_WIDE) if m[1] else m[0], text)


def narrowed(text):
    return " ".join(unicodedata.normalize("NFKC", text.replace(DUAL, "")).split())


class Prose(HTMLParser):
    """All that a page shows or reads aloud, but for what it marks as not to be translated."""

    def __init__(self, html):
        super().__init__()
        self.pieces, self.verbatim = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.pieces += [value for name, value in attributes if name in READ_ALOUD and value]
        if tag in ("code", "kbd", "samp") or ("translate", "no") in attributes:
            self.verbatim = tag

    def handle_endtag(self, tag):
        if tag == self.verbatim:
            self.verbatim = ""

    def handle_data(self, text):
        if not self.verbatim:
            self.pieces.append(text.strip())


def english_in(html):
    """The pieces that have a word in narrow letters, but for the site's name."""
    pieces = Prose(html).pieces
    return {each for each in pieces if re.search("[A-Za-z]{2}", each.replace("Card Night", ""))}


def build(folder):
    """Returns the folder of its catalogues, for ``LOCALE_PATHS``."""
    require("xgettext", "gettext")
    # makemessages writes beside each template, so it is given a copy.
    for name in ("accounts", "config", "games", "leagues", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    manage = shutil.copy(ROOT / "manage.py", folder)
    messages = folder / "config" / "locale" / LOCALE / "LC_MESSAGES"
    for domain, borrowed in (("django", _libraries_catalogues()), ("djangojs", [])):
        command = [sys.executable, manage, "makemessages", "-l", LOCALE, "-d", domain]
        environment = clean_environment(folder / "data")
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        _translate([messages / f"{domain}.po", *borrowed], messages / f"{domain}.mo")
    return messages.parents[1]


def _libraries_catalogues():
    """A real language gets the months and the forms' errors from these libraries."""
    parts = ("conf", "contrib/auth", "contrib/humanize")
    places = [Path(django.__file__).parent / each for each in parts]
    return [
        each / "locale/en/LC_MESSAGES/django.po"
        for each in (*places, Path(allauth.__file__).parent)
    ]


def _translate(sources, target):
    catalogue, seen = polib.POFile(), set()
    catalogue.metadata = _HEADER
    for entry in (entry for source in sources for entry in polib.pofile(source)):
        if not entry.obsolete and (entry.msgctxt, entry.msgid) not in seen:
            seen.add((entry.msgctxt, entry.msgid))
            one, many = widened(entry.msgid), widened(entry.msgid_plural)
            entry.flags = []
            entry.msgstr = "" if many else one
            entry.msgstr_plural = {0: one, 1: many + DUAL, 2: many} if many else {}
            catalogue.append(entry)
    catalogue.save_as_mofile(target)


@pytest.fixture(scope="session")
def pseudo_catalogues(tmp_path_factory):
    return build(tmp_path_factory.mktemp("pseudo"))


@pytest.fixture
def pseudo_language(settings, pseudo_catalogues):
    settings.LOCALE_PATHS = [pseudo_catalogues]
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Wide English")]
    return CODE
